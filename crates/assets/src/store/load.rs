//! A load, from its start to its end.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use greenroom_abstractions::{AssetData, SharedError};
use greenroom_media::Name;
use miette::Report;

use super::{
    Message, Store, Version,
    attempt::{Attempt, Trace},
    files::Files,
};
use crate::{AssetError, error::MAX_DEPTH, path};

/// A load under way. Dropping it cancels it.
pub(super) struct Load {
    serial: u64,
    pub(super) files: Arc<Files>,
    /// The assets that its loader has asked for so far.
    pub(super) asked: BTreeSet<Name>,
    /// Those of them that were last seen loading.
    awaited: BTreeSet<Name>,
    loader_is_running: bool,
}

impl Drop for Load {
    fn drop(&mut self) {
        self.files.cancel();
    }
}

impl Store {
    /// Loads the asset unless it is known.
    pub(crate) fn ensure(&mut self, path: Name) {
        if !self.entries.contains_key(&path) {
            self.start(path);
        }
    }

    /// Loads the asset afresh. Its last good version stays until there is a better one.
    pub(crate) fn start(&mut self, path: Name) {
        self.serial += 1;
        // The load that this one replaces may have been all that kept other assets alive.
        self.has_news = true;
        self.entries.entry(path).or_default();
        let load = Load {
            serial: self.serial,
            files: Files::new(path, self.source.clone(), self.outbox.clone()),
            asked: BTreeSet::new(),
            awaited: BTreeSet::new(),
            loader_is_running: false,
        };
        self.loads.insert(path, load);
        self.resume(path);
    }

    /// Calls the loader, if all that it has asked for is there.
    pub(super) fn resume(&mut self, path: Name) {
        let Some(load) = self.loads.get(&path) else { return };
        if load.loader_is_running || !load.awaited.is_empty() || !load.files.have_arrived() {
            return;
        }
        let (mut awaited, mut assets) = (BTreeSet::new(), HashMap::new());
        for &asset in &load.asked {
            match self.as_dependency(asset) {
                Some(outcome) => _ = assets.insert(asset, outcome),
                None => _ = awaited.insert(asset),
            }
        }
        let Some(load) = self.loads.get_mut(&path) else { return };
        load.loader_is_running = awaited.is_empty();
        load.awaited = awaited;
        if load.loader_is_running {
            let attempt = Attempt {
                path,
                parse_manifest: self.parse_manifest.filter(|_| self.manifests.contains(&path)),
                loaders: self.loaders.clone(),
                needs_exact_names: self.needs_exact_names,
                files: load.files.clone(),
                assets,
                trace: Trace::default(),
            };
            let (serial, outbox) = (load.serial, self.outbox.clone());
            self.workers.spawn(move || {
                let (result, trace) = attempt.run();
                _ = outbox.send(Message::Attempted { path, serial, result, trace });
            });
        }
    }

    /// What a loader gets for this asset. One that is reloading is waited for.
    fn as_dependency(&self, path: Name) -> Option<Result<AssetData, SharedError>> {
        let outcome = self.outcome(path).filter(|_| !self.is_loading(path))?;
        if self.entries.get(&path)?.height >= MAX_DEPTH {
            return Some(Err(SharedError::new(AssetError::TooDeep(path))));
        }
        Some(outcome.map(|version| version.data.clone()).map_err(SharedError::clone))
    }

    pub(super) fn attempted(
        &mut self,
        path: Name,
        serial: u64,
        result: Option<Result<AssetData, Report>>,
        trace: Trace,
    ) {
        let Some(load) = self.loads.get_mut(&path).filter(|load| load.serial == serial) else {
            return;
        };
        load.loader_is_running = false;
        if let Some(result) = result {
            return self.finish(path, result, trace);
        }
        load.asked.extend(&trace.asked);
        for asset in trace.asked {
            self.ensure(asset);
            self.entries.entry(asset).or_default().dependents.insert(path);
        }
        match self.cycle_through(path) {
            Some(cycle) => self.break_cycle(cycle),
            None => self.resume(path),
        }
    }

    /// Fails every load in the cycle, so that it does not matter which of them closed it.
    fn break_cycle(&mut self, mut cycle: Vec<Name>) {
        for _ in 0..cycle.len().min(MAX_DEPTH) {
            let error = AssetError::FileCycle([&cycle[..], &cycle[..1]].concat());
            self.finish(cycle[0], Err(error.into()), Trace::default());
            cycle.rotate_left(1);
        }
    }

    fn finish(&mut self, path: Name, result: Result<AssetData, Report>, trace: Trace) {
        let heights = trace.asked.iter().filter_map(|asset| self.entries.get(asset));
        let height = heights.map(|entry| entry.height + 1).max().unwrap_or(0);
        let (Some(load), Some(entry)) = (self.loads.remove(&path), self.entries.get_mut(&path))
        else {
            return;
        };
        self.has_news = true;
        // Whoever holds it has a handle of the old kind.
        let result =
            result.and_then(|data| match entry.good.as_ref().map(|good| good.data.kind()) {
                Some(was) if was != data.kind() => {
                    Err(AssetError::OtherKind { was, now: data.kind() }.into())
                }
                _ => Ok(data),
            });
        let succeeded = result.is_ok();
        entry.asked = load.asked.clone();
        entry.files = load.files.paths().iter().map(|file| path::fold(file)).collect();
        entry.height = height;
        entry.unreported_warnings = trace.warnings;
        entry.unreported_error = !succeeded;
        match result {
            Ok(data) => {
                let (number, borrowed, uses) = (load.serial, trace.borrowed, trace.asked);
                (entry.good, entry.error) = (Some(Version { data, number, borrowed, uses }), None);
            }
            Err(report) => {
                let report = report.wrap_err(format!("cannot load `{path}`"));
                entry.error = Some(SharedError::new(report));
            }
        }
        for dependent in entry.dependents.clone() {
            let waiting = self.loads.get_mut(&dependent).filter(|load| !load.loader_is_running);
            if let Some(load) = waiting {
                load.awaited.remove(&path);
                self.resume(dependent);
            } else if succeeded && self.asked_by(dependent).is_some_and(|all| all.contains(&path)) {
                self.start(dependent);
            }
        }
    }
}
