//! A file that was named on the command line, as an asset under a root.

use std::{
    io,
    path::{Path, PathBuf},
};

use greenroom::{Owner, Result, Wanted, media::Name};
use greenroom_abstractions::{AssetRequest, AssetUpdate};
use greenroom_assets::AssetCache;
use miette::Diagnostic;
use thiserror::Error;

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum FileError {
    #[error("cannot open `{}`", .0.display())]
    #[diagnostic(
        code(greenroom::cli::open),
        help("check the path, which counts from the working folder")
    )]
    Open(PathBuf, #[source] io::Error),
    #[error("`{}` is not a file", .0.display())]
    #[diagnostic(code(greenroom::cli::not_a_file), help("name one file inside it"))]
    NotAFile(PathBuf),
    #[error("`{}` is not under the asset root `{}`", file.display(), root.display())]
    #[diagnostic(
        code(greenroom::cli::outside_root),
        help("give `--assets` a folder above the file, or leave it out")
    )]
    Outside { file: PathBuf, root: PathBuf },
    #[error("the name of `{}` is not Unicode", .0.display())]
    #[diagnostic(code(greenroom::cli::file_name), help("rename it"))]
    NotUnicode(PathBuf),
}

pub(crate) struct AssetFile {
    pub(crate) root: PathBuf,
    pub(crate) name: Name,
}

impl AssetFile {
    /// Without a root, the file's own folder is the root.
    pub(crate) fn new(file: &Path, root: Option<&Path>) -> Result<Self, FileError> {
        let cannot_open = |path: &Path| {
            let path = path.to_owned();
            move |cause| FileError::Open(path, cause)
        };
        let is_file = file.metadata().map_err(cannot_open(file))?.is_file();
        let file_name =
            file.file_name().filter(|_| is_file).ok_or_else(|| FileError::NotAFile(file.into()))?;
        // The file itself may be a link, which counts as being where it was found.
        let folder = Path::new(".")
            .join(file)
            .with_file_name(".")
            .canonicalize()
            .map_err(cannot_open(file))?;
        let root =
            root.map_or(Ok(folder.clone()), |root| root.canonicalize().map_err(cannot_open(root)))?;

        let outside = |_| FileError::Outside { file: file.into(), root: root.clone() };
        let path = folder.strip_prefix(&root).map_err(outside)?.join(file_name);
        let parts: Option<Vec<_>> = path.iter().map(|part| part.to_str()).collect();
        let name =
            Name::intern(&parts.ok_or_else(|| FileError::NotUnicode(file.into()))?.join("/"));
        Ok(Self { root, name })
    }
}

/// Loads things, and holds them for `owner`.
pub(crate) fn load(cache: &mut AssetCache, owner: Owner, wanted: Vec<Wanted>) -> Result {
    cache.request(AssetRequest::Require { owner, transition: None, wanted });
    cache.wait_until_idle();
    let mut updates = Vec::new();
    cache.poll(&mut updates, &mut Vec::new());
    updates.into_iter().try_for_each(|update| match update {
        AssetUpdate::Failed(_, error) => Err(error.into()),
        _ => Ok(()),
    })
}
