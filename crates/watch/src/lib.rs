//! Reports each save of a file, however an editor makes it: in several writes, by a rename, or
//! through a link.
//!
//! ```no_run
//! use greenroom_watch::{QUIET, Watcher};
//!
//! let watcher = Watcher::new(QUIET, |path| println!("{} was saved", path.display()))?;
//! watcher.add("assets".as_ref())?;
//! # Ok::<(), greenroom_watch::Error>(())
//! ```

mod watches;

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{
        Arc, Weak,
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    time::{Duration, Instant},
};

use notify::Event;
pub use notify::{Error, Result};
use parking_lot::Mutex;
use watches::Watches;
pub use watches::real_path;

/// How long a file is left alone before its save counts as complete, for most tools.
pub const QUIET: Duration = Duration::from_millis(60);

/// Follows files and folders until it is dropped.
pub struct Watcher(Arc<Mutex<Watches>>);

impl Watcher {
    /// Calls `changed`, on a thread of its own, with each path that was written, moved or removed
    /// and has since been left alone for `quiet`.
    ///
    /// The path starts with one that was [added](Self::add). A folder means anything in it.
    pub fn new(quiet: Duration, changed: impl FnMut(&Path) + Send + 'static) -> Result<Self> {
        let (sender, events) = channel();
        let watches = Arc::new(Mutex::new(Watches::new(notify::recommended_watcher(sender)?)));
        let (thread, weak) = (std::thread::Builder::new(), Arc::downgrade(&watches));
        thread
            .name("greenroom-watch".into())
            .spawn(move || report_when_quiet(&events, &weak, quiet, changed))?;
        Ok(Self(watches))
    }

    /// Also follows a file, or a folder and all that is in it. It need not exist yet.
    pub fn add(&self, path: &Path) -> Result<()> {
        self.0.lock().add(path)
    }
}

fn report_when_quiet(
    events: &Receiver<Result<Event>>,
    watches: &Weak<Mutex<Watches>>,
    quiet: Duration,
    mut changed: impl FnMut(&Path),
) {
    let (mut last_touched, mut last_look) = (BTreeMap::new(), Instant::now());
    loop {
        let patience = if last_touched.is_empty() { Duration::MAX } else { quiet / 4 };
        match events.recv_timeout(patience) {
            Ok(Ok(event)) => {
                let Some(watches) = watches.upgrade() else { return };
                let touched = watches.lock().touched_by(&event);
                last_touched.extend(touched.into_iter().map(|path| (path, Instant::now())));
            }
            Ok(Err(error)) => log::warn!("an edit may have been missed: {error}"),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if last_look.elapsed() >= quiet / 4 {
            last_look = Instant::now();
            let saved = last_touched.extract_if(.., |_, touched| last_look - *touched >= quiet);
            saved.for_each(|(path, _)| changed(&path));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::PathBuf};

    use super::*;

    /// Follows `path`, and gives a function that waits for the next report.
    fn follow(path: &Path) -> impl Fn() -> PathBuf + use<> {
        let (sender, saves) = channel();
        let watcher = Watcher::new(QUIET, move |path| _ = sender.send(path.to_owned())).unwrap();
        watcher.add(path).unwrap();
        move || {
            let _alive = &watcher;
            saves.recv_timeout(Duration::from_secs(20)).expect("the save is reported")
        }
    }

    #[test]
    fn a_file_is_followed_from_before_its_folder_exists_and_through_saves_by_rename() {
        let root = tempfile::tempdir().unwrap();
        let [folder, file, draft] = ["a/b", "a/b/file", "a/b/draft"].map(|it| root.path().join(it));
        let next = follow(&file);
        for _ in 0..2 {
            fs::create_dir_all(&folder).unwrap();
            assert_eq!(next(), file);
            for _ in 0..2 {
                fs::write(&draft, "text").unwrap();
                fs::rename(&draft, &file).unwrap();
                assert_eq!(next(), file);
            }
            fs::remove_dir_all(root.path().join("a")).unwrap();
            assert_eq!(next(), file);
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_reported_by_its_own_name_when_it_or_its_target_is_saved() {
        let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (link, target) = (here.path().join("link"), there.path().join("target"));
        fs::write(&target, "one").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        let next = follow(&link);
        fs::write(&target, "two").unwrap();
        assert_eq!(next(), link);
        fs::remove_file(&link).unwrap();
        assert_eq!(next(), link);
    }
}
