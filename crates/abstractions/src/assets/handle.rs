use std::{fmt, marker::PhantomData, sync::Arc};

use greenroom_media::Name;
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::{Asset, AssetLookup};

/// The typed name of an asset. It owns nothing, and is stored as its name.
///
/// ```
/// # use greenroom_abstractions::Handle;
/// # use greenroom_media::Image;
/// const HERO: Handle<Image> = Handle::new("sprites/hero.png");
/// ```
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Handle<T> {
    name: Name,
    #[serde(skip)]
    kind: PhantomData<fn() -> T>,
}

/// Why a [`Handle`] gives no asset.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum HandleError {
    /// Nobody asked for the asset, it has not arrived, or its last owner let go.
    #[error("`{0}` is not loaded")]
    #[diagnostic(
        code(greenroom::assets::not_loaded),
        help("an asset lives while an owner holds it: load it in the `setup` of whatever uses it")
    )]
    NotLoaded(Name),
    /// The asset is of another kind.
    #[error("`{name}` was used as {expected}, but its kind is {found}")]
    #[diagnostic(code(greenroom::assets::wrong_kind), help("check the handle's type"))]
    WrongKind { name: Name, expected: &'static str, found: &'static str },
    /// The asset's type has no way to reach a game.
    #[error("`{name}` is a {kind}, which only the host can use")]
    #[diagnostic(
        code(greenroom::assets::host_only),
        help(
            "add `const TRANSFER: Transfer<Self> = Transfer::SERDE;` to its `impl Asset`, and restart"
        )
    )]
    HostOnly { name: Name, kind: &'static str },
    /// What the host's loader made cannot be read as the game's type.
    #[error("`{name}` does not fit this build's type for a {kind}: {problem}")]
    #[diagnostic(
        code(greenroom::assets::unfit),
        help(
            "a loader is a part of the host, which is not reloaded: if the type has changed, restart"
        )
    )]
    Unfit { name: Name, kind: &'static str, problem: String },
}

impl<T> Handle<T> {
    /// The asset at this path under the asset root, or with this alias in a manifest.
    pub const fn new(name: &'static str) -> Self {
        Self::named(Name::new(name))
    }

    /// The same, for a name that is made at run time.
    pub const fn named(name: Name) -> Self {
        Self { name, kind: PhantomData }
    }

    /// The asset's name.
    pub const fn name(self) -> Name {
        self.name
    }
}

impl<T: Asset> Handle<T> {
    /// Finds the asset.
    pub fn get(self, assets: &(impl AssetLookup + ?Sized)) -> Result<&Arc<T>, HandleError> {
        let name = self.name;
        let data = assets.lookup(name).ok_or(HandleError::NotLoaded(name))?;
        data.get().ok_or(HandleError::WrongKind { name, expected: T::KIND, found: data.kind() })
    }
}

/// A loaded asset's [`Handle`], or an `&Arc` of something that the game made itself.
pub enum AssetRef<'a, T> {
    /// An asset that was loaded.
    Handle(Handle<T>),
    /// Something made in code.
    Shared(&'a Arc<T>),
}

impl<'a, T: Asset> AssetRef<'a, T> {
    /// Finds the asset.
    pub fn get(self, assets: &'a dyn AssetLookup) -> Result<&'a Arc<T>, HandleError> {
        match self {
            Self::Handle(handle) => handle.get(assets),
            Self::Shared(shared) => Ok(shared),
        }
    }
}

impl<T> From<Handle<T>> for AssetRef<'_, T> {
    fn from(handle: Handle<T>) -> Self {
        Self::Handle(handle)
    }
}

impl<'a, T> From<&'a Arc<T>> for AssetRef<'a, T> {
    fn from(shared: &'a Arc<T>) -> Self {
        Self::Shared(shared)
    }
}

// Deriving these would ask the same of `T`.

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({:?})", self.name)
    }
}
