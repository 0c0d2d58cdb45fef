use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use greenroom_abstractions::{AssetData, AssetRequest, AssetUpdate, Owner};
use greenroom_media::Name;

use crate::{catalogue::Catalogue, manifest::Manifest, session::Session, store::Store};

/// One game, as the cache knows it: its bundles, its sessions and what it has been given.
#[derive(Default)]
pub(crate) struct Client {
    pub(crate) catalogue: Catalogue,
    /// In the order of their latest requests.
    pub(crate) sessions: Vec<Session>,
    pub(crate) announced: BTreeMap<Name, Announced>,
    /// Whether it goes on from an earlier try, so that what failed for that is not tried again.
    pub(crate) is_retry: bool,
}

/// What a game has under one name.
pub(crate) struct Announced {
    number: u64,
    pub(crate) latest: AssetData,
    /// The version that the game goes on with, once it has taken one in.
    pub(crate) in_use: Option<AssetData>,
    /// Whether it has refused the latest.
    pub(crate) is_refused: bool,
}

impl Client {
    pub(crate) fn request(&mut self, request: AssetRequest, store: &mut Store) {
        match request {
            AssetRequest::Define(bundle) => {
                let old = self.catalogue.defined.insert(bundle.name, bundle.contents.clone());
                if old != Some(bundle.contents) {
                    self.sessions.iter_mut().for_each(|session| session.is_stale = true);
                }
            }
            AssetRequest::Require { owner, transition, wanted } => {
                let holdings = self.close(owner).map(|old| old.holdings).unwrap_or_default();
                self.sessions.push(Session::new(owner, transition, wanted, holdings));
                if !self.is_retry {
                    store.ensure_all(store.manifests.clone());
                }
            }
            AssetRequest::Release(owner) => _ = self.close(owner),
            other => log::warn!("the asset cache does not know the request {other:?}"),
        }
    }

    /// Brings the sessions up to date with the requests and the manifests, and says whether any changed.
    pub(crate) fn resolve(&mut self, store: &mut Store) -> bool {
        let outcomes = || store.manifests.iter().map(|&path| store.outcome(path));
        if outcomes().any(|outcome| outcome.is_none()) {
            return false;
        }
        let good = || outcomes().filter_map(|outcome| outcome?.ok()?.data.get::<Manifest>());
        if !good().map(Arc::as_ptr).eq(self.catalogue.manifests.iter().map(Arc::as_ptr)) {
            self.catalogue.manifests = good().cloned().collect();
            self.sessions.iter_mut().for_each(|session| session.is_stale = true);
        }
        let (broken, mut changed) = (outcomes().find_map(|outcome| outcome?.err().cloned()), false);
        let catalogue = broken.as_ref().map_or(Ok(&self.catalogue), Err);
        for session in self.sessions.iter_mut().filter(|session| session.is_stale) {
            session.resolve(catalogue, store, !self.is_retry);
            changed = true;
        }
        changed
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = Name> {
        self.sessions.iter().flat_map(Session::paths)
    }

    /// Tells the game of each name that it has lost or gained, and of each new version.
    pub(crate) fn announce(&mut self, store: &Store, updates: &mut Vec<AssetUpdate>) {
        let members = self.sessions.iter().flat_map(|session| &session.holdings.members);
        let names = members.flat_map(|(&path, it)| it.names.iter().map(move |&name| (name, path)));
        let is_loaded = |path| matches!(store.outcome(path), Some(Ok(_)));

        // Where bundles give one alias to several files, it means the latest that has loaded.
        let mut meanings = HashMap::new();
        for (name, path) in names.clone() {
            let meaning = meanings.entry(name).or_insert(path);
            if *meaning != path && is_loaded(path) {
                *meaning = path;
            }
        }
        let released = self.announced.extract_if(.., |name, _| !meanings.contains_key(name));
        updates.extend(released.map(|(name, _)| AssetUpdate::Released(name)));

        for (name, _) in names {
            if let Some(Ok(version)) = store.outcome(meanings[&name])
                && self.announced.get(&name).is_none_or(|old| old.number != version.number)
            {
                let (number, latest) = (version.number, version.data.clone());
                let in_use = self.announced.remove(&name).and_then(|old| old.in_use);
                updates.push(AssetUpdate::Loaded(name, latest.clone()));
                self.announced
                    .insert(name, Announced { number, latest, in_use, is_refused: false });
            }
        }
    }

    pub(crate) fn close(&mut self, owner: Owner) -> Option<Session> {
        let index = self.sessions.iter().position(|session| session.owner == owner)?;
        Some(self.sessions.remove(index))
    }
}
