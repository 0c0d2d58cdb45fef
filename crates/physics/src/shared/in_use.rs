//! Lets a restored simulation share the derived data of the one that it replaces.
//!
//! A restore makes a new value while the old one still lives, and serde gives them no way to meet.
//! So each thread lists what is in use on it. The list keeps nothing alive, and what it gives is the
//! same as what would be made, so no game can tell that another is running beside it.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

/// Values that something on this thread holds, each with what it was made from.
pub(crate) struct InUse<K, V>(RefCell<Vec<(K, Weak<V>)>>);

impl<K, V> InUse<K, V> {
    pub(crate) const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    /// The latest value that fits.
    pub(crate) fn find(&self, fits: impl Fn(&K, &V) -> bool) -> Option<Arc<V>> {
        let listed = self.0.borrow();
        listed.iter().rev().find_map(|(key, value)| value.upgrade().filter(|it| fits(key, it)))
    }

    pub(crate) fn insert(&self, key: K, value: &Arc<V>) {
        let mut listed = self.0.borrow_mut();
        listed.retain(|(_, other)| other.strong_count() > 0);
        listed.push((key, Arc::downgrade(value)));
    }
}
