//! Which folders the system must watch, and what its events mean for the paths that were added.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use notify::{
    Event, EventKind, RecommendedWatcher, RecursiveMode, Result, Watcher, event::ModifyKind,
};

pub(crate) struct Watches {
    system: RecommendedWatcher,
    /// Each added path as the system names it, and as it was given.
    added: BTreeSet<(PathBuf, PathBuf)>,
    /// The folders that have a watch, each with whether that covers all below it.
    folders: BTreeSet<(PathBuf, bool)>,
}

impl Watches {
    pub(crate) fn new(system: RecommendedWatcher) -> Self {
        Self { system, added: BTreeSet::new(), folders: BTreeSet::new() }
    }

    pub(crate) fn add(&mut self, path: &Path) -> Result<()> {
        let whole = std::path::absolute(path)?;
        // An editor may save the target of a link, or put a file in the link's place.
        let link = whole.parent().zip(whole.file_name()).filter(|_| !whole.is_dir());
        let link = link.map(|(folder, name)| real_path(folder).join(name));
        for real in link.into_iter().chain([real_path(&whole)]) {
            self.watch(&real)?;
            self.added.insert((real, path.into()));
        }
        Ok(())
    }

    /// The paths that an event may have changed. The watches follow folders that come and go.
    pub(crate) fn touched_by(&mut self, event: &Event) -> Vec<PathBuf> {
        use EventKind::{Access, Create, Modify, Remove};
        if event.need_rescan() {
            return self.added.iter().map(|(_, given)| given.clone()).collect();
        }
        let is_move = matches!(event.kind, Create(_) | Remove(_) | Modify(ModifyKind::Name(_)));
        let (mut touched, mut moved) = (Vec::new(), Vec::new());
        for path in &event.paths {
            match event.kind {
                Access(_) => continue,
                // A folder that goes takes its watches with it.
                _ if is_move => self.folders.retain(|(folder, _)| !folder.starts_with(path)),
                // Some systems say that a folder changed whenever one of its files does.
                _ if path.is_dir() => continue,
                _ => {}
            }
            for (real, given) in &self.added {
                if is_move && real.starts_with(path) {
                    moved.push(given.clone());
                } else if let Ok(rest) = path.strip_prefix(real) {
                    touched.push(given.iter().chain(rest).collect());
                }
            }
        }
        for path in &moved {
            self.add(path).unwrap_or_else(|error| log::warn!("some edits will be missed: {error}"));
        }
        [touched, moved].concat()
    }

    /// Watches a folder, since a watch on a file would end when an editor saves it by a rename.
    fn watch(&mut self, real: &Path) -> Result<()> {
        let Some(folder) = real.ancestors().find(|it| it.is_dir()) else { return Ok(()) };
        let watch = (folder.to_owned(), folder == real);
        let is_covered = folder.ancestors().any(|it| self.folders.contains(&(it.into(), true)));
        if is_covered || self.folders.contains(&watch) {
            return Ok(());
        }
        let mode = if watch.1 { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        let outcome = self.system.watch(folder, mode).map(|()| _ = self.folders.insert(watch));
        // A folder that came or went just now has sent no event, so the watch must move to it.
        let has_moved = real.ancestors().find(|it| it.is_dir()) != Some(folder);
        if has_moved { self.watch(real) } else { outcome }
    }
}

/// The path without `..` and links, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let resolve = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(start.canonicalize().ok()?.iter().chain(rest).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.into())
}
