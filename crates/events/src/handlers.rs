use indexmap::IndexMap;

use crate::{Terms, terms::Rank};

/// Handlers that may come and go while one of them runs. They keep their places from one
/// [`line_up`](Self::line_up) to the next, so a delivery can walk them by index.
pub(crate) struct Handlers<H> {
    /// In running order.
    line: Vec<Entry<H>>,
    /// How many in the line are over.
    gaps: usize,
    /// Those that were subscribed since the line was made.
    joining: IndexMap<Rank, Entry<H>>,
}

struct Entry<H> {
    rank: Rank,
    terms: Terms,
    /// Out while it runs, and for good once it is over.
    handler: Option<H>,
    is_over: bool,
}

impl<H> Handlers<H> {
    pub(crate) fn insert(&mut self, rank: Rank, terms: Terms, handler: H) {
        self.joining.insert(rank, Entry { rank, terms, handler: Some(handler), is_over: false });
    }

    /// Closes the gaps, lets the new handlers in, and gives the length of the line.
    pub(crate) fn line_up(&mut self) -> usize {
        if std::mem::take(&mut self.gaps) > 0 {
            self.line.retain(|entry| !entry.is_over);
        }
        if !self.joining.is_empty() {
            self.line.extend(self.joining.drain(..).map(|(_, entry)| entry));
            self.line.sort_unstable_by_key(|entry| entry.rank);
        }
        self.line.len()
    }

    /// Takes a handler out to call it, unless it is over.
    pub(crate) fn take(&mut self, place: usize) -> Option<(Rank, Terms, H)> {
        let entry = self.line.get_mut(place)?;
        Some((entry.rank, entry.terms, entry.handler.take()?))
    }

    /// Puts a handler back, unless it was unsubscribed while it ran.
    pub(crate) fn put_back(&mut self, place: usize, handler: H) {
        if let Some(entry) = self.line.get_mut(place).filter(|entry| !entry.is_over) {
            entry.handler = Some(handler);
        }
    }

    /// Ends a handler, and gives its terms if it was still on.
    pub(crate) fn remove(&mut self, rank: Rank) -> Option<Terms> {
        let Ok(place) = self.line.binary_search_by_key(&rank, |entry| entry.rank) else {
            return self.joining.swap_remove(&rank).map(|entry| entry.terms);
        };
        let entry = Some(&mut self.line[place]).filter(|entry| !entry.is_over)?;
        (entry.handler, entry.is_over) = (None, true);
        self.gaps += 1;
        Some(entry.terms)
    }

    pub(crate) fn len(&self) -> usize {
        self.line.len() - self.gaps + self.joining.len()
    }
}

impl<H> Default for Handlers<H> {
    fn default() -> Self {
        Self { line: Vec::new(), gaps: 0, joining: IndexMap::new() }
    }
}
