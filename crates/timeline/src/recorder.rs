//! A recording is JSON Lines: a header, then one [`Entry`] a line. Each line is written as it happens,
//! so a run that crashes leaves a recording that leads up to the crash.
//!
//! Capturing a large state takes longer than several ticks do, so while somebody plays, only a small
//! one has checksums in every line, and [its fields](crate::fields) after every few seconds.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use greenroom_abstractions::{Playable, Result};
use serde::Serialize;

use crate::{
    AssetVersions, Entry, FORMAT, Header, TickInput, TimelineError,
    checksums::{self, Changes, Checksums},
    fields::Tracker,
    lines::Line,
};

/// The largest state that is checked at every tick. Capturing it takes some microseconds.
const SMALL_STATE_BYTES: usize = 4096;

/// The ticks from one check of a larger state to the next.
pub(crate) const MAX_UNCHECKED_TICKS: usize = 60;

pub(crate) struct Recorder {
    path: PathBuf,
    file: Option<File>,
    /// The lines so far, if there is no file or it still has an earlier recording. They take that
    /// one's place once the game has a scene, so a start that fails leaves it alone.
    held_back: Option<String>,
    checksums: Checksums,
    /// The checksums that the lines so far add up to.
    written: BTreeMap<String, u32>,
    fields: Tracker,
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
        Self::new(path, Some(file), held_back, game)
    }

    pub(crate) fn in_memory(game: &str) -> Result<Self> {
        Self::new(Path::new("the recording"), None, Some(String::new()), game)
    }

    fn new(path: &Path, file: Option<File>, held_back: Option<String>, game: &str) -> Result<Self> {
        let (written, fields, unchecked, is_large, versions) = Default::default();
        let (path, checksums) = (path.into(), Checksums::new(FORMAT));
        let mut recorder = Self {
            path,
            file,
            held_back,
            checksums,
            written,
            fields,
            unchecked,
            is_large,
            versions,
        };
        recorder.write_line(&Header::new(game))?;
        Ok(recorder)
    }

    /// All that one in memory has recorded.
    pub(crate) fn take_lines(&mut self) -> Result<Option<String>> {
        self.write_fields().map(|()| self.held_back.take())
    }

    /// Writes an entry, which the game has taken in. It now holds these `versions`. When nobody
    /// is playing, there is time for the fields of `each_tick`.
    pub(crate) fn write(
        &mut self,
        entry: &Entry,
        game: &dyn Playable,
        versions: impl FnOnce() -> AssetVersions,
        each_tick: bool,
    ) -> Result {
        if let Some(file) = &mut self.file
            && let Some(lines) = self.held_back.take_if(|_| game.status().has_scene)
        {
            let written = file.set_len(0).and_then(|()| file.write_all(lines.as_bytes()));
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
        self.capture(game)?;
        // The fields come with checksums, but they come late, and a live game may crash before.
        tick.changed = (!each_tick).then(|| self.changes());
        if self.is_large && !each_tick {
            self.write_fields()?;
            return self.write_line(&Entry::Tick(tick));
        }
        // After an error the tracker has a part of this tick, which must not be written.
        self.fields.note(&self.checksums).inspect_err(|_| self.fields = Tracker::default())?;
        self.write_line(&Entry::Tick(tick))?;
        if self.fields.is_full() { self.write_fields() } else { Ok(()) }
    }

    /// Writes all that is expected of the ticks so far.
    pub(crate) fn write_check(&mut self, game: &dyn Playable) -> Result {
        if self.unchecked == 0 {
            return self.write_fields();
        }
        self.capture(game)?;
        let check = self.changes();
        self.write_line(&Line::Check(check))
    }

    /// Writes a tick that failed, so that a replay fails in the same way.
    pub(crate) fn write_last(&mut self, mut tick: TickInput) -> Result {
        self.skip_check();
        self.write_fields()?;
        tick.changed = None;
        self.write_line(&Entry::Tick(tick))
    }

    /// Leaves the latest ticks unchecked, because a tick that failed has spoilt their state.
    pub(crate) fn skip_check(&mut self) {
        self.unchecked = 0;
    }

    fn capture(&mut self, game: &dyn Playable) -> Result {
        self.checksums.capture(game)?;
        self.is_large = self.checksums.snapshot.as_bytes().len() > SMALL_STATE_BYTES;
        self.unchecked = 0;
        Ok(())
    }

    /// The checksums that differ from those written, which the next line has to have.
    fn changes(&mut self) -> Changes {
        let changes = checksums::changes(&self.written, &self.checksums.sections);
        self.written.clone_from(&self.checksums.sections);
        changes
    }

    fn write_fields(&mut self) -> Result {
        let block = self.fields.take_block().map_err(|cause| self.failed(cause))?;
        block.map_or(Ok(()), |block| self.write_line(&Line::Expect(block)))
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result {
        let line = serde_json::to_string(value).map_err(|cause| self.failed(cause.into()))? + "\n";
        if let Some(lines) = &mut self.held_back {
            lines.push_str(&line);
        } else if let Some(file) = &mut self.file {
            // Nothing may follow a line that is not whole.
            let written = file.write_all(line.as_bytes()).inspect_err(|_| self.file = None);
            written.map_err(|cause| self.failed(cause))?;
        }
        Ok(())
    }

    fn failed(&self, cause: io::Error) -> TimelineError {
        TimelineError::Write(self.path.clone(), cause)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // Without them the recording is still whole.
        _ = self.write_fields();
    }
}
