//! Saves in the browser's local storage, under their paths.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use wasm_bindgen::JsValue;

use super::page;

/// Local storage has none. A page writes a save without yielding, which is the nearest to one.
pub(crate) struct Lock;

pub(crate) fn named_folder() -> Option<PathBuf> {
    None
}

pub(crate) fn data_folder() -> Option<PathBuf> {
    Some("greenroom".into())
}

/// A browser's own limit is far below the one that is asked for.
pub(crate) fn read(path: &Path, _limit: u64) -> io::Result<Option<Vec<u8>>> {
    page::read(&path.to_string_lossy()).map_err(refusal)
}

pub(crate) fn modified(_: &Path) -> Option<Duration> {
    None
}

pub(crate) fn lock(_: &Path) -> io::Result<Lock> {
    Ok(Lock)
}

/// Each write is whole or nothing, so the new save goes first.
pub(crate) fn replace(path: &Path, bytes: &[u8], backup: Option<&Path>) -> io::Result<()> {
    let key = path.to_string_lossy();
    let old = page::read(&key).map_err(refusal)?.zip(backup);
    page::write(&key, bytes).map_err(refusal)?;
    if let Some(Err(error)) = old.map(|(old, backup)| page::write(&backup.to_string_lossy(), &old))
    {
        log::warn!("the save before this one is not kept, because {}", refusal(error));
    }
    Ok(())
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    page::remove(&path.to_string_lossy()).map_err(refusal)
}

pub(crate) fn list(folder: &Path) -> impl Iterator<Item = String> {
    let keys = page::keys().unwrap_or_default().into_iter();
    keys.filter_map(move |key| Some(Path::new(&key).strip_prefix(folder).ok()?.to_str()?.into()))
}

fn refusal(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.as_string().unwrap_or_default())
}
