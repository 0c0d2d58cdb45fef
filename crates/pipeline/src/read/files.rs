use std::{fs, io, path::Path};

use crate::MAX_FILE_SIZE;

/// Where module files and their shaders are read from. By default that is the disk.
pub trait Files {
    /// A file's text.
    fn read(&self, path: &Path) -> io::Result<String>;

    /// Anything that changes when a save of the file is complete. It is asked for in every frame.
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

    fn stamp(&self, _: &Path) -> Option<u64> {
        None
    }
}

pub(super) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_SIZE {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_SIZE >> 20)));
    }
    Ok(())
}
