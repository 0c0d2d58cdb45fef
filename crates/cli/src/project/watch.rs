use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Project, ProjectError};

/// An editor saves in several steps, so a build waits until the files have rested this long.
const REST: Duration = Duration::from_millis(20);

/// Edits to the game's code. Those made during a build wait here for the next one.
pub(crate) struct Edits {
    changes: Receiver<PathBuf>,
    _watcher: RecommendedWatcher,
}

impl Edits {
    pub(crate) fn watch(project: &Project) -> Result<Self, ProjectError> {
        let (sender, changes) = mpsc::channel();
        let (manifests, sources, target) =
            (project.manifests.clone(), project.sources.clone(), project.target.clone());
        let is_code = move |path: &PathBuf| {
            let is_source =
                sources.iter().any(|folder| path.starts_with(folder)) && !path.starts_with(&target);
            manifests.contains(path) || (is_source && !is_editors_own(path))
        };
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let changes = event.into_iter().filter(|event| !event.kind.is_access());
            changes
                .flat_map(|event| event.paths)
                .filter(&is_code)
                .for_each(|path| _ = sender.send(path));
        })?;
        // A watch on the manifest itself would end when an editor saves it by renaming.
        for manifest in &project.manifests {
            watcher.watch(&manifest.with_file_name(""), RecursiveMode::NonRecursive)?;
        }
        for folder in &project.sources {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(Self { changes, _watcher: watcher })
    }

    /// The files that have changed, or none if none did within `patience`.
    pub(crate) fn wait(&self, patience: Duration) -> BTreeSet<PathBuf> {
        let first = self.changes.recv_timeout(patience).ok();
        std::iter::successors(first, |_| self.changes.recv_timeout(REST).ok()).collect()
    }
}

fn is_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
