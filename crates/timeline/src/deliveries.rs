use std::collections::{BTreeMap, BTreeSet, HashMap};

use greenroom_abstractions::{AssetData, AssetUpdate, Name, Owner, Result, SharedError};
use miette::miette;

use crate::{TickInput, entry::AssetNote};

/// Assets that have been loaded for a game that is being run again. Each is handed over in the tick
/// in which it arrived the first time, however fast the disk is today.
#[derive(Default)]
pub(crate) struct Deliveries {
    loaded: BTreeMap<Name, AssetData>,
    /// Those of them that the game does not have.
    waiting: BTreeSet<Name>,
    failures: HashMap<Owner, SharedError>,
    /// The optional assets that cannot be loaded today, whether or not they could then.
    missing: Vec<Name>,
    /// The assets that are not as they were.
    pub(crate) edited: BTreeSet<Name>,
}

impl Deliveries {
    /// Takes what the cache has for the game.
    pub(crate) fn receive(&mut self, updates: impl IntoIterator<Item = AssetUpdate>) {
        for update in updates {
            match update {
                AssetUpdate::Loaded(name, data) => {
                    let is_new = self.loaded.insert(name, data).is_none();
                    self.waiting.extend(is_new.then_some(name));
                }
                AssetUpdate::Missing(name) if !self.missing.contains(&name) => {
                    self.missing.push(name);
                }
                AssetUpdate::Released(name) => _ = self.loaded.remove(&name),
                AssetUpdate::Ready(owner) => _ = self.failures.remove(&owner),
                AssetUpdate::Failed(owner, error) => _ = self.failures.insert(owner, error),
                _ => {}
            }
        }
    }

    /// Notes that the game already has all that has been received.
    pub(crate) fn mark_delivered(&mut self) {
        self.waiting.clear();
    }

    /// Appends the updates that a tick had.
    pub(crate) fn deliver(&mut self, input: &TickInput, updates: &mut Vec<AssetUpdate>) -> Result {
        let data = |name| Some(AssetUpdate::Loaded(name, self.loaded.get(&name)?.clone()));
        for note in &input.assets {
            match *note {
                AssetNote::Loaded(name) => {
                    self.waiting.remove(&name);
                    updates.extend(data(name));
                }
                AssetNote::Released(name) => {
                    self.waiting.insert(name);
                    updates.push(AssetUpdate::Released(name));
                }
                AssetNote::Progress(owner, progress) => {
                    updates.push(AssetUpdate::Progress(owner, progress));
                }
                AssetNote::Ready(owner) => {
                    self.failures.get(&owner).map_or(Ok(()), |error| Err(error.clone()))?;
                    // Today's code may need more than arrived then.
                    updates.extend(std::mem::take(&mut self.waiting).into_iter().filter_map(data));
                    updates.extend(self.missing.iter().copied().map(AssetUpdate::Missing));
                    updates.push(AssetUpdate::Ready(owner));
                }
                AssetNote::Failed(owner, ref cause) => {
                    updates.push(AssetUpdate::Failed(owner, SharedError::new(miette!("{cause}"))));
                }
            }
        }
        Ok(())
    }

    /// Notes which of a tick's assets are different files today.
    pub(crate) fn compare(&mut self, input: &TickInput) {
        let differs = |name, then| self.loaded.get(name).is_some_and(|it| it.checksum() != then);
        let edited = input.versions.iter().filter(|&(name, &checksum)| differs(name, checksum));
        self.edited.extend(edited.map(|(&name, _)| name));
    }
}
