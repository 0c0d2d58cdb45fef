//! All that is within reach, in the past and in what is to come again, for a tool to show.

use greenroom_abstractions::InputEvent;
use greenroom_state::Snapshot;

use super::{Mode, Timeline};
use crate::{Entry, TickInput, history::History};

impl Timeline {
    /// How many ticks have led to the present. Unlike the game's clock, it does not jump at a load.
    pub fn position(&self) -> u64 {
        self.history.as_ref().map_or(0, History::position)
    }

    /// What has reached the game and what will again, each with the position that it leads to.
    pub fn entries(&self) -> impl Iterator<Item = (u64, &Entry)> {
        let first = self.position() - self.history.as_ref().map_or(0, History::ticks);
        placed(first, self.history.iter().flat_map(History::entries).chain(self.ahead()))
    }

    /// The oldest state that is kept, and then each whole save that was loaded, by position.
    pub fn beginnings(&self) -> impl Iterator<Item = (u64, &Snapshot)> {
        let ahead = placed(self.position(), self.ahead()).filter_map(|(at, entry)| match entry {
            Entry::State(state) => Some((at, &**state)),
            _ => None,
        });
        self.history.iter().flat_map(History::beginnings).chain(ahead)
    }

    fn ahead(&self) -> impl Iterator<Item = &Entry> {
        let future = match &self.mode {
            Mode::Repeat { future, .. } => Some(future),
            _ => None,
        };
        future.into_iter().flat_map(|future| future.entries())
    }
}

impl TickInput {
    /// The first thing that the player did on purpose.
    pub fn first_press(&self) -> Option<InputEvent> {
        self.input.iter().copied().find(|event| event.is_deliberate())
    }
}

fn placed<'a>(
    first: u64,
    entries: impl Iterator<Item = &'a Entry>,
) -> impl Iterator<Item = (u64, &'a Entry)> {
    entries.scan(first, |position, entry| {
        *position += u64::from(entry.is_tick());
        Some((*position, entry))
    })
}
