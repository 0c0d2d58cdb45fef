use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use greenroom_watch::{Watcher, real_path};

use super::{Inputs, Project, ProjectError};

/// One edit may span several files, so a build waits until all of them have rested this long.
const REST: Duration = Duration::from_millis(20);

/// Edits to the game's code. Those made during a build wait here for the next one.
pub(crate) struct Edits {
    sender: Sender<PathBuf>,
    changes: Receiver<PathBuf>,
    watcher: Watcher,
    /// The real paths of the source folders and manifests, and of all that any build has read.
    paths: BTreeSet<PathBuf>,
    /// The folders that builds write to.
    outputs: [PathBuf; 2],
}

impl Edits {
    pub(crate) fn watch(project: &Project) -> Result<Self, ProjectError> {
        let (sender, changes) = mpsc::channel();
        let watcher = Watcher::new(Duration::ZERO, {
            let sender = sender.clone();
            move |path| _ = sender.send(path.to_owned())
        })?;
        let (paths, outputs) = Default::default();
        let mut edits = Self { sender, changes, watcher, paths, outputs };
        edits.add_project(project)?;
        Ok(edits)
    }

    /// Also watches the project as it is now.
    pub(crate) fn add_project(&mut self, project: &Project) -> Result<(), ProjectError> {
        self.outputs = [&project.target, &project.build_folder].map(|it| real_path(it));
        let mut paths = project.manifests.iter().chain(&project.sources);
        Ok(paths.try_for_each(|path| self.add(&real_path(path)))?)
    }

    /// Also watches what a build has read.
    pub(crate) fn add_inputs(&mut self, inputs: &Inputs) {
        let paths = inputs.paths.iter().map(|path| real_path(path));
        for path in Vec::from_iter(paths.filter(|path| !self.is_code(path))) {
            self.add(&path)
                .unwrap_or_else(|error| log::warn!("some edits will go unnoticed: {error}"));
            if path.metadata().and_then(|it| it.modified()).ok() > inputs.began {
                _ = self.sender.send(path);
            }
        }
    }

    /// The files that have changed, or none if none did within `patience`.
    pub(crate) fn wait(&self, patience: Duration) -> BTreeSet<PathBuf> {
        std::iter::successors(self.next(patience), |_| self.next(REST)).collect()
    }

    fn next(&self, patience: Duration) -> Option<PathBuf> {
        let began = Instant::now();
        let receive = || self.changes.recv_timeout(patience.saturating_sub(began.elapsed())).ok();
        std::iter::from_fn(receive).find(|path| self.is_code(path))
    }

    fn add(&mut self, path: &Path) -> Result<(), greenroom_watch::Error> {
        self.paths.insert(path.into());
        self.watcher.add(path)
    }

    fn is_code(&self, path: &Path) -> bool {
        let is_inside = || path.ancestors().any(|folder| self.paths.contains(folder));
        let is_output = || self.outputs.iter().any(|folder| path.starts_with(folder));
        self.paths.contains(path) || (is_inside() && !is_output() && !is_editors_own(path))
    }
}

fn is_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
