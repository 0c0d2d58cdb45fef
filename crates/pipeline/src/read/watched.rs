use std::{
    cell::OnceCell,
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use greenroom_watch::{Error, QUIET, Watcher};
use parking_lot::Mutex;

use super::{Disk, Files};

/// The disk, where a file's stamp is the number of its saves since it was first asked for.
#[derive(Default)]
pub(crate) struct WatchedDisk {
    saves: Arc<Mutex<HashMap<PathBuf, u64>>>,
    /// Started with the first file, since most games have none.
    watcher: OnceCell<Result<Watcher, Error>>,
}

impl WatchedDisk {
    fn watch(&self, path: &Path) -> Result<(), String> {
        let saves = self.saves.clone();
        let count =
            move |path: &Path| saves.lock().get_mut(path).into_iter().for_each(|it| *it += 1);
        let watcher = self.watcher.get_or_init(|| Watcher::new(QUIET, count));
        watcher.as_ref().map_err(Error::to_string)?.add(path).map_err(|error| error.to_string())
    }
}

impl Files for WatchedDisk {
    fn read(&self, path: &Path) -> io::Result<String> {
        Disk.read(path)
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        if let Some(&saves) = self.saves.lock().get(path) {
            return Some(saves);
        }
        self.saves.lock().insert(path.into(), 0);
        if let Err(error) = self.watch(path) {
            log::warn!("`{}` will not be reloaded: {error}", path.display());
        }
        Some(0)
    }
}
