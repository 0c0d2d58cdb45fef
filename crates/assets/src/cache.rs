use std::{any::Any, collections::HashSet, sync::Arc};

use greenroom_abstractions::{
    AssetData, AssetLookup, AssetRequest, AssetUpdate, Loader, Owner, RuntimeEvent, Source,
    SourceError,
};
use greenroom_media::Name;

use crate::{AssetError, Notice, client::Client, manifest, path, store::Store};

/// Loads what sessions require, shares it between them, and frees it after the last of them.
///
/// Requests take effect together at the next [`poll`](Self::poll), so what one session releases
/// and another requires in the same frame stays loaded.
pub struct AssetCache {
    pub(crate) store: Store,
    pub(crate) running: Client,
    /// The games of [transactions](Self::stage). What they hold stays until the next poll, so that
    /// one transaction can follow another without loading it again.
    pub(crate) staged: Vec<Client>,
    pub(crate) is_parked: bool,
    /// Assets that were dropped since the last poll.
    pub(crate) released: Vec<Name>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) has_requests: bool,
    watch: Option<Box<dyn Any + Send>>,
}

impl AssetLookup for AssetCache {
    fn lookup(&self, name: Name) -> Option<&AssetData> {
        self.running.announced.get(&name).map(|announced| &announced.latest)
    }
}

impl AssetCache {
    /// An empty cache with no loaders.
    pub fn new(source: impl Source) -> Self {
        Self {
            store: Store::new(Arc::new(source)),
            running: Client::default(),
            staged: Vec::new(),
            is_parked: false,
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

    /// Where `explain` gives a reason why no loader takes a file, that replaces
    /// [`AssetError::NoLoader`].
    pub fn explain_missing_loaders(
        &mut self,
        explain: fn(Name) -> Option<miette::Report>,
    ) -> &mut Self {
        self.store.loaders.explain = Some(explain);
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
        self.running.request(request, &mut self.store);
    }

    /// Repeats this owner's latest request, which tries again whatever failed.
    pub fn retry(&mut self, owner: Owner) {
        if let Some(session) = self.running.sessions.iter().find(|it| it.owner == owner) {
            let (transition, wanted) = (session.transition, session.wanted.clone());
            self.request(AssetRequest::Require { owner, transition, wanted });
        }
    }

    /// Notes that the game has taken a version in, unless it has refused it.
    pub fn confirm(&mut self, name: Name, data: &AssetData, is_refused: bool) {
        match self.running.announced.get_mut(&name) {
            Some(announced) if is_refused => announced.is_refused = announced.latest.is_same(data),
            Some(announced) => announced.in_use = Some(data.clone()),
            None => {}
        }
    }

    /// The version that the game was last [confirmed](Self::confirm) to have taken in.
    pub fn in_use(&self, name: Name) -> Option<&AssetData> {
        self.running.announced.get(&name)?.in_use.as_ref()
    }

    /// The assets whose latest versions load, and were refused by the game.
    pub fn refused(&self) -> impl Iterator<Item = Name> {
        self.running.announced.iter().filter(|(_, it)| it.is_refused).map(|(&name, _)| name)
    }

    /// Reads a file again, by path or alias, and reloads whatever depends on it.
    pub fn reload(&mut self, name: &str) -> Result<(), AssetError> {
        let file = path::fold(&self.running.catalogue.path_of(name)?);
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
        if !self.is_parked {
            self.has_requests |= !std::mem::take(&mut self.staged).is_empty();
        }
        self.work();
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
        self.work();
        while !self.is_idle() {
            self.store.wait();
            self.apply_requests();
        }
    }

    /// The same, except in a browser, which cannot wait.
    pub fn wait_if_possible(&mut self) {
        #[cfg(not(target_family = "wasm"))]
        self.wait_until_idle();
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

    /// Every name that has been announced and not released.
    pub fn loaded(&self) -> impl Iterator<Item = (Name, AssetData)> {
        self.running.announced.iter().map(|(&name, announced)| (name, announced.latest.clone()))
    }

    /// Whoever has an open session, in the order of their latest requests.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.running.sessions.iter().map(|session| session.owner)
    }

    /// The last good version of the asset at this path, even one that only another asset names.
    pub fn data(&self, path: Name) -> Option<&AssetData> {
        Some(&self.store.entries.get(&path)?.good.as_ref()?.data)
    }

    /// The name of every bundle, from code and from the manifests that have loaded.
    pub fn bundles(&self) -> impl Iterator<Item = Name> + use<> {
        self.running.catalogue.bundles().into_iter()
    }

    /// Does what can be done without waiting.
    pub(crate) fn work(&mut self) {
        self.apply_requests();
        self.store.work();
        self.apply_requests();
    }

    fn apply_requests(&mut self) {
        let mut changed = std::mem::take(&mut self.has_requests);
        for client in std::iter::once(&mut self.running).chain(self.staged.last_mut()) {
            changed |= client.resolve(&mut self.store);
        }
        if changed {
            self.store.has_news = true;
            self.sweep();
        }
    }

    /// Drops what no session reaches, and returns the rest with dependencies first.
    pub(crate) fn sweep(&mut self) -> Vec<(Name, Option<Name>)> {
        let held = std::iter::once(&self.running).chain(&self.staged).flat_map(Client::paths);
        let alive = self.store.reach(self.store.manifests.iter().copied().chain(held));
        let dropped = self.store.keep_only(&alive.iter().map(|(path, _)| *path).collect());
        let reported = dropped.into_iter().filter(|(_, entry)| entry.reported_version.is_some());
        self.released.extend(reported.map(|(path, _)| path));
        alive
    }
}
