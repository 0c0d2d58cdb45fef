use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{AssetData, Handle, Owner, SharedError};

/// What the game side asks of the asset cache.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AssetRequest {
    /// Defines a bundle, or replaces the one of that name.
    Define(Bundle),
    /// Makes this exactly what the owner's session holds, and opens the session if need be.
    /// The answer is always [`AssetUpdate::Ready`] or [`AssetUpdate::Failed`], unless a later
    /// request for the same owner overtakes this one. What failed before is tried again.
    Require {
        /// Whose session it is.
        owner: Owner,
        /// The scene switch that asked, if one did.
        transition: Option<u64>,
        /// What it holds.
        wanted: Vec<Wanted>,
    },
    /// Closes the owner's session, which lets go of everything in it.
    Release(Owner),
}

/// What the asset cache tells the game side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AssetUpdate {
    /// The asset can be used under this name, or has a new version.
    Loaded(Name, AssetData),
    /// Nobody holds the asset any more.
    Released(Name),
    /// An [optional](Wanted::Optional) asset cannot be loaded. This comes just before the `Ready` of
    /// each session that holds it, and [`Loaded`](Self::Loaded) follows if the file is repaired.
    Missing(Name),
    /// A session came closer to ready.
    Progress(Owner, Progress),
    /// Everything that the session requires was announced as loaded, or as missing.
    Ready(Owner),
    /// Something that the session requires cannot be loaded. The session stays open, and
    /// [`Ready`](Self::Ready) follows if the file is repaired.
    Failed(Owner, SharedError),
}

/// One thing that a session or a bundle holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    /// An asset, by path or alias.
    Asset(Name),
    /// A bundle, with everything in it.
    Bundle(Name),
    /// An asset that the game can do without. It is waited for, but its failure is only a warning.
    Optional(Name),
}

impl<T> From<Handle<T>> for Wanted {
    fn from(handle: Handle<T>) -> Self {
        Self::Asset(handle.name())
    }
}

/// A named set of assets and other bundles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bundle {
    /// The bundle's name.
    pub name: Name,
    /// What it holds.
    pub contents: Vec<Wanted>,
}

impl Bundle {
    /// An empty bundle.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), contents: Vec::new() }
    }

    /// Adds an asset's handle, or a [`Wanted::Bundle`].
    pub fn with(mut self, wanted: impl Into<Wanted>) -> Self {
        self.contents.push(wanted.into());
        self
    }

    /// Adds an asset that the game can do without.
    pub fn with_optional<T>(self, handle: Handle<T>) -> Self {
        self.with(Wanted::Optional(handle.name()))
    }
}

/// How much of a session has arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The assets that are loaded, or are optional and have failed.
    pub loaded: u32,
    /// The assets that are required.
    pub total: u32,
}

impl Progress {
    /// From 0 to 1, for a progress bar. It is 0 until the total is known.
    pub fn fraction(self) -> f32 {
        self.loaded as f32 / self.total.max(1) as f32
    }
}
