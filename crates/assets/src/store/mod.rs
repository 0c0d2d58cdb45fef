//! The assets by path, and the loads that make them. Sessions and bundles are unknown here.

mod attempt;
mod files;
mod graph;
mod load;
mod workers;

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::{
        Arc,
        mpsc::{Receiver, Sender, channel},
    },
    time::Duration,
};

use greenroom_abstractions::{AssetData, SharedError, Source, SourceError};
use greenroom_media::Name;
use miette::Report;
use web_time::Instant;

use self::{attempt::Trace, load::Load, workers::Workers};
use crate::{loaders::Loaders, manifest, notice::Warning, path};

/// Without threads, no more loaders are started in a frame once this much of it is gone.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

pub(crate) struct Store {
    pub(crate) entries: BTreeMap<Name, Entry>,
    pub(crate) loaders: Loaders,
    /// The paths that are read as manifests, in the order in which they were added.
    pub(crate) manifests: Vec<Name>,
    /// It comes with the first manifest, so that a game with none is built without it.
    pub(crate) parse_manifest: Option<manifest::Parse>,
    /// Whether a name in the wrong letter case fails, rather than warns.
    pub(crate) needs_exact_names: bool,
    /// Whether there is anything to report.
    pub(crate) has_news: bool,
    loads: HashMap<Name, Load>,
    source: Arc<dyn Source>,
    workers: Workers,
    inbox: Receiver<Message>,
    outbox: Sender<Message>,
    /// Counts loads, and so numbers the versions that they make.
    serial: u64,
}

/// What is known of one path. All but `good` describes the last load that came to an end.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) good: Option<Version>,
    pub(crate) error: Option<SharedError>,
    pub(crate) unreported_error: bool,
    pub(crate) unreported_warnings: Vec<Warning>,
    pub(crate) reported_version: Option<u64>,
    /// The assets that it asked for.
    asked: BTreeSet<Name>,
    /// The files that it read or looked for, folded.
    files: Vec<String>,
    /// The length of the longest chain of assets below it.
    height: usize,
    /// Every asset that has this one among its `asked`, and perhaps some that once had.
    dependents: BTreeSet<Name>,
}

/// The result of a load that succeeded.
pub(crate) struct Version {
    pub(crate) data: AssetData,
    pub(crate) number: u64,
    pub(crate) borrowed: bool,
    uses: BTreeSet<Name>,
}

enum Message {
    /// A loader returned.
    Attempted { path: Name, serial: u64, result: Option<Result<AssetData, Report>>, trace: Trace },
    /// A file for this asset came from the source.
    Arrived(Name),
    /// The source saw a file or folder change.
    Changed(String),
}

impl Store {
    pub(crate) fn new(source: Arc<dyn Source>) -> Self {
        let (outbox, inbox) = channel();
        Self {
            entries: BTreeMap::new(),
            loaders: Loaders::default(),
            manifests: Vec::new(),
            parse_manifest: None,
            needs_exact_names: false,
            has_news: false,
            loads: HashMap::new(),
            source,
            workers: Workers::default(),
            inbox,
            outbox,
            serial: 0,
        }
    }

    pub(crate) fn use_no_threads(&mut self) {
        self.workers.single_threaded = true;
    }

    pub(crate) fn watch(&self) -> Result<Box<dyn Any + Send>, SourceError> {
        let outbox = self.outbox.clone();
        self.source.watch(Box::new(move |path| _ = outbox.send(Message::Changed(path.into()))))
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.loads.is_empty()
    }

    pub(crate) fn is_loading(&self, path: Name) -> bool {
        self.loads.contains_key(&path)
    }

    /// The last good version or, if there has never been one, why not. `None` until that is known.
    pub(crate) fn outcome(&self, path: Name) -> Option<Result<&Version, &SharedError>> {
        let entry = self.entries.get(&path)?;
        let error = || entry.error.as_ref().filter(|_| !self.is_loading(path)).map(Err);
        entry.good.as_ref().map(Ok).or_else(error)
    }

    /// Does what can be done without waiting.
    pub(crate) fn work(&mut self) {
        let start = Instant::now();
        self.receive(None);
        while start.elapsed() < FRAME_BUDGET && self.workers.run_one() {
            self.receive(None);
        }
    }

    /// Waits until something has happened. There must be a load under way.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn wait(&mut self) {
        let first = if self.workers.run_one() { None } else { self.inbox.recv().ok() };
        self.receive(first);
    }

    fn receive(&mut self, mut first: Option<Message>) {
        let mut changed = HashSet::new();
        while let Some(message) = first.take().or_else(|| self.inbox.try_recv().ok()) {
            match message {
                Message::Attempted { path, serial, result, trace } => {
                    self.attempted(path, serial, result, trace);
                }
                Message::Arrived(path) => self.resume(path),
                Message::Changed(path) => {
                    let path = path::fold(&path);
                    changed.extend(path::pattern_of(&path).into_iter().chain([path]));
                }
            }
        }
        if !changed.is_empty() {
            self.reload_readers(&changed);
        }
    }
}
