//! What a game that plays itself needs of its host.

use greenroom_abstractions::{AssetRequest, AssetUpdate, Bundle, Owner, Result, View, Wanted};
use greenroom_assets::AssetCache;
use greenroom_explore::{HostSide, Rig};

use crate::{Flags, Host, saves};

impl Host {
    /// What a [`Run`](crate::explore::Run) starts from: the game, with this host's loaders, manifests
    /// and plugins. Of the flags, `assets` and `size` count.
    pub fn rig(self, flags: Flags) -> Result<Rig> {
        let (module, cache) = self.prepare_alone(&flags)?;
        let pixels = flags.size.unwrap_or(module.game.settings().size);
        let view = View { pixels, scale: 1.0, between: 1.0 };
        Ok(Rig::new(module.code(), view, Store { cache, sessions: 0 }))
    }
}

/// A cache that lets go of nothing.
pub(crate) struct Store {
    pub(crate) cache: AssetCache,
    pub(crate) sessions: u64,
}

impl HostSide for Store {
    fn define(&mut self, bundle: Bundle) {
        self.cache.request(AssetRequest::Define(bundle));
    }

    fn load(&mut self, owner: Owner, wanted: &[Wanted]) -> Vec<AssetUpdate> {
        let require =
            |owner| AssetRequest::Require { owner, transition: None, wanted: wanted.into() };
        let mut updates = Vec::new();
        // A transaction's game has nothing yet, so it is told of everything.
        let mut staging = self.cache.stage();
        staging.request(require(owner));
        staging.load(&mut updates);
        if matches!(updates.last(), Some(AssetUpdate::Ready(_))) {
            self.sessions += 1;
            self.cache.request(require(Owner { name: "explore".into(), instance: self.sessions }));
            self.cache.wait_if_possible();
            self.cache.poll(&mut Vec::new(), &mut Vec::new());
        }
        updates
    }

    fn slot(&self, name: &str) -> Result<(String, String)> {
        Ok(saves::spellings(name)?)
    }
}
