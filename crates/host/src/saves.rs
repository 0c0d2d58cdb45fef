//! Snapshots on the disk. A slot is `slot-NAME.save`, and the save before it `slot-NAME.previous`.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use greenroom_state::{Snapshot, StateError};
use miette::Diagnostic;
use thiserror::Error;

/// The largest save, in bytes.
const MAX_SIZE: u64 = 1 << 30;

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum SaveError {
    #[error("`{}` cannot name a save", .0.escape_debug())]
    #[diagnostic(
        code(greenroom::save::slot),
        help("use 1 to 64 letters, digits, spaces, `-` and `_`")
    )]
    Slot(String),
    #[error("this system has no data folder for saves")]
    #[diagnostic(
        code(greenroom::save::no_folder),
        help("name one in the environment variable GREENROOM_SAVES")
    )]
    NoFolder,
    #[error("a save cannot be larger than {} MiB", MAX_SIZE >> 20)]
    #[diagnostic(code(greenroom::save::size))]
    TooLarge,
    #[error("cannot write `{}`", .0.display())]
    #[diagnostic(
        code(greenroom::save::write),
        help("the last save is unharmed; check that the disk has room")
    )]
    Write(PathBuf, #[source] io::Error),
    #[error("cannot read `{}`", .0.display())]
    #[diagnostic(code(greenroom::save::read))]
    Read(PathBuf, #[source] io::Error),
    #[error("cannot use `{}`", .0.display())]
    #[diagnostic(code(greenroom::save::contents))]
    Contents(
        PathBuf,
        #[source]
        #[diagnostic_source]
        StateError,
    ),
}

impl SaveError {
    /// A file from a newer version is not damaged, and must be neither passed over nor thrown away.
    fn is_damage(&self) -> bool {
        matches!(self, Self::Contents(_, cause) if !matches!(cause, StateError::NewerFormat { .. }))
    }
}

pub(crate) struct Found {
    pub(crate) snapshot: Snapshot,
    /// What is wrong with the latest save, if this is the one before.
    pub(crate) damage: Option<SaveError>,
}

pub(crate) struct Saves {
    folder: Option<PathBuf>,
}

impl Saves {
    pub(crate) fn new(folder: Option<PathBuf>, game_id: &str) -> Self {
        let named = || std::env::var_os("GREENROOM_SAVES").filter(|folder| !folder.is_empty());
        let id: String =
            game_id.chars().map(|c| if is_plain(c) { c } else { '_' }).take(64).collect();
        let platform = || Some(dirs::data_dir()?.join(format!("{} saves", id.trim_start())));
        Self { folder: folder.or_else(|| named().map(Into::into)).or_else(platform) }
    }

    /// Whenever the process dies, the slot has either the new save or the last good one.
    pub(crate) fn write(&self, slot: &str, snapshot: &Snapshot) -> Result<(), SaveError> {
        let path = self.path(slot)?;
        if snapshot.as_bytes().len() as u64 > MAX_SIZE {
            return Err(SaveError::TooLarge);
        }
        replace(&path, snapshot.as_bytes()).map_err(|cause| SaveError::Write(path, cause))
    }

    pub(crate) fn read(&self, slot: &str) -> Result<Option<Found>, SaveError> {
        let path = self.path(slot)?;
        let previous = || read_file(&path.with_extension("previous"));
        match read_file(&path) {
            Ok(Some(snapshot)) => Ok(Some(Found { snapshot, damage: None })),
            // The process died between the two renames.
            Ok(None) => Ok(previous()?.map(|snapshot| Found { snapshot, damage: None })),
            Err(damage) if damage.is_damage() => match previous() {
                Ok(Some(snapshot)) => Ok(Some(Found { snapshot, damage: Some(damage) })),
                _ => Err(damage),
            },
            Err(error) => Err(error),
        }
    }

    /// The slots that have been saved to, by name.
    #[cfg(feature = "devtools")]
    pub(crate) fn slots(&self) -> Vec<String> {
        let files = self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let slot =
            |file: String| Some(file.strip_prefix("slot-")?.strip_suffix(".save")?.to_owned());
        let mut slots: Vec<_> =
            files.filter_map(|file| slot(file.file_name().into_string().ok()?)).collect();
        slots.sort();
        slots
    }

    fn path(&self, slot: &str) -> Result<PathBuf, SaveError> {
        if !(1..=64).contains(&slot.chars().count()) || !slot.chars().all(is_plain) {
            return Err(SaveError::Slot(slot.to_owned()));
        }
        // The prefix keeps a slot called `con` from being a device on Windows.
        Ok(self.folder.as_ref().ok_or(SaveError::NoFolder)?.join(format!("slot-{slot}.save")))
    }
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || [' ', '-', '_'].contains(&c)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Two copies of a game may share the folder. The lock ends with the process.
    let lock = File::create(folder.join(".lock"))?;
    lock.lock()?;

    let draft = path.with_extension("draft");
    let written =
        File::create(&draft).and_then(|mut file| file.write_all(bytes).and(file.sync_all()));
    written.inspect_err(|_| _ = fs::remove_file(&draft))?;
    // A damaged save must not push out the good one before it.
    if path.exists() && !read_file(path).is_err_and(|error| error.is_damage()) {
        fs::rename(path, path.with_extension("previous"))?;
    }
    fs::rename(draft, path)?;
    // The renames are durable once the folder is. Windows cannot open one for this.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

fn read_file(path: &Path) -> Result<Option<Snapshot>, SaveError> {
    let cannot_read = |cause| SaveError::Read(path.into(), cause);
    let mut file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened.map_err(cannot_read)?,
    };
    if file.metadata().map_err(cannot_read)?.len() > MAX_SIZE {
        return Err(SaveError::TooLarge);
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(cannot_read)?;
    Snapshot::from_bytes(bytes).map(Some).map_err(|cause| SaveError::Contents(path.into(), cause))
}
