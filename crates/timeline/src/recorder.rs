//! A recording is JSON Lines: a header, then one [`Entry`] a line. Each line is written as it happens,
//! so a run that crashes leaves a recording that leads up to the crash.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use greenroom_abstractions::{Playable, Result};
use serde::{Deserialize, Serialize};

use crate::{AssetVersions, Entry, TickInput, TimelineError, checksums::Checksums};

pub(crate) const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) greenroom_recording: u32,
    pub(crate) game: String,
}

pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
    /// While the file still has an earlier recording: the lines so far. They take its place once the
    /// game has a scene, so a start that fails leaves it alone.
    held_back: Option<String>,
    checksums: Checksums,
    /// The assets that the game held at the last state, until the next tick is written.
    versions: AssetVersions,
}

impl Recorder {
    pub(crate) fn create(path: &Path, game: &str) -> Result<Self> {
        let failed = |cause| TimelineError::Write(path.into(), cause);
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(failed)?;
        let held_back = (file.metadata().map_err(failed)?.len() > 0).then(String::new);
        let (checksums, versions) = (Checksums::new(FORMAT), AssetVersions::new());
        let mut recorder = Self { path: path.into(), file, held_back, checksums, versions };
        recorder.write_line(&Header { greenroom_recording: FORMAT, game: game.to_owned() })?;
        Ok(recorder)
    }

    /// Writes an entry, which the game has taken in. It now holds these `versions`.
    pub(crate) fn write(
        &mut self,
        entry: &Entry,
        game: &dyn Playable,
        versions: impl FnOnce() -> AssetVersions,
    ) -> Result {
        if let Some(lines) = self.held_back.take_if(|_| game.status().has_scene) {
            let written = self.file.set_len(0).and_then(|()| self.file.write_all(lines.as_bytes()));
            written.map_err(|cause| self.failed(cause))?;
        }
        if let Entry::State(_) = entry {
            self.versions = versions();
        }
        let Entry::Tick(tick) = entry else { return self.write_line(entry) };
        let mut tick = tick.clone();
        self.versions.append(&mut tick.versions);
        tick.versions = std::mem::take(&mut self.versions);
        tick.changed = Some(self.checksums.changes(game)?);
        self.write_line(&Entry::Tick(tick))
    }

    /// Writes a tick that failed, so that a replay fails in the same way.
    pub(crate) fn write_last(&mut self, tick: TickInput) -> Result {
        self.write_line(&Entry::Tick(tick))
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result {
        let line = serde_json::to_string(value).map_err(|cause| self.failed(cause.into()))? + "\n";
        match &mut self.held_back {
            Some(lines) => lines.push_str(&line),
            None => self.file.write_all(line.as_bytes()).map_err(|cause| self.failed(cause))?,
        }
        Ok(())
    }

    fn failed(&self, cause: io::Error) -> TimelineError {
        TimelineError::Write(self.path.clone(), cause)
    }
}
