use greenroom::math::IVec2;

use super::{Board, Fate, Ground, Make, Move, Room};

/// How a turn is played. Change anything in this file while the game runs, and the next move obeys.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Whether a turn needs the tile between where the sword was and where it ends.
    pub turn_sweeps_corner: bool,
    /// From how many steps away a wooden skeleton kills.
    pub wooden_reach: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { turn_sweeps_corner: true, wooden_reach: 1 }
    }
}

/// Something that happened in the room, for whoever wants to show it or play a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The hero took a step.
    Stepped,
    /// The hero swung round.
    Turned,
    /// This tile was in the way.
    Bumped(IVec2),
    /// The skeleton on this tile was killed.
    Slew(IVec2),
    /// This cracked tile gave way.
    Crumbled(IVec2),
    /// Some spikes came up.
    SpikesRose,
    /// The last skeleton fell.
    DoorOpened,
    /// It is over.
    Ended(Fate),
    /// The player undid a move, or began again.
    TookBack,
}

/// The tile that is in the way of a move. Such a move takes no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocked(pub IVec2);

impl Rules {
    /// Plays one turn, and tells what happened in it. A blocked move leaves the board as it was.
    pub fn play(self, room: &Room, board: &mut Board, action: Move) -> Result<Vec<Event>, Blocked> {
        let hero = board.hero;
        let target = hero.sword() + hero.facing.offset();
        let mut events = if action == Move::Step(hero.facing) && board.has_skeleton(room, target) {
            thrust(room, board, target)
        } else {
            self.find_room(room, board, action)?;
            walk(room, board, action)
        };

        board.turns += 1;
        if room.cells().any(|at| has_spikes_up(room, board, at)) {
            events.push(Event::SpikesRose);
        }
        board.fate = self.fate(room, board);
        events.extend(board.fate.map(Event::Ended));
        Ok(events)
    }

    /// The tile of a skeleton that would kill a hero who ended a turn here.
    pub fn attacker(self, room: &Room, board: &Board, at: IVec2) -> Option<IVec2> {
        let wooden = board.skeletons(room).filter(|skeleton| skeleton.make == Make::Wooden);
        wooden.map(|it| it.at).find(|from| from.manhattan_distance(at) <= self.wooden_reach)
    }

    fn find_room(self, room: &Room, board: &Board, action: Move) -> Result<(), Blocked> {
        let (from, to) = (board.hero, board.hero.after(action));
        let corner = from.sword() + to.facing.offset();
        let sweeps = self.turn_sweeps_corner && from.facing != to.facing;
        if !board.has_footing(room, to.at) {
            Err(Blocked(to.at))
        } else if sweeps && !board.is_clear(room, corner) {
            Err(Blocked(corner))
        } else if !board.is_clear(room, to.sword()) {
            Err(Blocked(to.sword()))
        } else {
            Ok(())
        }
    }

    fn fate(self, room: &Room, board: &Board) -> Option<Fate> {
        let at = board.hero.at;
        if room.ground(at) == Ground::Door {
            Some(Fate::Escaped)
        } else if has_spikes_up(room, board, at) {
            Some(Fate::Impaled)
        } else {
            self.attacker(room, board, at).map(Fate::StruckFrom)
        }
    }
}

/// The hero's feet stay where they are, so a thrust reaches across a pit.
fn thrust(room: &Room, board: &mut Board, target: IVec2) -> Vec<Event> {
    board.slain.push(target);
    let mut events = vec![Event::Slew(target)];
    events.extend(board.is_door_open(room).then_some(Event::DoorOpened));
    events
}

fn walk(room: &Room, board: &mut Board, action: Move) -> Vec<Event> {
    let from = board.hero.at;
    board.hero = board.hero.after(action);
    if board.hero.at == from {
        vec![Event::Turned]
    } else if room.ground(from) == Ground::Cracked {
        board.fallen.push(from);
        vec![Event::Stepped, Event::Crumbled(from)]
    } else {
        vec![Event::Stepped]
    }
}

fn has_spikes_up(room: &Room, board: &Board, at: IVec2) -> bool {
    matches!(room.ground(at), Ground::Spikes(spikes) if spikes.strike(board.turns))
}
