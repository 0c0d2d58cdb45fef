use std::{any::Any, sync::Arc};

use miette::Diagnostic;
use thiserror::Error;

/// The largest file that is loaded as an asset.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Where the bytes of assets come from: a folder, memory, an archive, a server.
pub trait Source: Send + Sync + 'static {
    /// Reads a file and hands it to `deliver`, at once or later and from any thread.
    ///
    /// The path starts at the asset root, has `/` between its parts, and has no `.` or `..`.
    /// On the desktop this is called off the main thread and may block. On the web it must not.
    fn read(&self, path: &str, deliver: Deliver);

    /// Hands `deliver` the paths of the files in a folder, as [`read`](Self::read) hands over a file.
    ///
    /// The folder is empty for the asset root, and otherwise ends with `/`. Paths that are not in it
    /// are ignored, so a source with an index can answer with all of that. Without this, loaders
    /// miss the files that nothing names, such as a Tiled project.
    fn list(&self, _folder: &str, deliver: DeliverPaths) {
        deliver(Ok(Vec::new()));
    }

    /// Calls `changed` with the path of each file or folder that has been saved, moved or removed,
    /// until the returned guard is dropped. The empty path means that anything may have changed.
    fn watch(&self, _changed: OnChange) -> Result<Box<dyn Any + Send>, SourceError> {
        Ok(Box::new(()))
    }
}

/// Takes the answer to a [`Source::read`]. To drop it uncalled is to fail the read.
pub type Deliver = Box<dyn FnOnce(Result<Arc<[u8]>, SourceError>) + Send>;

/// Takes the answer to a [`Source::list`]. To drop it uncalled is to fail the listing.
pub type DeliverPaths = Box<dyn FnOnce(Result<Vec<String>, SourceError>) + Send>;

/// The callback of [`Source::watch`], which is given each path that changes.
pub type OnChange = Box<dyn Fn(&str) + Send + Sync>;

impl<S: Source + ?Sized> Source for Box<S> {
    fn read(&self, path: &str, deliver: Deliver) {
        S::read(self, path, deliver);
    }

    fn list(&self, folder: &str, deliver: DeliverPaths) {
        S::list(self, folder, deliver);
    }

    fn watch(&self, changed: OnChange) -> Result<Box<dyn Any + Send>, SourceError> {
        S::watch(self, changed)
    }
}

/// Why a [`Source`] has no bytes to give.
#[derive(Clone, Debug, PartialEq, Eq, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum SourceError {
    /// There is no such file. `place` says where the source looked.
    #[error("there is no `{path}` in {place}")]
    #[diagnostic(
        code(greenroom::assets::not_found),
        help("{}", nearest.as_ref().map_or(
            "check the name, and which folder is the asset root".to_owned(),
            |nearest| format!("did you mean `{nearest}`?"),
        ))
    )]
    NotFound { path: String, place: String, nearest: Option<String> },
    /// One file has this name but for its letter case. Unless it requires exact names, the
    /// cache loads that file, and warns.
    #[error("`{path}` is really called `{real}`")]
    #[diagnostic(
        code(greenroom::assets::wrong_case),
        help("a web server needs the file's own letter case, and its encoding of accents")
    )]
    WrongCase { path: String, real: String },
    /// Several files have this name but for their letter case.
    #[error("`{path}` could mean `{}`", candidates.join("` or `"))]
    #[diagnostic(code(greenroom::assets::ambiguous), help("write the name as the file has it"))]
    Ambiguous { path: String, candidates: Vec<String> },
    /// The file is larger than [`MAX_FILE_BYTES`].
    #[error("`{path}` has {bytes} bytes, and the limit is {} MiB", MAX_FILE_BYTES >> 20)]
    #[diagnostic(code(greenroom::assets::file_too_large), help("split it into smaller files"))]
    TooLarge { path: String, bytes: u64 },
    /// The file may be there, but reading it failed.
    #[error("cannot read `{path}`: {reason}")]
    #[diagnostic(code(greenroom::assets::unreadable), help("put that right, and load it again"))]
    Unreadable { path: String, reason: String },
    /// Changes cannot be followed.
    #[error("cannot watch {place} for changes: {reason}")]
    #[diagnostic(code(greenroom::assets::unwatchable), help("assets load, but will not reload"))]
    Unwatchable { place: String, reason: String },
}
