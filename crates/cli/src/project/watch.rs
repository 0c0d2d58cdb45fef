use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::Duration,
};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher, event::ModifyKind};
use parking_lot::Mutex;

use super::{Inputs, Project, ProjectError};

/// An editor saves in several steps, so a build waits until the files have rested this long.
const REST: Duration = Duration::from_millis(20);

/// Edits to the game's code. Those made during a build wait here for the next one.
pub(crate) struct Edits {
    sender: Sender<PathBuf>,
    changes: Receiver<PathBuf>,
    code: Arc<Mutex<Code>>,
    watcher: RecommendedWatcher,
}

/// What builds are made from, by real paths, as a watcher names them.
#[derive(Default)]
struct Code {
    /// Source folders and manifests, and all that any build has read.
    paths: BTreeSet<PathBuf>,
    /// The folders that builds write to.
    outputs: [PathBuf; 2],
    /// The folders that have a watch, each with whether that covers all below it.
    watched: BTreeSet<(PathBuf, bool)>,
}

impl Edits {
    pub(crate) fn watch(project: &Project) -> Result<Self, ProjectError> {
        let ((sender, changes), code) = (mpsc::channel(), Arc::<Mutex<Code>>::default());
        let watcher = notify::recommended_watcher({
            let (sender, code) = (sender.clone(), code.clone());
            move |event: notify::Result<Event>| {
                let Ok(Event { kind, paths, .. }) = event else { return };
                let edited = paths.into_iter().filter(|path| code.lock().is_edited(kind, path));
                edited.for_each(|path| _ = sender.send(path));
            }
        })?;
        let mut edits = Self { sender, changes, code, watcher };
        edits.add_project(project)?;
        Ok(edits)
    }

    /// Also watches the project as it is now.
    pub(crate) fn add_project(&mut self, project: &Project) -> Result<(), ProjectError> {
        let mut code = self.code.lock();
        code.paths.extend(project.manifests.iter().chain(&project.sources).map(|it| real(it)));
        code.outputs = [&project.target, &project.build_folder].map(|it| real(it));
        drop(code);
        Ok(self.add_watches()?)
    }

    /// Also watches what a build has read.
    pub(crate) fn add_inputs(&mut self, inputs: &Inputs) {
        let paths = inputs.paths.iter().map(|path| real(path));
        let new: Vec<_> = paths.filter(|path| !self.code.lock().has(path)).collect();
        self.code.lock().paths.extend(new.iter().cloned());
        if let Err(error) = self.add_watches() {
            log::warn!("some edits will go unnoticed: {error}");
        }
        for path in new {
            if path.metadata().and_then(|it| it.modified()).ok() > inputs.began {
                _ = self.sender.send(path);
            }
        }
    }

    /// The files that have changed, or none if none did within `patience`.
    pub(crate) fn wait(&self, patience: Duration) -> BTreeSet<PathBuf> {
        let first = self.changes.recv_timeout(patience).ok();
        std::iter::successors(first, |_| self.changes.recv_timeout(REST).ok()).collect()
    }

    fn add_watches(&mut self) -> notify::Result<()> {
        // The watcher's thread takes the lock too, and `watch` waits for that thread.
        let paths = self.code.lock().paths.clone();
        for path in &paths {
            // A watch on a file itself would end when an editor saves it by renaming.
            let Some(folder) = path.ancestors().find(|it| it.is_dir()) else { continue };
            let is_whole = folder == path;
            if self.code.lock().takes_watch(folder, is_whole) {
                let mode =
                    if is_whole { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
                self.watcher.watch(folder, mode)?;
            }
        }
        Ok(())
    }
}

impl Code {
    fn has(&self, path: &Path) -> bool {
        let is_inside = || path.ancestors().any(|folder| self.paths.contains(folder));
        let is_output = || self.outputs.iter().any(|folder| path.starts_with(folder));
        self.paths.contains(path) || (is_inside() && !is_output() && !is_editors_own(path))
    }

    /// Takes note of an event, and says whether it calls for a build.
    fn is_edited(&mut self, kind: EventKind, path: &Path) -> bool {
        use EventKind::{Create, Modify, Remove};
        if !matches!(kind, Create(_) | Remove(_) | Modify(ModifyKind::Name(_))) {
            return !kind.is_access() && self.has(path);
        }
        // A folder that goes takes its watches with it, and one that comes may hold a missing file.
        self.watched.retain(|(folder, _)| !folder.starts_with(path));
        self.has(path) || self.paths.iter().any(|wanted| wanted.starts_with(path))
    }

    /// Notes a watch, unless it would add nothing.
    fn takes_watch(&mut self, folder: &Path, is_whole: bool) -> bool {
        let is_covered = folder.ancestors().any(|it| self.watched.contains(&(it.into(), true)));
        !is_covered && self.watched.insert((folder.into(), is_whole))
    }
}

/// The path without `..` and links, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let resolve = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(start.canonicalize().ok()?.iter().chain(rest).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.into())
}

fn is_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
