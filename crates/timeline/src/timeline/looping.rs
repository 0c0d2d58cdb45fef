//! A stretch that comes again and again, and the exact repeat that it is played in.

use std::ops::Range;

use greenroom_abstractions::{InputEvent, Order, Owner};

use super::{Mode, Timeline};
use crate::{
    Entry, TickInput,
    entry::AssetNote::{self, Failed, Ready},
    future::Future,
    history::History,
};

pub(super) struct Loop {
    positions: Range<u64>,
    /// All that was to come at its start. Each lap gets a copy, so none hands anything on to the next.
    future: Future,
}

/// Whether an event of the player's reaches a game in a loop. The developer is on the way to an
/// editor and back, and those keys must neither end the loop nor change it.
pub(super) fn admits(event: InputEvent) -> bool {
    use InputEvent::{Action, CloseRequested, PlayerAction, Rescaled, Resized};
    matches!(event, Action(_) | PlayerAction(..) | CloseRequested | Resized(_) | Rescaled(_))
}

impl Timeline {
    /// Makes a loop of so many of the ticks that are to come again, or of all if there are fewer.
    /// Whoever drives the game [goes back](Self::go_back) to its start at its end. Going back
    /// further ends it.
    pub fn begin_loop(&mut self, ticks: u64) {
        let start = self.position();
        if let Mode::Repeat { future, .. } = &self.mode {
            let positions = start..start + ticks.min(future.ticks());
            let looped = Loop { positions, future: future.clone() };
            self.looped = Some(looped).filter(|it| !it.positions.is_empty());
        }
    }

    /// Lets the repeat run on past the loop's end.
    pub fn end_loop(&mut self) {
        if let (Some(_), Mode::Repeat { waiting, .. }) = (self.looped.take(), &mut self.mode) {
            // What was held before the loop may have been let go unheard.
            waiting.input.push(InputEvent::FocusLost);
        }
    }

    /// The loop's [positions](Self::position), if there is one.
    pub fn looped(&self) -> Option<Range<u64>> {
        self.looped.as_ref().map(|it| it.positions.clone())
    }

    /// Chooses whether a repeat is exact. Loads and the answers to saves then come from the past, as
    /// in a replay, so what the game asks of the saves must be dropped.
    pub fn set_exact(&mut self, is_exact: bool) {
        self.is_exact = is_exact;
    }

    /// Whether what the game asks of the saves is carried out.
    pub fn uses_saves(&self) -> bool {
        !self.is_exact && !self.is_replaying()
    }

    /// Whether this owner's assets were ready, or failed, later than the next tick, the first time.
    pub fn was_ready_later(&self, owner: Owner) -> bool {
        let Mode::Repeat { future, .. } = &self.mode else { return false };
        let is_ready = |note: &AssetNote| matches!(*note, Ready(it) | Failed(it, _) if it == owner);
        let has_it = |input: &TickInput| input.assets.iter().any(is_ready);
        future.inputs().position(has_it).is_some_and(|ticks| ticks > 0)
    }

    /// The command that the game has just obeyed, if nothing has reached it since.
    pub fn last_order(&self) -> Option<&Order> {
        match self.history.as_ref().and_then(History::last_entry)? {
            Entry::Order(order) => Some(order),
            _ => None,
        }
    }

    /// After going back: begins a lap at the loop's start, and ends the loop before it.
    pub(super) fn follow_loop(&mut self) {
        let position = self.position();
        match (&self.looped, &mut self.mode) {
            (Some(looped), Mode::Repeat { future, .. }) if position == looped.positions.start => {
                future.clone_from(&looped.future);
            }
            (Some(looped), _) if position < looped.positions.start => self.end_loop(),
            _ => {}
        }
    }
}
