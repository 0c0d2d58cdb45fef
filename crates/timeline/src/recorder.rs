//! A recording is JSON Lines: a header, then one [`Entry`] a line. Each line is written as it happens,
//! so a run that crashes leaves a recording that leads up to the crash.
//!
//! Capturing a large state takes longer than several ticks do, so only a small one has checksums in
//! every line.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use greenroom_abstractions::{Playable, Result};
use serde::{Deserialize, Serialize};

use crate::{
    AssetVersions, Entry, TickInput, TimelineError,
    checksums::{Changes, Checksums},
};

pub(crate) const FORMAT: u32 = 2;

/// The largest state that is checked at every tick. Capturing it takes some microseconds.
const SMALL_STATE_BYTES: usize = 4096;

/// The ticks from one check of a larger state to the next.
pub(crate) const MAX_UNCHECKED_TICKS: usize = 60;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) greenroom_recording: u32,
    pub(crate) game: String,
}

/// A line with the checksums of a state that is about to end, or to be replaced.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Check {
    pub(crate) check: Changes,
}

pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
    /// While the file still has an earlier recording: the lines so far. They take its place once the
    /// game has a scene, so a start that fails leaves it alone.
    held_back: Option<String>,
    checksums: Checksums,
    /// How many ticks have been written since the last check.
    unchecked: usize,
    /// Whether the state was large at the last check.
    is_large: bool,
    /// The assets that the game held at the last state, until the next tick is written.
    versions: AssetVersions,
}

impl Recorder {
    pub(crate) fn create(path: &Path, game: &str) -> Result<Self> {
        let failed = |cause| TimelineError::Write(path.into(), cause);
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(failed)?;
        let held_back = (file.metadata().map_err(failed)?.len() > 0).then(String::new);
        let mut recorder = Self {
            path: path.into(),
            file,
            held_back,
            checksums: Checksums::new(FORMAT),
            unchecked: 0,
            is_large: false,
            versions: AssetVersions::new(),
        };
        recorder.write_line(&Header { greenroom_recording: FORMAT, game: game.to_owned() })?;
        Ok(recorder)
    }

    /// Writes an entry, which the game has taken in. It now holds these `versions`. When nobody
    /// is playing, there is time to check `each_tick`.
    pub(crate) fn write(
        &mut self,
        entry: &Entry,
        game: &dyn Playable,
        versions: impl FnOnce() -> AssetVersions,
        each_tick: bool,
    ) -> Result {
        if let Some(lines) = self.held_back.take_if(|_| game.status().has_scene) {
            let written = self.file.set_len(0).and_then(|()| self.file.write_all(lines.as_bytes()));
            written.map_err(|cause| self.failed(cause))?;
        }
        if let Entry::State(_) = entry {
            (self.versions, self.unchecked, self.is_large) = (versions(), 0, false);
        }
        let Entry::Tick(tick) = entry else { return self.write_line(entry) };
        self.unchecked += 1;
        if self.is_large && self.unchecked < MAX_UNCHECKED_TICKS && !each_tick {
            return self.write_line(entry);
        }
        let mut tick = tick.clone();
        self.versions.append(&mut tick.versions);
        tick.versions = std::mem::take(&mut self.versions);
        tick.changed = Some(self.check(game)?);
        self.write_line(&Entry::Tick(tick))
    }

    /// Checks the ticks since the last check, if there are any.
    pub(crate) fn write_check(&mut self, game: &dyn Playable) -> Result {
        if self.unchecked == 0 {
            return Ok(());
        }
        let check = self.check(game)?;
        self.write_line(&Check { check })
    }

    /// Writes a tick that failed, so that a replay fails in the same way.
    pub(crate) fn write_last(&mut self, tick: TickInput) -> Result {
        self.skip_check();
        self.write_line(&Entry::Tick(tick))
    }

    /// Leaves the latest ticks unchecked, because a tick that failed has spoilt their state.
    pub(crate) fn skip_check(&mut self) {
        self.unchecked = 0;
    }

    fn check(&mut self, game: &dyn Playable) -> Result<Changes> {
        let changes = self.checksums.changes(game)?;
        self.is_large = self.checksums.snapshot.as_bytes().len() > SMALL_STATE_BYTES;
        self.unchecked = 0;
        Ok(changes)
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
