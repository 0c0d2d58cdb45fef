use std::{
    any::Any,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use greenroom_abstractions::{
    Deliver, DeliverPaths, MAX_FILE_BYTES, OnChange, Source, SourceError,
};

use super::explain_absence;
use crate::path::{self, fold};

/// The files under a folder. Symbolic links in it are followed.
#[derive(Clone, Debug)]
pub struct FolderSource {
    root: PathBuf,
}

impl FolderSource {
    /// A source with this asset root, which need not exist until something is read.
    pub fn new(root: impl AsRef<Path>) -> Self {
        Self { root: Path::new(".").join(root) }
    }

    fn contents(&self, path: &str) -> Result<Arc<[u8]>, SourceError> {
        let unreadable = |reason: String| SourceError::Unreadable { path: path.to_owned(), reason };
        let failed = |error: io::Error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => explain_absence(
                path,
                &self.place(),
                self.neighbours(path).iter().map(String::as_str),
            ),
            _ => unreadable(error.to_string()),
        };
        let file = self.root.join(&*path::clean(path).map_err(|it| unreadable(it.to_string()))?);
        let metadata = fs::metadata(&file).map_err(failed)?;
        if !metadata.is_file() {
            return Err(unreadable("it is not a file".into()));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(SourceError::TooLarge { path: path.to_owned(), bytes: metadata.len() });
        }
        // Windows and macOS find a file in any letter case, and would hide the mistake.
        match self.misspelling(path) {
            Some(mistake) => Err(mistake),
            None => fs::read(&file).map(Arc::from).map_err(failed),
        }
    }

    /// The mistake, if only files in another letter case have this path from the root. The answer is
    /// the same on every file system.
    pub fn misspelling(&self, path: &str) -> Option<SourceError> {
        // Listing folders is slow, and is only needed for a mistake or a symbolic link.
        if self.real_name(&self.root.join(path)).is_some_and(|real| real == path) {
            return None;
        }
        let neighbours = self.neighbours(path);
        let alike = neighbours.iter().map(String::as_str).filter(|it| fold(it) == fold(path));
        let is_wrong = alike.clone().next().is_some() && alike.clone().all(|it| it != path);
        is_wrong.then(|| explain_absence(path, &self.place(), alike))
    }

    fn real_name(&self, file: &Path) -> Option<String> {
        relative(&self.root.canonicalize().ok()?, &file.canonicalize().ok()?)
    }

    /// What is in every folder that the folder of `path` could mean.
    fn neighbours(&self, path: &str) -> Vec<String> {
        let list = |folder: String| {
            let entries = fs::read_dir(self.root.join(&folder)).into_iter().flatten().flatten();
            entries.filter_map(move |entry| Some([&folder, entry.file_name().to_str()?].concat()))
        };
        let mut found: Vec<_> = list(String::new()).collect();
        for (end, _) in path.match_indices('/') {
            let wanted = fold(&path[..end]);
            let folders = found.into_iter().filter(|folder| fold(folder) == wanted);
            found = folders.flat_map(|folder| list(folder + "/")).collect();
        }
        found.sort();
        found
    }

    fn place(&self) -> String {
        format!("`{}`", std::path::absolute(&self.root).as_ref().unwrap_or(&self.root).display())
    }
}

impl Source for FolderSource {
    fn read(&self, path: &str, deliver: Deliver) {
        deliver(self.contents(path));
    }

    fn list(&self, folder: &str, deliver: DeliverPaths) {
        deliver(Ok(self.neighbours(folder)));
    }

    fn watch(&self, changed: OnChange) -> Result<Box<dyn Any + Send>, SourceError> {
        let refusal = |reason| SourceError::Unwatchable { place: self.place(), reason };
        cfg_select! {
            feature = "watch" => match watch(&self.root, changed) {
                Ok(watcher) => Ok(Box::new(watcher)),
                Err(error) => Err(refusal(error.to_string())),
            },
            _ => {
                drop(changed);
                Err(refusal("greenroom-assets was built without its `watch` feature".into()))
            }
        }
    }
}

/// The path from `root` to `file`, as the cache spells it.
fn relative(root: &Path, file: &Path) -> Option<String> {
    let parts = file.strip_prefix(root).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

#[cfg(feature = "watch")]
fn watch(
    root: &Path,
    changed: OnChange,
) -> Result<greenroom_watch::Watcher, greenroom_watch::Error> {
    let root = root.canonicalize()?;
    let base = root.clone();
    let report = move |path: &Path| relative(&base, path).iter().for_each(|path| changed(path));
    let watcher = greenroom_watch::Watcher::new(greenroom_watch::QUIET, report)?;
    watcher.add(&root).map(|()| watcher)
}
