use super::{
    archive::{Choice, Lens},
    dice::Dice,
    moves::{Move, Moves},
};

/// A round ends after so many moves that find nothing.
const PATIENCE: u32 = 7;
/// After so many moves, a find no longer prolongs it.
const MAX_MOVES: u32 = 30;
/// A round that waits longer than this for a switch or for assets is given up.
const MAX_UNSETTLED_MOVES: u32 = 150;
/// Long enough for what an event sets off, such as a pause before the next level.
const LONG_WAIT: (u32, u32) = (60, 200);

/// One stretch of play, from a state of the archive until nothing new comes of it.
#[derive(Default)]
pub(super) struct Round {
    pub(super) choice: Option<Choice>,
    /// The move that the next reading will be put down to.
    pub(super) current: Move,
    /// The controls that the last move held.
    pub(super) held: Vec<usize>,
    moves: u32,
    /// How many more moves it makes, unless one of them finds something.
    patience: u32,
    /// Whether it ignores what has been learnt, in case that is wrong.
    is_random: bool,
    should_wait: bool,
    unsettled_moves: u32,
}

impl Round {
    pub(super) fn new(choice: Option<Choice>, dice: &mut Dice) -> Self {
        let is_random = dice.chance(0.02);
        Self {
            held: choice.as_ref().map_or(Vec::new(), |it| it.cell.held.clone()),
            should_wait: choice.as_ref().is_some_and(|it| it.is_event && it.rounds % 16 == 1),
            patience: if is_random { MAX_MOVES } else { PATIENCE },
            choice,
            is_random,
            ..Self::default()
        }
    }

    /// Random play from the start, for so many moves.
    pub(super) fn at_random(moves: u32) -> Self {
        Self { patience: moves, is_random: true, ..Self::default() }
    }

    /// Plans the next move, and says whether there is one.
    pub(super) fn advance(&mut self, moves: &mut Moves, scene: usize, dice: &mut Dice) -> bool {
        let Some(patience) = self.patience.checked_sub(1) else { return false };
        (self.patience, self.moves) = (patience, self.moves + 1);
        self.current = match &self.choice {
            _ if std::mem::take(&mut self.should_wait) || dice.chance(0.001) => {
                Move::wait(dice.between(LONG_WAIT))
            }
            _ if self.is_random => moves.at_random(dice),
            // The next step of a combination may be an action that has done nothing so far.
            Some(Choice { lens: Lens::Value(_), key, rounds, .. })
                if self.moves == 1 && rounds % 2 == 0 =>
            {
                moves.in_turn((key >> 8) + u64::from(rounds / 2), dice)
            }
            _ => moves.choose(scene, &self.held, dice),
        };
        self.held = self.current.controls().collect();
        true
    }

    /// Lets a few ticks pass while the game cannot be read, and says whether it still may.
    pub(super) fn wait_to_settle(&mut self, moves: &Moves, dice: &mut Dice) -> bool {
        let filler = if dice.chance(0.1) { moves.at_random(dice) } else { Move::wait(4) };
        self.current.inputs = filler.inputs;
        self.unsettled_moves += 1;
        self.unsettled_moves <= MAX_UNSETTLED_MOVES
    }

    pub(super) fn note_find(&mut self, is_event: bool, dice: &mut Dice) {
        if self.moves < MAX_MOVES {
            self.patience = self.patience.max(PATIENCE);
        }
        self.should_wait |= is_event && dice.chance(0.2);
    }

    /// Cuts it short, because it has strayed to where all is known.
    pub(super) fn note_stray(&mut self) {
        if !self.is_random {
            self.patience = self.patience.min(1);
        }
    }
}
