use std::{
    collections::BTreeMap,
    ops::Bound::{Excluded, Unbounded},
};

use crate::{Subscription, Terms, terms::Rank};

/// Handlers in running order, which may change while one of them runs.
pub(crate) struct Handlers<H> {
    entries: BTreeMap<Rank, Entry<H>>,
}

struct Entry<H> {
    terms: Terms,
    /// Out while it runs.
    handler: Option<H>,
}

impl<H> Handlers<H> {
    pub(crate) fn insert(&mut self, subscription: Subscription, terms: Terms, handler: H) {
        self.entries.insert(subscription.rank, Entry { terms, handler: Some(handler) });
    }

    /// Takes out the next handler after `last`, among those subscribed before `serial_limit`.
    pub(crate) fn take_next(
        &mut self,
        last: Option<Rank>,
        serial_limit: u64,
    ) -> Option<(Rank, Terms, H)> {
        let mut later = self.entries.range_mut((last.map_or(Unbounded, Excluded), Unbounded));
        let (&rank, entry) = later.find(|(rank, _)| rank.serial < serial_limit)?;
        Some((rank, entry.terms, entry.handler.take()?))
    }

    /// Puts a handler back, unless it was unsubscribed while it ran.
    pub(crate) fn put_back(&mut self, rank: Rank, handler: H) {
        if let Some(entry) = self.entries.get_mut(&rank) {
            entry.handler = Some(handler);
        }
    }

    pub(crate) fn remove(&mut self, rank: Rank) -> Option<Terms> {
        self.entries.remove(&rank).map(|entry| entry.terms)
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }
}

impl<H> Default for Handlers<H> {
    fn default() -> Self {
        Self { entries: BTreeMap::new() }
    }
}
