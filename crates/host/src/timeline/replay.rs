//! A recording is JSON Lines: a header, then one [`Entry`] a line. Each line is written as it happens,
//! so a run that crashes leaves a recording that leads up to the crash.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use greenroom_abstractions::{ENGINE_SECTION, Playable, Result};
use greenroom_state::Snapshot;
use miette::Diagnostic;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use thiserror::Error;

use super::{Entry, TickInput};
use crate::HostError;

const FORMAT: u32 = 1;

/// The longest line, in bytes. One that holds a snapshot is the longest by far.
const MAX_LINE: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Header {
    greenroom_recording: u32,
    game: String,
}

#[derive(Debug, Error, Diagnostic)]
enum ReplayError {
    #[error("cannot read the recording `{}`", .0.display())]
    #[diagnostic(code(greenroom::replay::read), help("`--record FILE` makes one"))]
    Read(PathBuf, #[source] io::Error),
    #[error("`{}` is damaged at line {line}, or is not a recording: {cause}", path.display())]
    #[diagnostic(code(greenroom::replay::damaged), help("`--record FILE` makes one"))]
    Damaged { path: PathBuf, line: u64, cause: String },
    #[error("`{}` is in format {found}, and this game reads up to {FORMAT}", path.display())]
    #[diagnostic(code(greenroom::replay::newer), help("replay it with a newer build"))]
    Newer { path: PathBuf, found: u32 },
    #[error("`{}` is a recording of `{found}`, and this game is `{game}`", path.display())]
    #[diagnostic(code(greenroom::replay::other_game))]
    OtherGame { path: PathBuf, found: String, game: String },
    #[error("the replay diverged at tick {tick}, in `{section}`")]
    #[diagnostic(
        code(greenroom::replay::diverged),
        help(
            "the code or an asset has changed, or the game reads a clock, a hash order or a random source of its own"
        )
    )]
    Diverged { tick: u64, section: String },
}

/// The checksum of each section of the game's state, from tick to tick. The engine's own section is
/// left out, so that a recording outlives the engine that made it.
#[derive(Default)]
struct Checksums {
    known: BTreeMap<String, u32>,
    snapshot: Snapshot,
}

impl Checksums {
    /// What has changed since the last call.
    fn changes(&mut self, game: &dyn Playable) -> Result<BTreeMap<String, Option<u32>>> {
        game.capture(&mut self.snapshot)?;
        let now = self
            .snapshot
            .keys()
            .filter(|&key| key != ENGINE_SECTION)
            .filter_map(|key| Some((key.to_owned(), self.snapshot.checksum(key)?)));
        let before = std::mem::replace(&mut self.known, now.collect());
        let keys = before
            .keys()
            .chain(self.known.keys())
            .filter(|&key| before.get(key) != self.known.get(key));
        Ok(keys.map(|key| (key.clone(), self.known.get(key).copied())).collect())
    }
}

pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
    checksums: Checksums,
}

impl Recorder {
    pub(crate) fn create(path: &Path, game: &str) -> Result<Self> {
        let file =
            File::create(path).map_err(|cause| HostError::Write { path: path.into(), cause })?;
        let mut recorder = Self { path: path.into(), file, checksums: Checksums::default() };
        recorder.write_line(&Header { greenroom_recording: FORMAT, game: game.to_owned() })?;
        Ok(recorder)
    }

    /// Writes an entry, which the game has taken in.
    pub(crate) fn write(&mut self, entry: &Entry, game: &dyn Playable) -> Result {
        let Entry::Tick(tick) = entry else { return self.write_line(entry) };
        let mut tick = tick.clone();
        tick.changed = Some(self.checksums.changes(game)?);
        self.write_line(&Entry::Tick(tick))
    }

    /// Writes a tick that failed, so that a replay fails in the same way.
    pub(crate) fn write_last(&mut self, tick: TickInput) -> Result {
        self.write_line(&Entry::Tick(tick))
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result {
        let line = serde_json::to_string(value).map_err(io::Error::from);
        let written = line.and_then(|line| self.file.write_all((line + "\n").as_bytes()));
        Ok(written.map_err(|cause| HostError::Write { path: self.path.clone(), cause })?)
    }
}

pub(crate) struct Replay {
    path: PathBuf,
    file: BufReader<File>,
    line: u64,
    /// The entry after the one last given.
    ahead: Option<Entry>,
    checksums: Checksums,
}

impl Replay {
    pub(crate) fn open(path: &Path, game: &str) -> Result<Self> {
        let file = BufReader::new(
            File::open(path).map_err(|cause| ReplayError::Read(path.into(), cause))?,
        );
        let mut replay =
            Self { path: path.into(), file, line: 0, ahead: None, checksums: Checksums::default() };
        let Header { greenroom_recording, game: found } =
            replay.read_line()?.ok_or_else(|| replay.damaged("it has no header"))?;
        if greenroom_recording > FORMAT {
            return Err(ReplayError::Newer { path: path.into(), found: greenroom_recording }.into());
        }
        if found != game {
            return Err(
                ReplayError::OtherGame { path: path.into(), found, game: game.to_owned() }.into()
            );
        }
        replay.ahead = replay.read_line()?;
        match replay.ahead {
            Some(Entry::State(_)) => Ok(replay),
            _ => Err(replay.damaged("it has no state to start from").into()),
        }
    }

    pub(crate) fn next(&mut self) -> Result<Option<Entry>> {
        let after = self.read_line()?;
        Ok(std::mem::replace(&mut self.ahead, after))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ahead.is_none()
    }

    /// Checks that a tick changed the game as it did when it was recorded.
    pub(crate) fn verify(&mut self, recorded: &TickInput, game: &dyn Playable) -> Result {
        let changed = self.checksums.changes(game)?;
        let Some(recorded) = &recorded.changed else { return Ok(()) };
        let mut keys = changed.keys().chain(recorded.keys());
        match keys.find(|&key| changed.get(key) != recorded.get(key)) {
            Some(section) => {
                Err(ReplayError::Diverged { tick: game.status().tick, section: section.clone() }
                    .into())
            }
            None => Ok(()),
        }
    }

    fn read_line<T: DeserializeOwned>(&mut self) -> Result<Option<T>, ReplayError> {
        loop {
            let mut bytes = Vec::new();
            let read = self.file.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(|cause| ReplayError::Read(self.path.clone(), cause))? == 0 {
                return Ok(None);
            }
            self.line += 1;
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if !text.is_empty() {
                return serde_json::from_slice(text).map(Some).map_err(|error| self.damaged(error));
            }
        }
    }

    fn damaged(&self, cause: impl ToString) -> ReplayError {
        ReplayError::Damaged {
            path: self.path.clone(),
            line: self.line.max(1),
            cause: cause.to_string(),
        }
    }
}
