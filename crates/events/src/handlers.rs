use indexmap::IndexMap;

use crate::{Terms, terms::Rank};

/// Handlers that may come and go while one of them runs. They keep their places from one
/// [`sort_in`](Self::sort_in) to the next, so a delivery can walk them by index.
pub(crate) struct Handlers<H> {
    /// In running order.
    sorted: Vec<Entry<H>>,
    /// How many of the sorted handlers have been removed.
    gaps: usize,
    /// The handlers that were subscribed since the last sort.
    added: IndexMap<Rank, Entry<H>>,
}

struct Entry<H> {
    rank: Rank,
    terms: Terms,
    /// `None` while the handler runs, and for good once it is removed.
    handler: Option<H>,
    is_over: bool,
}

impl<H> Handlers<H> {
    pub(crate) fn insert(&mut self, rank: Rank, terms: Terms, handler: H) {
        self.added.insert(rank, Entry { rank, terms, handler: Some(handler), is_over: false });
    }

    /// Closes the gaps, lets the new handlers in, and gives the number of places.
    pub(crate) fn sort_in(&mut self) -> usize {
        if std::mem::take(&mut self.gaps) > 0 {
            self.sorted.retain(|entry| !entry.is_over);
        }
        if !self.added.is_empty() {
            self.sorted.extend(self.added.drain(..).map(|(_, entry)| entry));
            self.sorted.sort_unstable_by_key(|entry| entry.rank);
        }
        self.sorted.len()
    }

    /// Takes a handler out to call it, unless it is over.
    pub(crate) fn take(&mut self, place: usize) -> Option<(Rank, Terms, H)> {
        let entry = self.sorted.get_mut(place)?;
        Some((entry.rank, entry.terms, entry.handler.take()?))
    }

    /// Puts a handler back, unless it was unsubscribed while it ran.
    pub(crate) fn put_back(&mut self, place: usize, handler: H) {
        if let Some(entry) = self.sorted.get_mut(place).filter(|entry| !entry.is_over) {
            entry.handler = Some(handler);
        }
    }

    /// Ends a handler, and gives its terms if it was still on.
    pub(crate) fn remove(&mut self, rank: Rank) -> Option<Terms> {
        let Ok(place) = self.sorted.binary_search_by_key(&rank, |entry| entry.rank) else {
            return self.added.swap_remove(&rank).map(|entry| entry.terms);
        };
        let entry = Some(&mut self.sorted[place]).filter(|entry| !entry.is_over)?;
        (entry.handler, entry.is_over) = (None, true);
        self.gaps += 1;
        Some(entry.terms)
    }

    pub(crate) fn len(&self) -> usize {
        self.sorted.len() - self.gaps + self.added.len()
    }
}

impl<H> Default for Handlers<H> {
    fn default() -> Self {
        Self { sorted: Vec::new(), gaps: 0, added: IndexMap::new() }
    }
}
