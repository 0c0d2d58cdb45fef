//! PixiJS manifests.

mod alternatives;
mod parse;

use std::collections::{BTreeMap, HashMap};

use greenroom_abstractions::{Asset, LoadContext};
use greenroom_media::Name;
use miette::Report;

pub use parse::is_manifest;
pub(crate) use parse::parse;

use crate::loaders::Loaders;

pub(crate) type Parse = fn(&[u8], &Loaders, &mut dyn LoadContext) -> Result<Manifest, Report>;

#[derive(Default)]
pub(crate) struct Manifest {
    pub(crate) bundles: BTreeMap<Name, ListedBundle>,
    /// The path that each alias stands for.
    pub(crate) aliases: HashMap<&'static str, Name>,
}

#[derive(Default)]
pub(crate) struct ListedBundle {
    pub(crate) bundles: Vec<Name>,
    pub(crate) assets: Vec<ListedAsset>,
}

pub(crate) struct ListedAsset {
    pub(crate) path: Name,
    pub(crate) aliases: Vec<Name>,
    pub(crate) is_optional: bool,
}

impl Asset for Manifest {
    const KIND: &'static str = "manifest";

    fn bytes(&self) -> usize {
        let assets = self.bundles.values().map(|bundle| size_of_val(&bundle.assets[..]));
        assets.sum::<usize>() + self.aliases.len() * 3 * size_of::<Name>()
    }
}
