//! Saves on the disk.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

pub(crate) fn folder(name: &str) -> Option<PathBuf> {
    let named = std::env::var_os("GREENROOM_SAVES").filter(|folder| !folder.is_empty());
    named.map(Into::into).or_else(|| Some(dirs::data_dir()?.join(name)))
}

pub(crate) fn read(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    if file.metadata()?.len() > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| Some(bytes))
}

/// Writes a file durably, and first moves the old one to where `backup` says, if anywhere.
pub(crate) fn replace(
    path: &Path,
    bytes: &[u8],
    backup: impl FnOnce() -> Option<PathBuf>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Two copies of a game may share the folder. The lock ends with the process.
    let lock = File::create(folder.join(".lock"))?;
    lock.lock()?;

    let draft = path.with_extension("draft");
    let written =
        File::create(&draft).and_then(|mut file| file.write_all(bytes).and(file.sync_all()));
    written.inspect_err(|_| _ = fs::remove_file(&draft))?;
    if let Some(backup) = backup().filter(|_| path.exists()) {
        fs::rename(path, backup)?;
    }
    fs::rename(draft, path)?;
    // The renames are durable once the folder is. Windows cannot open one for this.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

#[cfg(feature = "devtools")]
pub(crate) fn list(folder: &Path) -> impl Iterator<Item = String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.filter_map(|file| file.file_name().into_string().ok())
}
