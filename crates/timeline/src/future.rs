use std::collections::VecDeque;

use crate::{Entry, TickInput};

/// What happened after the moment that a rewind went back to, and is to come again.
#[derive(Default)]
pub(crate) struct Future {
    entries: VecDeque<Entry>,
    /// How many of them are ticks. The host asks in every frame.
    ticks: u64,
}

impl Future {
    /// Makes an entry the next, if it is of a kind that comes again. If the game asked for a load,
    /// it will ask again, and an edit has long gone on.
    pub(crate) fn put_back(&mut self, entry: Entry) {
        if let Entry::Tick(_) | Entry::Order(_) = entry {
            self.ticks += u64::from(matches!(entry, Entry::Tick(_)));
            self.entries.push_front(entry);
        }
    }

    /// Takes the next entry, unless it is a tick.
    pub(crate) fn pop_change(&mut self) -> Option<Entry> {
        self.entries.pop_front_if(|entry| !matches!(entry, Entry::Tick(_)))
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

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.ticks
    }
}
