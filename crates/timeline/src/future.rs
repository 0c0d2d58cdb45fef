use std::collections::VecDeque;

use crate::{Entry, TickInput};

/// What happened after the moment that a rewind went back to, and is to come again.
#[derive(Clone, Default)]
pub(crate) struct Future {
    entries: VecDeque<Entry>,
    /// How many of them are ticks. The host asks in every frame.
    ticks: u64,
}

impl Future {
    /// Makes an entry the next, unless it is an edit of assets, which has long gone on.
    pub(crate) fn put_back(&mut self, entry: Entry) {
        if !matches!(entry, Entry::Edit(_)) {
            self.ticks += u64::from(matches!(entry, Entry::Tick(_)));
            self.entries.push_front(entry);
        }
    }

    /// Takes the next entry, unless it is a tick. Loads are passed over unless they are wanted,
    /// because a game that asked for one asks again.
    pub(crate) fn pop_change(&mut self, with_loads: bool) -> Option<Entry> {
        std::iter::from_fn(|| self.entries.pop_front_if(|entry| !entry.is_tick()))
            .find(|entry| with_loads || !is_load(entry))
    }

    /// Takes the next entry, which is a tick once the changes before it have been taken.
    pub(crate) fn pop_tick(&mut self) -> Option<TickInput> {
        let Entry::Tick(input) = self.entries.pop_front()? else { return None };
        self.ticks -= 1;
        Some(input)
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &TickInput> {
        self.entries.iter().filter_map(Entry::input)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    /// Whether no tick and no command is left.
    pub(crate) fn is_empty(&self) -> bool {
        self.ticks == 0 && self.entries.iter().all(is_load)
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.ticks
    }
}

fn is_load(entry: &Entry) -> bool {
    matches!(entry, Entry::State(_) | Entry::Models(_))
}
