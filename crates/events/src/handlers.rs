use std::cmp::Reverse;

use crate::Terms;

/// A place in the running order: by priority, then by when the handler was subscribed.
pub(crate) type Rank = (Reverse<i32>, u64);

/// Handlers in running order, which may change while one of them runs.
pub(crate) struct Handlers<H> {
    entries: Vec<Entry<H>>,
}

struct Entry<H> {
    rank: Rank,
    terms: Terms,
    /// Out while it runs.
    handler: Option<H>,
}

impl<H> Handlers<H> {
    pub(crate) fn insert(&mut self, serial: u64, terms: Terms, handler: H) {
        let rank = (Reverse(terms.priority), serial);
        let place = self.entries.partition_point(|entry| entry.rank < rank);
        self.entries.insert(place, Entry { rank, terms, handler: Some(handler) });
    }

    /// Takes out the next handler after `last`, among those subscribed before `serial_limit`.
    pub(crate) fn take_next(
        &mut self,
        last: Option<Rank>,
        serial_limit: u64,
    ) -> Option<(Rank, Terms, H)> {
        let start = self.entries.partition_point(|entry| Some(entry.rank) <= last);
        let entry = self.entries[start..].iter_mut().find(|entry| entry.rank.1 < serial_limit)?;
        Some((entry.rank, entry.terms, entry.handler.take()?))
    }

    /// Puts a handler back, unless it was unsubscribed while it ran.
    pub(crate) fn put_back(&mut self, rank: Rank, handler: H) {
        if let Ok(place) = self.entries.binary_search_by_key(&rank, |entry| entry.rank) {
            self.entries[place].handler = Some(handler);
        }
    }

    pub(crate) fn remove(&mut self, rank: Rank) {
        self.entries.retain(|entry| entry.rank != rank);
    }

    /// Removes the handlers that match, given their serial and terms, and counts them.
    pub(crate) fn remove_if(&mut self, matches: &dyn Fn(u64, Terms) -> bool) -> usize {
        self.entries.extract_if(.., |entry| matches(entry.rank.1, entry.terms)).count()
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }
}

impl<H> Default for Handlers<H> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}
