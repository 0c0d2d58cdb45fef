//! A failed download is kept from the game until the player has chosen whether to try again, so the
//! switch or the start-up that needs it goes on waiting.

use greenroom_abstractions::{AssetUpdate, Owner, SharedError};
use greenroom_assets::AssetCache;
use miette::Diagnostic;

use crate::flattened::Flattened;

#[derive(Default)]
pub(crate) struct FailedDownloads(Vec<(Owner, SharedError)>);

impl FailedDownloads {
    /// Takes them out of the updates from `first_new` on.
    pub(super) fn hold_back(&mut self, updates: &mut Vec<AssetUpdate>, first_new: usize) {
        for update in updates.split_off(first_new) {
            match update {
                AssetUpdate::Failed(owner, error) if is_failed_download(&error) => {
                    self.0.push((owner, error));
                    continue;
                }
                AssetUpdate::Ready(owner) => self.forget(owner),
                _ => {}
            }
            updates.push(update);
        }
    }

    pub(super) fn forget(&mut self, owner: Owner) {
        self.0.retain(|(other, _)| *other != owner);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn first(&self) -> Option<&SharedError> {
        self.0.first().map(|(_, error)| error)
    }

    pub(crate) fn retry(&mut self, cache: &mut AssetCache) {
        self.0.drain(..).for_each(|(owner, _)| cache.retry(owner));
    }

    /// Lets the game hear of them.
    pub(crate) fn give_up(&mut self, updates: &mut Vec<AssetUpdate>) {
        updates.extend(self.0.drain(..).map(|(owner, error)| AssetUpdate::Failed(owner, error)));
    }
}

/// A file that arrived and is broken would be no better the second time.
fn is_failed_download(error: &dyn Diagnostic) -> bool {
    Flattened(error).code().is_some_and(|code| code.to_string() == "greenroom::assets::unreadable")
}
