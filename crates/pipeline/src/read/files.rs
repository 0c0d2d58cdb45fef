use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::Path,
};

use crate::MAX_FILE_SIZE;

/// Where module files and their shaders are read from. By default that is the disk.
pub trait Files {
    /// A file's text.
    fn read(&self, path: &Path) -> io::Result<String>;

    /// A number that changes when the file does, or `None` while there is no such file.
    fn stamp(&self, path: &Path) -> Option<u64>;
}

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        check_size(metadata.len())?;
        fs::read_to_string(path)
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        let file = fs::metadata(path).ok()?;
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Some(hasher.hash_one((file.modified().ok()?, file.len())))
    }
}

pub(super) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_SIZE {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_SIZE >> 20)));
    }
    Ok(())
}
