//! Reads a recording, and checks that the game runs as it did.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use greenroom_abstractions::{AssetLookup, Playable, Result};
use greenroom_media::Name;
use miette::Diagnostic;
use serde::de::DeserializeOwned;
use thiserror::Error;

use super::{
    Entry, TickInput,
    checksums::Checksums,
    recorder::{FORMAT, Header},
};
use crate::error::edits;

/// The longest line, in bytes. One that holds a snapshot is the longest by far.
const MAX_LINE: u64 = 1 << 30;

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
    #[error("the replay diverged at tick {tick}, in `{section}`{}", edits(.edited))]
    #[diagnostic(
        code(greenroom::replay::diverged),
        help(
            "the code or an asset has changed, or the game reads a clock, a hash order or a random source of its own"
        )
    )]
    Diverged { tick: u64, section: String, edited: Vec<Name> },
}

pub(crate) struct Replay {
    path: PathBuf,
    file: BufReader<File>,
    line: u64,
    /// The entry after the one last given.
    ahead: Option<Entry>,
    checksums: Checksums,
    /// The assets that are not as they were recorded.
    edited: BTreeSet<Name>,
}

impl Replay {
    pub(crate) fn open(path: &Path, game: &str) -> Result<Self> {
        let file = BufReader::new(
            File::open(path).map_err(|cause| ReplayError::Read(path.into(), cause))?,
        );
        let (checksums, edited) = (Checksums::new(FORMAT), BTreeSet::new());
        let mut replay = Self { path: path.into(), file, line: 0, ahead: None, checksums, edited };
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
        replay.checksums = Checksums::new(greenroom_recording);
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

    /// Notes which of the tick's assets have been edited, in case the replay diverges.
    pub(crate) fn compare_assets(&mut self, recorded: &TickInput, today: &dyn AssetLookup) {
        let differs =
            |name, checksum| today.lookup(name).is_some_and(|it| it.checksum() != checksum);
        let edited = recorded.versions.iter().filter(|&(&name, &checksum)| differs(name, checksum));
        self.edited.extend(edited.map(|(&name, _)| name));
    }

    /// Checks that a tick changed the game as it did when it was recorded.
    pub(crate) fn verify(&mut self, recorded: &TickInput, game: &dyn Playable) -> Result {
        let changed = self.checksums.changes(game)?;
        let Some(recorded) = &recorded.changed else { return Ok(()) };
        let mut keys = changed.keys().chain(recorded.keys());
        match keys.find(|&key| changed.get(key) != recorded.get(key)) {
            Some(section) => {
                let (tick, edited) = (game.status().tick, Vec::from_iter(self.edited.clone()));
                Err(ReplayError::Diverged { tick, section: section.clone(), edited }.into())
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
