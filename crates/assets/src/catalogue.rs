//! The bundle graph: from what a session wants to the files that it needs.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use greenroom_abstractions::Wanted;
use greenroom_media::Name;
use greenroom_syntax::nearest;
use indexmap::IndexMap;
use miette::Report;

use crate::{
    AssetError,
    error::{MAX_DEPTH, arrows},
    manifest::Manifest,
    path,
};

/// Every bundle and alias. Code wins over manifests, and a later manifest over an earlier one.
#[derive(Default)]
pub(crate) struct Catalogue {
    pub(crate) defined: HashMap<Name, Vec<Wanted>>,
    pub(crate) manifests: Vec<Arc<Manifest>>,
}

/// Everything that a session holds, in dependency order: a bundle's bundles come before its assets.
#[derive(Default)]
pub(crate) struct Holdings {
    pub(crate) members: IndexMap<Name, Member>,
    pub(crate) bundles: BTreeSet<Name>,
}

/// One file that a session holds, under its path.
pub(crate) struct Member {
    /// What the game may call it.
    pub(crate) names: Vec<Name>,
    /// The bundles that led to it, outermost first.
    pub(crate) via: Vec<Name>,
    /// Whether all that named it can do without it.
    pub(crate) is_optional: bool,
}

impl Catalogue {
    pub(crate) fn resolve(&self, wanted: &[Wanted]) -> Result<Holdings, Report> {
        let mut walk = Walk { catalogue: self, holdings: Holdings::default(), trail: Vec::new() };
        match walk.add_all(wanted) {
            Ok(()) => Ok(walk.holdings),
            Err(error @ (AssetError::BundleCycle(_) | AssetError::TooDeep(_))) => Err(error.into()),
            Err(error) if walk.trail.is_empty() => Err(error.into()),
            Err(error) => {
                Err(Report::new(error).wrap_err(format!("in bundle {}", arrows(&walk.trail))))
            }
        }
    }

    /// The file that an alias or a written path stands for.
    pub(crate) fn path_of(&self, name: &str) -> Result<Name, AssetError> {
        let aliased = self.manifests.iter().rev().find_map(|manifest| manifest.aliases.get(name));
        aliased.copied().map_or_else(|| path::clean(name), Ok)
    }

    pub(crate) fn bundles(&self) -> BTreeSet<Name> {
        let listed = self.manifests.iter().flat_map(|manifest| manifest.bundles.keys());
        let mut names = BTreeSet::new();
        names.extend(listed.chain(self.defined.keys()));
        names
    }
}

struct Walk<'a> {
    catalogue: &'a Catalogue,
    holdings: Holdings,
    /// The bundles that are being opened, outermost first.
    trail: Vec<Name>,
}

impl Walk<'_> {
    fn add_all(&mut self, wanted: &[Wanted]) -> Result<(), AssetError> {
        for item in wanted {
            if let Wanted::Bundle(name) = *item {
                self.add_bundle(name)?;
            }
        }
        for item in wanted {
            if let Wanted::Asset(name) | Wanted::Optional(name) = *item {
                let is_optional = matches!(item, Wanted::Optional(_));
                self.add_asset(self.catalogue.path_of(&name)?, [name], is_optional);
            }
        }
        Ok(())
    }

    fn add_bundle(&mut self, name: Name) -> Result<(), AssetError> {
        if let Some(start) = self.trail.iter().position(|&open| open == name) {
            return Err(AssetError::BundleCycle([&self.trail[start..], &[name]].concat()));
        }
        if self.trail.len() == MAX_DEPTH {
            return Err(AssetError::TooDeep(name));
        }
        if !self.holdings.bundles.insert(name) {
            return Ok(());
        }
        let Catalogue { defined, manifests } = self.catalogue;
        if let Some(contents) = defined.get(&name) {
            self.trail.push(name);
            self.add_all(contents)?;
        } else if let Some(bundle) = manifests.iter().rev().find_map(|it| it.bundles.get(&name)) {
            self.trail.push(name);
            bundle.bundles.iter().try_for_each(|&inner| self.add_bundle(inner))?;
            for asset in &bundle.assets {
                let names = asset.aliases.iter().copied().chain([asset.path]);
                self.add_asset(asset.path, names, asset.is_optional);
            }
        } else {
            let nearest = nearest(&name, self.catalogue.bundles());
            return Err(AssetError::UnknownBundle { name, nearest });
        }
        self.trail.pop();
        Ok(())
    }

    fn add_asset(&mut self, path: Name, names: impl IntoIterator<Item = Name>, is_optional: bool) {
        let new = || Member { names: Vec::new(), via: self.trail.clone(), is_optional };
        let member = self.holdings.members.entry(path).or_insert_with(new);
        member.names.extend(names);
        member.is_optional &= is_optional;
    }
}
