//! Sounds that last, as state.

use greenroom_abstractions::Owner;
use serde::{Deserialize, Serialize};

/// The game's lasting sounds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sounds {
    owners: Vec<Owner>,
}

impl Sounds {
    pub(crate) fn is_empty(&self) -> bool {
        self.owners.is_empty()
    }

    /// Ends the sounds of every other owner.
    pub(crate) fn retain(&mut self, exists: impl Fn(Owner) -> bool) {
        self.owners.retain(|&owner| exists(owner));
    }
}
