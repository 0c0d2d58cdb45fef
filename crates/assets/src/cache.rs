use std::{
    any::Any,
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use greenroom_abstractions::{
    AssetData, AssetLookup, AssetRequest, AssetUpdate, Loader, Owner, RuntimeEvent, Source,
    SourceError,
};
use greenroom_media::Name;

use crate::{
    AssetError, Notice,
    catalogue::Catalogue,
    manifest::{self, Manifest},
    path,
    session::Session,
    store::Store,
};

/// Loads what sessions require, shares it between them, and frees it after the last of them.
///
/// Requests take effect together at the next [`poll`](Self::poll), so what one session releases
/// and another requires in the same frame stays loaded.
pub struct AssetCache {
    pub(crate) store: Store,
    pub(crate) catalogue: Catalogue,
    /// In the order of their latest requests.
    pub(crate) sessions: Vec<Session>,
    /// What the game side has under each name, with its version.
    pub(crate) announced: BTreeMap<Name, (u64, AssetData)>,
    /// Assets that were dropped since the last poll.
    pub(crate) released: Vec<Name>,
    pub(crate) notices: Vec<Notice>,
    has_requests: bool,
    watch: Option<Box<dyn Any + Send>>,
}

impl AssetLookup for AssetCache {
    fn lookup(&self, name: Name) -> Option<&AssetData> {
        self.announced.get(&name).map(|(_, data)| data)
    }
}

impl AssetCache {
    /// An empty cache with no loaders.
    pub fn new(source: impl Source) -> Self {
        Self {
            store: Store::new(Arc::new(source)),
            catalogue: Catalogue::default(),
            sessions: Vec::new(),
            announced: BTreeMap::new(),
            released: Vec::new(),
            notices: Vec::new(),
            has_requests: false,
            watch: None,
        }
    }

    /// Runs loaders inside [`poll`](Self::poll), as they always do on the web.
    pub fn without_threads(mut self) -> Self {
        self.store.use_no_threads();
        self
    }

    /// From now on a name in the wrong letter case does not load, just as from a web server.
    pub fn require_exact_names(&mut self) -> &mut Self {
        self.store.needs_exact_names = true;
        self
    }

    /// Adds a loader. A file goes to the first one that has its extension and accepts it.
    pub fn add_loader(&mut self, loader: impl Loader) -> &mut Self {
        self.store.loaders.push_back(loader);
        self
    }

    /// Adds a loader ahead of those that are there.
    pub fn prefer_loader(&mut self, loader: impl Loader) -> &mut Self {
        self.store.loaders.push_front(loader);
        self
    }

    /// Whether some loader has the extension of this path.
    pub fn has_loader_for(&self, path: &str) -> bool {
        self.store.loaders.knows(path)
    }

    /// Starts loading a PixiJS manifest. Sessions wait for it, and fail while it cannot be loaded.
    ///
    /// Add loaders first: they decide which of an asset's alternative files is used.
    pub fn add_manifest(&mut self, path: &str) -> Result<(), AssetError> {
        let path = path::clean(path)?;
        if !self.store.manifests.contains(&path) {
            self.store.parse_manifest = Some(manifest::parse);
            self.store.manifests.push(path);
            self.store.start(path);
        }
        Ok(())
    }

    /// From now on, reloads what changes in the source.
    pub fn watch(&mut self) -> Result<(), SourceError> {
        self.watch = Some(self.store.watch()?);
        Ok(())
    }

    /// Takes a request from the game side.
    pub fn request(&mut self, request: AssetRequest) {
        self.has_requests = true;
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
                self.store.ensure_all(self.store.manifests.clone());
            }
            AssetRequest::Release(owner) => _ = self.close(owner),
            other => log::warn!("the asset cache does not know the request {other:?}"),
        }
    }

    /// Reads a file again, by path or alias, and reloads whatever depends on it.
    pub fn reload(&mut self, name: &str) -> Result<(), AssetError> {
        let file = path::fold(&self.catalogue.path_of(name)?);
        let readers = self.store.reload_readers(&HashSet::from([file]));
        if readers.is_empty() {
            return Err(AssetError::NotHeld(name.to_owned()));
        }
        self.store.ensure_all(readers);
        Ok(())
    }

    /// Appends what has happened since the last call. It never waits.
    ///
    /// The order depends on what has finished, not on which thread finished first.
    pub fn poll(&mut self, updates: &mut Vec<AssetUpdate>, events: &mut Vec<RuntimeEvent>) {
        self.notices.clear();
        self.apply_requests();
        self.store.work();
        self.apply_requests();
        if std::mem::take(&mut self.store.has_news) {
            self.report(updates, events);
        }
    }

    /// The warnings and failures of the latest [`poll`](Self::poll), each reported once.
    /// Warnings have been logged; to show failures is the caller's job.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Whether every request has been taken up, and no load is under way.
    pub fn is_idle(&self) -> bool {
        !self.has_requests && self.store.is_idle()
    }

    /// Blocks until [`is_idle`](Self::is_idle). The next [`poll`](Self::poll) then answers every
    /// session, in the same way on every run.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait_until_idle(&mut self) {
        self.apply_requests();
        self.store.work();
        self.apply_requests();
        while !self.is_idle() {
            self.store.wait();
            self.apply_requests();
        }
    }

    /// Loads one asset and waits for it, for a test or a tool. It takes the news of every session,
    /// so it is not for a cache that serves a game. The asset is held until the next call.
    ///
    /// ```
    /// # use greenroom_abstractions::{Bytes, Handle};
    /// # use greenroom_assets::{AssetCache, BytesLoader, MemorySource};
    /// let files = MemorySource::default();
    /// files.insert("intro.txt", "Once");
    /// let mut cache = AssetCache::new(files);
    /// cache.add_loader(BytesLoader::new(&["txt"]));
    ///
    /// assert_eq!(*cache.load(Handle::<Bytes>::new("intro.txt"))?.0, *b"Once");
    /// assert!(cache.load(Handle::<Bytes>::new("outro.txt")).is_err());
    /// # Ok::<(), miette::Report>(())
    /// ```
    #[cfg(not(target_family = "wasm"))]
    pub fn load<A: greenroom_abstractions::Asset>(
        &mut self,
        handle: greenroom_abstractions::Handle<A>,
    ) -> miette::Result<Arc<A>> {
        let (owner, mut updates) = (Owner::named("AssetCache::load"), Vec::new());
        self.request(AssetRequest::Require {
            owner,
            transition: None,
            wanted: vec![handle.into()],
        });
        self.wait_until_idle();
        self.poll(&mut updates, &mut Vec::new());
        updates.into_iter().try_for_each(|update| match update {
            AssetUpdate::Failed(failed, error) if failed == owner => Err(error),
            _ => Ok(()),
        })?;
        Ok(handle.get(self)?.clone())
    }

    /// Every name that has been announced and not released, for a game that has just been reloaded.
    pub fn loaded(&self) -> impl Iterator<Item = (Name, AssetData)> {
        self.announced.iter().map(|(name, (_, data))| (*name, data.clone()))
    }

    /// Whoever has an open session, in the order of their latest requests.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.sessions.iter().map(|session| session.owner)
    }

    /// The last good version of the asset at this path, even one that only another asset names.
    pub fn data(&self, path: Name) -> Option<&AssetData> {
        Some(&self.store.entries.get(&path)?.good.as_ref()?.data)
    }

    /// The name of every bundle, from code and from the manifests that have loaded.
    pub fn bundles(&self) -> impl Iterator<Item = Name> + use<> {
        self.catalogue.bundles().into_iter()
    }

    fn close(&mut self, owner: Owner) -> Option<Session> {
        let index = self.sessions.iter().position(|session| session.owner == owner)?;
        Some(self.sessions.remove(index))
    }

    /// Brings the sessions up to date with the requests and the manifests.
    fn apply_requests(&mut self) {
        let mut changed = std::mem::take(&mut self.has_requests);
        let outcomes = || self.store.manifests.iter().map(|&path| self.store.outcome(path));
        if outcomes().all(|outcome| outcome.is_some()) {
            let good = || outcomes().filter_map(|outcome| outcome?.ok()?.data.get::<Manifest>());
            if !good().map(Arc::as_ptr).eq(self.catalogue.manifests.iter().map(Arc::as_ptr)) {
                self.catalogue.manifests = good().cloned().collect();
                self.sessions.iter_mut().for_each(|session| session.is_stale = true);
            }
            let broken = outcomes().find_map(|outcome| outcome?.err().cloned());
            for session in self.sessions.iter_mut().filter(|session| session.is_stale) {
                session.resolve(broken.as_ref().map_or(Ok(&self.catalogue), Err), &mut self.store);
                changed = true;
            }
        }
        if changed {
            self.store.has_news = true;
            self.sweep();
        }
    }

    /// Drops what no session reaches, and returns the rest with dependencies first.
    pub(crate) fn sweep(&mut self) -> Vec<(Name, Option<Name>)> {
        let held = self.sessions.iter().flat_map(Session::paths);
        let alive = self.store.reach(self.store.manifests.iter().copied().chain(held));
        let dropped = self.store.keep_only(&alive.iter().map(|(path, _)| *path).collect());
        let reported = dropped.into_iter().filter(|(_, entry)| entry.reported_version.is_some());
        self.released.extend(reported.map(|(path, _)| path));
        alive
    }
}
