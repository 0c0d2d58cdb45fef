//! Assets that a game can do without.

use greenroom_abstractions::{Handle, Result, describe};
use greenroom_media::Name;

use super::{Assets, Loadable};
use crate::Context;

type Prepare = fn(Name, &mut Assets) -> Result;

/// The optional assets that have failed to load.
#[derive(Default)]
pub(super) struct Missing {
    names: Vec<Name>,
    /// What is to be made of them, if their files are repaired.
    postponed: Vec<(Name, Prepare)>,
}

impl Missing {
    pub(super) fn insert(&mut self, name: Name) {
        if !self.names.contains(&name) {
            self.names.push(name);
        }
    }
}

impl Assets {
    /// An asset that was loaded as [optional](crate::Setup::load_optional), or `None` if it is missing.
    pub fn optional<A: Loadable>(&self, handle: Handle<A>) -> Result<Option<&A::Value>> {
        match self.get(handle) {
            Err(_) if self.missing.names.contains(&handle.name()) => Ok(None),
            found => found.map(Some),
        }
    }

    pub(crate) fn prepare_optional<A: Loadable>(&mut self, handle: Handle<A>) -> Result {
        if self.current(handle.name()).is_ok() {
            return A::prepare(handle, self);
        }
        let prepare: Prepare = |name, assets| A::prepare(Handle::named(name), assets);
        self.missing.insert(handle.name());
        self.missing.postponed.push((handle.name(), prepare));
        Ok(())
    }

    pub(super) fn prepare_if_repaired(&mut self, name: Name) {
        while let Some(index) = self.missing.postponed.iter().position(|it| it.0 == name) {
            let (_, prepare) = self.missing.postponed.remove(index);
            if let Err(error) = prepare(name, self) {
                log::warn!(target: "game", "`{name}` stays missing: {}", describe(error.as_ref()));
            }
        }
    }
}

impl Context {
    /// An asset that was loaded as [optional](crate::Setup::load_optional), or `None` if it is missing.
    ///
    /// Use it for what is shown or heard. State that depends on it may differ in a replay.
    pub fn optional_asset<A: Loadable>(&self, handle: Handle<A>) -> Result<Option<&A::Value>> {
        self.assets.optional(handle)
    }
}
