//! The game's side of the asset cache.

mod animation;
mod loadable;
mod optional;

use std::{
    any::{Any, TypeId},
    cell::OnceCell,
    collections::HashMap,
    task::Poll,
};

use greenroom_abstractions::{
    AssetData, AssetLookup, AssetUpdate, Handle, HandleError, Owner, Result, SharedError,
};
use greenroom_media::Name;
pub use loadable::{Derived, FromAsset, Json, Loadable};

/// The loaded assets, for a callback that has [borrowed](crate::Context::borrow) other things too.
#[derive(Default)]
pub struct Assets {
    pub(crate) loaded: Loaded,
    /// The sessions that are not ready, and why not if they never will be.
    awaited: HashMap<Owner, Option<SharedError>>,
    missing: optional::Missing,
    /// For each [`Derived`] value, by its asset and the type of its handle.
    checks: Vec<(Name, TypeId, Check)>,
}

/// Says whether the first asset still fits the others, now that the second has been edited.
type Check = fn(Name, Name, &Assets) -> Result;

/// Only this is an [`AssetLookup`], through which a game could downcast to a type of its own.
#[derive(Default)]
pub(crate) struct Loaded(HashMap<Name, Entry>);

struct Entry {
    current: Version,
    /// What the host sent last. It is not the current version if the game refused it.
    latest: AssetData,
}

/// One version of an asset, with the values that the game has made from it.
pub(crate) struct Version {
    data: AssetData,
    /// The game's copy of an asset that is not lent. It is made at first use, since a bundle
    /// does not say what types it holds.
    copy: OnceCell<Made>,
    /// Each [`Json`] and [`Derived`] value, by the type of its handle.
    derived: Vec<(TypeId, Made)>,
}

type Make = fn(Name, &AssetData) -> Result<Box<dyn Any>>;

struct Made {
    value: Box<dyn Any>,
    make: Make,
}

impl Assets {
    /// A loaded asset.
    pub fn get<A: Loadable>(&self, handle: Handle<A>) -> Result<&A::Value> {
        A::get(handle, self)
    }

    pub(crate) fn wait_for(&mut self, owner: Owner) {
        self.awaited.insert(owner, None);
    }

    pub(crate) fn forget(&mut self, owner: Owner) {
        self.awaited.remove(&owner);
    }

    pub(crate) fn poll(&self, owner: Owner) -> Result<Poll<()>> {
        match self.awaited.get(&owner) {
            None => Ok(Poll::Ready(())),
            Some(None) => Ok(Poll::Pending),
            Some(Some(error)) => Err(error.clone().into()),
        }
    }

    /// Applies an update, unless it is an edit. For an edit, gives the new version to
    /// [`swap`](Self::swap) in, or the reason why the game's types refuse it.
    pub(crate) fn apply(&mut self, update: &AssetUpdate) -> Option<(Name, Result<Version>)> {
        match *update {
            AssetUpdate::Loaded(name, ref data) => {
                let first = || Entry { current: Version::new(data), latest: data.clone() };
                let entry = self.loaded.0.entry(name).or_insert_with(first);
                let is_edit = !std::mem::replace(&mut entry.latest, data.clone()).is_same(data);
                if is_edit {
                    return Some((name, entry.current.remake(name, data)));
                }
                self.prepare_if_repaired(name);
            }
            AssetUpdate::Missing(name) => self.missing.insert(name),
            AssetUpdate::Released(name) => {
                self.loaded.0.remove(&name);
                self.checks.retain(|&(other, ..)| other != name);
            }
            AssetUpdate::Ready(owner) => self.forget(owner),
            AssetUpdate::Failed(owner, ref error) => {
                self.awaited.entry(owner).and_modify(|cause| *cause = Some(error.clone()));
            }
            _ => {}
        }
        None
    }

    /// Exchanges the current version of an asset for another.
    pub(crate) fn swap(&mut self, name: Name, version: &mut Version) {
        self.loaded.0.entry(name).and_modify(|entry| std::mem::swap(&mut entry.current, version));
    }

    /// Checks that a new version of an asset would fit those that name it, and those that it names.
    pub(crate) fn check_edit(&mut self, edited: Name, version: &mut Version) -> Result {
        self.swap(edited, version);
        let checked =
            self.checks.iter().try_for_each(|&(name, _, check)| check(name, edited, self));
        self.swap(edited, version);
        checked
    }

    fn add_check(&mut self, name: Name, key: TypeId, check: Check) -> Result {
        check(name, name, self)?;
        if self.checks.iter().all(|it| (it.0, it.1) != (name, key)) {
            self.checks.push((name, key, check));
        }
        Ok(())
    }

    fn current(&self, name: Name) -> Result<&Version, HandleError> {
        self.loaded.0.get(&name).map(|entry| &entry.current).ok_or(HandleError::NotLoaded(name))
    }

    fn derived<T: 'static>(&self, name: Name, key: TypeId) -> Result<&T, HandleError> {
        let found = self.current(name)?.derived.iter().find(|(other, _)| *other == key);
        found.and_then(|(_, made)| made.value.downcast_ref()).ok_or(HandleError::NotLoaded(name))
    }

    fn derive(&mut self, name: Name, key: TypeId, make: Make) -> Result {
        let entry = self.loaded.0.get_mut(&name).ok_or(HandleError::NotLoaded(name))?;
        let Version { data, derived, .. } = &mut entry.current;
        if derived.iter().all(|(other, _)| *other != key) {
            derived.push((key, Made::new(make, name, data)?));
        }
        Ok(())
    }
}

impl Version {
    fn new(data: &AssetData) -> Self {
        Self { data: data.clone(), copy: OnceCell::new(), derived: Vec::new() }
    }

    fn copy(&self, name: Name, make: Make) -> Result<&dyn Any> {
        if let Some(made) = self.copy.get() {
            return Ok(&*made.value);
        }
        let made = Made::new(make, name, &self.data)?;
        Ok(&*self.copy.get_or_init(|| made).value)
    }

    /// Makes the values that this version has from other data.
    fn remake(&self, name: Name, data: &AssetData) -> Result<Self> {
        let mut version = Self::new(data);
        if let Some(old) = self.copy.get() {
            version.copy = Made::new(old.make, name, data)?.into();
        }
        for (key, old) in &self.derived {
            version.derived.push((*key, Made::new(old.make, name, data)?));
        }
        Ok(version)
    }
}

impl Made {
    fn new(make: Make, name: Name, data: &AssetData) -> Result<Self> {
        Ok(Self { value: make(name, data)?, make })
    }
}

impl AssetLookup for Loaded {
    fn lookup(&self, name: Name) -> Option<&AssetData> {
        self.0.get(&name).map(|entry| &entry.current.data)
    }
}
