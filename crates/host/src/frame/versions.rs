//! Edits that load, but that the game refuses, such as a map that is no room.

use std::collections::HashMap;

use greenroom_abstractions::{AssetData, AssetUpdate, RuntimeEvent};
use greenroom_media::Name;
use indexmap::IndexSet;

use crate::timeline::AssetVersions;

pub(super) type Assets = HashMap<Name, AssetData>;

/// The cache has only the latest version of an asset, and the game's next instance may need the one
/// that the running game went on with.
#[derive(Default)]
pub(super) struct Versions {
    taken: Assets,
    refused: IndexSet<Name>,
}

impl Versions {
    /// The version in use that an update would replace, if it is an edit.
    pub(super) fn replaced_by(&self, update: &AssetUpdate) -> Option<(Name, &AssetData)> {
        let AssetUpdate::Loaded(name, _) = *update else { return None };
        Some((name, self.taken.get(&name)?))
    }

    /// The versions in use.
    pub(super) fn checksums(&self) -> AssetVersions {
        self.taken.iter().map(|(&name, data)| (name, data.checksum())).collect()
    }

    /// Notes what a tick was given, and what it said.
    pub(super) fn hear(&mut self, updates: &[AssetUpdate], events: &[RuntimeEvent]) {
        for update in updates {
            match *update {
                AssetUpdate::Loaded(name, _) if events.iter().any(|it| refuses(it, name)) => {
                    self.refused.insert(name);
                }
                AssetUpdate::Loaded(name, ref data) => {
                    self.refused.shift_remove(&name);
                    self.taken.insert(name, data.clone());
                }
                AssetUpdate::Released(name) => {
                    self.refused.shift_remove(&name);
                    self.taken.remove(&name);
                }
                _ => {}
            }
        }
    }

    /// The versions that were in use when their edits were refused.
    pub(super) fn last_good(&self) -> Assets {
        let version = |name| Some((name, self.taken.get(&name)?.clone()));
        self.refused.iter().copied().filter_map(version).collect()
    }

    /// A new game has taken the `latest` versions, but for those in `last_good`. This gives the
    /// edits that are no longer refused.
    pub(super) fn hand_over(&mut self, latest: Assets, last_good: Assets) -> Vec<Name> {
        let mended = self.refused.extract_if(.., |name| !last_good.contains_key(name)).collect();
        self.taken = latest.into_iter().chain(last_good).collect();
        mended
    }
}

fn refuses(event: &RuntimeEvent, asset: Name) -> bool {
    matches!(event, RuntimeEvent::AssetFailed { name, .. } if *name == asset)
}
