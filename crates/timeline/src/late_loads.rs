//! A recording says in which tick each scene got its assets. Code that plays differently may come
//! to a scene later or not at all, and must neither wait for ever nor lose assets that it still uses.

use std::collections::BTreeSet;

use greenroom_abstractions::{AssetUpdate, Name, Owner};

use crate::{Entry, TickInput, entry::AssetNote};

/// What today's cache has said, and the game has not heard.
#[derive(Default)]
pub(crate) struct LateLoads {
    ready: Vec<Owner>,
    released: BTreeSet<Name>,
}

impl LateLoads {
    /// Fits a tick's notes of assets to the cache's `news`, and to the entries that are `ahead`.
    pub(crate) fn adapt<'a>(
        &mut self,
        tick: &mut TickInput,
        news: &[AssetUpdate],
        ahead: impl Iterator<Item = &'a Entry>,
    ) {
        for update in news {
            match *update {
                // If it has failed, telling the game that it is ready ends the replay with the cause.
                AssetUpdate::Ready(owner) | AssetUpdate::Failed(owner, _) => self.ready.push(owner),
                AssetUpdate::Released(name) => _ = self.released.insert(name),
                AssetUpdate::Loaded(name, _) => _ = self.released.remove(&name),
                _ => {}
            }
        }
        tick.assets.retain(|note| match note {
            AssetNote::Released(name) => self.released.remove(name),
            _ => true,
        });
        self.ready.retain(|&owner| !settled(tick).any(|it| it == owner));
        if !self.ready.is_empty() {
            let coming = Vec::from_iter(ahead.filter_map(Entry::input).flat_map(settled));
            let late = self.ready.extract_if(.., |owner| !coming.contains(owner));
            tick.assets.extend(late.map(AssetNote::Ready));
        }
    }
}

/// The owners whose loading ends in this tick.
fn settled(tick: &TickInput) -> impl Iterator<Item = Owner> {
    tick.assets.iter().filter_map(|note| match *note {
        AssetNote::Ready(owner) | AssetNote::Failed(owner, _) => Some(owner),
        _ => None,
    })
}
