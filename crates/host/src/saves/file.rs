//! One stored save: a snapshot, with one more section that says when it was saved.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use greenroom_state::{Schema, Snapshot, StateError};
use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use super::SaveError;
use crate::platform::storage;

/// The largest save, in bytes.
pub(super) const MAX_SIZE: u64 = 1 << 30;

const STAMP: Schema = Schema::new("saved", 1);

#[derive(Serialize, Deserialize)]
struct Stamp {
    /// Since 1970 began.
    at: Duration,
}

pub(super) fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub(super) fn stamp(snapshot: &mut Snapshot) -> Result<(), SaveError> {
    snapshot.write(STAMP.name(), &STAMP, &Stamp { at: now() }).map_err(|_| SaveError::TooLarge)
}

/// Tells one save's bytes from another's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fingerprint(usize, u32);

impl Fingerprint {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self(bytes.len(), crc32fast::hash(bytes))
    }
}

pub(crate) struct SaveFile {
    pub(super) path: PathBuf,
    pub(super) fingerprint: Fingerprint,
    contents: Result<Snapshot, StateError>,
}

impl SaveFile {
    pub(super) fn open(path: PathBuf) -> Result<Option<Self>, SaveError> {
        Ok(read(&path)?.map(|bytes| {
            let fingerprint = Fingerprint::of(&bytes);
            Self { path, fingerprint, contents: Snapshot::from_bytes(bytes) }
        }))
    }

    pub(crate) fn snapshot(&self) -> Result<&Snapshot, SaveError> {
        self.contents.as_ref().map_err(|it| SaveError::Contents(self.path.clone(), it.clone()))
    }

    /// A file in a newer format is not damaged, and must be neither passed over nor thrown away.
    pub(super) fn is_damaged(&self) -> bool {
        self.contents.as_ref().is_err_and(|cause| !matches!(cause, StateError::NewerFormat { .. }))
    }

    pub(super) fn stamped_at(&self) -> Option<Duration> {
        let stamp = self.contents.as_ref().ok()?.read::<Stamp>(STAMP.name(), &STAMP);
        Some(stamp.ok()??.value.at)
    }

    /// A save with no stamp is as old as its file.
    pub(super) fn saved_at(&self) -> Option<Duration> {
        self.stamped_at().or_else(|| storage::modified(&self.path))
    }

    pub(super) fn copy_to(&self, to: &Path) -> Result<(), SaveError> {
        read(&self.path)?.map_or(Ok(()), |bytes| write(to, &bytes, None))
    }
}

pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
    storage::read(path, MAX_SIZE).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => SaveError::TooLarge,
        _ => SaveError::Read(path.into(), cause),
    })
}

/// Whenever the process dies, `path` or `backup` has the old bytes, or `path` has the new.
pub(super) fn write(path: &Path, bytes: &[u8], backup: Option<&Path>) -> Result<(), SaveError> {
    storage::replace(path, bytes, backup).map_err(|cause| SaveError::Write(path.into(), cause))
}

pub(super) fn delete(path: &Path) -> Result<(), SaveError> {
    storage::remove(path).map_err(|cause| SaveError::Delete(path.into(), cause))
}
