//! Finding recordings, and replacing one.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::TestError;

/// The folder of a game's package in which `greenroom test` looks.
pub const RECORDINGS: &str = "tests/recordings";

/// The file at this path, or the `.jsonl` files in this folder and those below it, sorted by name.
/// Names that start with a dot, and links to folders, are passed over.
pub fn find_recordings(path: &Path) -> Result<Vec<PathBuf>, TestError> {
    if !path.metadata().map_err(|cause| TestError::Path(path.into(), cause))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let unreadable = |cause| TestError::Path(folder.clone(), cause);
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type().map_err(unreadable)?.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jsonl")) {
                files.push(path);
            }
        }
    }
    files.sort();
    if files.is_empty() { Err(TestError::NoRecordings(path.into())) } else { Ok(files) }
}

/// Replaces a file whole or not at all. A link to it stays one.
pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize()?;
    let draft = path.with_file_name(format!(".greenroom-{}.draft", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file
        .write_all(text.as_bytes())
        .and_then(|()| file.set_permissions(path.metadata()?.permissions()))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
