//! Snapshots that are kept. A slot is `slot-NAME.save`, and the save before it `slot-NAME.previous`.
//! One that this build cannot use makes way as `slot-NAME.refused`.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
};

use greenroom_state::{Snapshot, StateError};
use miette::Diagnostic;
use thiserror::Error;

use crate::platform::storage;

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
        help("the last save is unharmed; check that there is room for another")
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
    /// The slots whose saves are whole, and did not fit the game.
    refused: HashSet<String>,
}

impl Saves {
    pub(crate) fn new(folder: Option<PathBuf>, game_id: &str) -> Self {
        let id: String =
            game_id.chars().map(|c| if is_plain(c) { c } else { '_' }).take(64).collect();
        let folder = folder.or_else(|| storage::folder(&format!("{} saves", id.trim_start())));
        Self { folder, refused: HashSet::new() }
    }

    /// Keeps later saves from pushing out this slot's, which another build may be able to load.
    pub(crate) fn protect(&mut self, slot: &str) {
        self.refused.insert(slot.to_owned());
    }

    /// Whenever the process dies, the slot has either the new save or the last good one.
    pub(crate) fn write(&mut self, slot: &str, snapshot: &Snapshot) -> Result<(), SaveError> {
        let path = self.path(slot)?;
        if snapshot.as_bytes().len() as u64 > MAX_SIZE {
            return Err(SaveError::TooLarge);
        }
        let backup = || match read_file(&path) {
            // A damaged save must not push out the good one before it.
            Err(error) if error.is_damage() => None,
            Ok(_) if !self.refused.contains(slot) => Some(path.with_extension("previous")),
            _ => {
                let aside = path.with_extension("refused");
                log::warn!("keeping the save that could not be loaded as `{}`", aside.display());
                Some(aside)
            }
        };
        storage::replace(&path, snapshot.as_bytes(), backup)
            .map_err(|cause| SaveError::Write(path, cause))?;
        self.refused.remove(slot);
        Ok(())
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
        let files = self.folder.iter().flat_map(|folder| storage::list(folder));
        let slot =
            |file: String| Some(file.strip_prefix("slot-")?.strip_suffix(".save")?.to_owned());
        let mut slots: Vec<_> = files.filter_map(slot).collect();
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

fn read_file(path: &Path) -> Result<Option<Snapshot>, SaveError> {
    let bytes = storage::read(path, MAX_SIZE).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => SaveError::TooLarge,
        _ => SaveError::Read(path.into(), cause),
    })?;
    bytes
        .map(Snapshot::from_bytes)
        .transpose()
        .map_err(|cause| SaveError::Contents(path.into(), cause))
}
