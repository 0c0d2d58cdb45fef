//! Makes up moves, and learns which kinds are of use in each scene.

mod bandit;
mod control;

use std::collections::VecDeque;

use bandit::Bandit;
pub(super) use bandit::Payoff;
use control::{Control, Events, anywhere};
use glam::Vec2;
use greenroom_abstractions::{InputEvent, Settings};

use super::{
    dice::Dice,
    fields::{Cause, Fields},
    hash::Map,
};
use crate::Input;

/// For how many ticks a move is held, from a tap up.
const LENGTHS: [(u32, u32); 4] = [(1, 1), (2, 6), (7, 20), (21, 60)];
/// Reading the state after a move takes about as long as so many ticks.
const READING_TICKS: f64 = 3.0;

/// How a move's controls are chosen.
#[derive(Clone, Copy)]
enum Style {
    Single,
    Pair,
    /// One that is held already, and another: a jump while running.
    Added,
}

const STYLES: [(Style, f64); 3] = [(Style::Single, 1.0), (Style::Pair, 0.1), (Style::Added, 0.1)];

/// A few ticks of input, after which the state is read.
#[derive(Default)]
pub(super) struct Move {
    pub(super) inputs: VecDeque<Input>,
    pub(super) ticks: u32,
    /// Each control, and its variant.
    controls: Vec<(usize, usize)>,
    /// The scene, the style and the length, if the habits chose them.
    habit: Option<(usize, usize, usize)>,
}

/// What has been of use in one scene.
struct Habits {
    controls: Bandit,
    variants: Vec<Bandit>,
    styles: Bandit,
    lengths: Bandit,
    /// Whether the player glides about in it.
    is_continuous: bool,
}

pub(super) struct Moves {
    controls: Vec<Control>,
    window: Vec2,
    habits: Map<usize, Habits>,
    /// The length of the last move. It is mostly kept, so that a run is not broken up by taps.
    length: Option<usize>,
}

impl Move {
    pub(super) fn wait(ticks: u32) -> Self {
        Self { inputs: (0..ticks).map(|_| Input::default()).collect(), ticks, ..Self::default() }
    }

    pub(super) fn cause(&self) -> Cause {
        match self.controls[..] {
            [] => Cause::Nothing,
            [(control, _)] => Cause::Control(control),
            _ => Cause::Several,
        }
    }

    pub(super) fn controls(&self) -> impl Iterator<Item = usize> {
        self.controls.iter().map(|it| it.0)
    }
}

impl Habits {
    fn new(controls: &[Control]) -> Self {
        let cost = |(low, high): (u32, u32)| f64::from(low + high) / 2.0 + READING_TICKS;
        Self {
            controls: Bandit::new(controls.iter().map(|it| (it.prior(), 1.0))),
            variants: controls
                .iter()
                .map(|it| Bandit::new(vec![(0.02, 1.0); it.variants()]))
                .collect(),
            styles: Bandit::new(STYLES.map(|(_, prior)| (prior, 1.0))),
            lengths: Bandit::new(LENGTHS.map(|ticks| (2.0, cost(ticks)))),
            is_continuous: false,
        }
    }
}

impl Moves {
    pub(super) fn new(settings: &Settings) -> Self {
        let (controls, window) = (Control::all(settings), settings.size.as_vec2());
        Self { controls, window, habits: Map::default(), length: None }
    }

    /// Takes in which controls do more than time alone would.
    pub(super) fn review(&mut self, fields: &Fields) {
        for (&scene, habits) in &mut self.habits {
            habits.controls.heed(&fields.influences(scene, self.controls.len()));
            habits.is_continuous = fields.is_continuous(scene);
        }
    }

    pub(super) fn begin_round(&mut self) {
        self.length = None;
    }

    /// A move for the scene of this section, after one that held these controls.
    pub(super) fn choose(&mut self, scene: usize, held: &[usize], dice: &mut Dice) -> Move {
        let habits = self.habits.entry(scene).or_insert_with(|| Habits::new(&self.controls));
        let kept = self.length.filter(|_| dice.chance(0.85));
        // A leap takes a hold, though taps find more for each tick.
        let length = *self.length.insert(match kept {
            Some(length) => length,
            None if habits.is_continuous && dice.chance(0.6) => {
                dice.weighted([0.0, 2.0, 4.0, 1.5].into_iter()).unwrap_or_default()
            }
            None => habits.lengths.choose(dice),
        });
        let ticks = dice.between(LENGTHS[length]);
        if dice.chance(0.07) {
            return self.pause(ticks + 1, dice);
        }

        let (style, first) = (habits.styles.choose(dice), habits.controls.choose(dice));
        let second = match STYLES[style].0 {
            Style::Single => None,
            Style::Added if !held.is_empty() => Some(held[dice.below(held.len())]),
            Style::Pair | Style::Added => Some(habits.controls.choose(dice)),
        };
        let controls = [first].into_iter().chain(second.filter(|&it| it != first));
        let controls = controls.map(|it| (it, habits.variants[it].choose(dice))).collect();
        let kept = second.filter(|it| *it != first && held.contains(it));
        Move { habit: Some((scene, style, length)), ..self.perform(controls, kept, ticks, dice) }
    }

    /// A move that owes nothing to what has been learnt.
    pub(super) fn at_random(&self, dice: &mut Dice) -> Move {
        let ticks = LENGTHS[dice.weighted([8.0, 3.0, 2.0, 1.0].into_iter()).unwrap_or_default()];
        let count = dice.weighted([1.0, 6.0, 2.0, 1.0].into_iter()).unwrap_or_default();
        let priors = self.controls.iter().map(|it| it.prior());
        let mut chosen = Vec::from_iter((0..count).filter_map(|_| dice.weighted(priors.clone())));
        chosen.sort_unstable();
        chosen.dedup();
        let controls = chosen.into_iter().map(|it| (it, dice.below(self.controls[it].variants())));
        self.perform(controls.collect(), None, dice.between(ticks), dice)
    }

    /// A tap of every action of every player in turn, as `turn` counts up.
    pub(super) fn in_turn(&self, turn: u64, dice: &mut Dice) -> Move {
        let actions = self.controls.iter().filter(|it| matches!(it, Control::Action(..))).count();
        self.perform(vec![((turn % actions.max(1) as u64) as usize, 0)], None, 1, dice)
    }

    /// The pointer may stray meanwhile, which shows what merely follows it.
    fn pause(&self, ticks: u32, dice: &mut Dice) -> Move {
        let mut pause = Move::wait(ticks);
        if dice.chance(0.2) {
            pause.inputs[0] = Input::new([InputEvent::PointerMoved(anywhere(self.window, dice))]);
        }
        pause
    }

    /// `kept` is a control that is held on from the last move.
    fn perform(
        &self,
        controls: Vec<(usize, usize)>,
        kept: Option<usize>,
        ticks: u32,
        dice: &mut Dice,
    ) -> Move {
        let mut events = Events::default();
        for &(control, variant) in &controls {
            match self.controls[control].still_held().filter(|_| Some(control) == kept) {
                Some(event) => {
                    [&mut events.first, &mut events.later].into_iter().for_each(|it| it.push(event))
                }
                None => self.controls[control].add_to(&mut events, variant, self.window, dice),
            }
        }
        let Events { first, later, after } = events;
        let mut inputs = VecDeque::from([Input::new(first)]);
        inputs.extend(std::iter::repeat_n(Input::new(later), ticks as usize - 1));
        // A tap is let go of, as a player's is. A hold may run on into the next move.
        if ticks == 1 || !after.is_empty() {
            inputs.push_back(Input::new(after));
        }
        Move { inputs, ticks, controls, habit: None }
    }

    pub(super) fn reward(&mut self, scene: usize, made: &Move, payoff: Payoff) {
        let Some(habits) = self.habits.get_mut(&made.habit.map_or(scene, |it| it.0)) else {
            return;
        };
        if let Some((_, style, length)) = made.habit {
            habits.styles.reward(style, payoff);
            habits.lengths.reward(length, Payoff { has_effect: false, ..payoff });
        }
        // Of two controls, it is not known which did it.
        if let [(control, variant)] = made.controls[..] {
            habits.controls.reward(control, payoff);
            habits.variants[control].reward(variant, payoff);
        }
    }
}
