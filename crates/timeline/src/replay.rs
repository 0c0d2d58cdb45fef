//! Reads a recording, and checks that the game runs as it did.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use greenroom_abstractions::{Inbox, Playable, Result};
use serde::de::DeserializeOwned;

use crate::{
    Entry, TickInput, TimelineError,
    checksums::Checksums,
    deliveries::Deliveries,
    recorder::{FORMAT, Header},
};

/// The longest line, in bytes. One that holds a snapshot is the longest by far.
const MAX_LINE: u64 = 1 << 30;

pub(crate) struct Replay {
    path: PathBuf,
    file: BufReader<File>,
    line: u64,
    /// The entry after the one last given.
    ahead: Option<Entry>,
    checksums: Checksums,
    pub(crate) deliveries: Deliveries,
}

impl Replay {
    pub(crate) fn open(path: &Path, game: &str) -> Result<Self> {
        let file = BufReader::new(
            File::open(path).map_err(|cause| TimelineError::Read(path.into(), cause))?,
        );
        let (checksums, deliveries) = (Checksums::new(FORMAT), Deliveries::default());
        let mut replay =
            Self { path: path.into(), file, line: 0, ahead: None, checksums, deliveries };
        let Header { greenroom_recording, game: found } =
            replay.read_line()?.ok_or_else(|| replay.damaged("it has no header"))?;
        if greenroom_recording > FORMAT {
            return Err(
                TimelineError::Newer { path: path.into(), found: greenroom_recording }.into()
            );
        }
        if found != game {
            return Err(TimelineError::OtherGame {
                path: path.into(),
                found,
                game: game.to_owned(),
            }
            .into());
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

    pub(crate) fn peek(&self) -> Option<&Entry> {
        self.ahead.as_ref()
    }

    /// Exchanges what is in the inbox for what was recorded. Today's assets wait for their ticks.
    pub(crate) fn fill(&mut self, recorded: &TickInput, inbox: &mut Inbox) -> Result {
        self.deliveries.receive(inbox.assets.drain(..));
        self.deliveries.compare(recorded);
        recorded.fill(inbox, &mut self.deliveries)
    }

    /// Checks that a tick changed the game as it did when it was recorded.
    pub(crate) fn verify(&mut self, recorded: &TickInput, game: &dyn Playable) -> Result {
        let changed = self.checksums.changes(game)?;
        let Some(recorded) = &recorded.changed else { return Ok(()) };
        let mut keys = changed.keys().chain(recorded.keys());
        match keys.find(|&key| changed.get(key) != recorded.get(key)) {
            Some(section) => {
                let (tick, edited) =
                    (game.status().tick, Vec::from_iter(self.deliveries.edited.clone()));
                Err(TimelineError::Diverged { tick, section: section.clone(), edited }.into())
            }
            None => Ok(()),
        }
    }

    fn read_line<T: DeserializeOwned>(&mut self) -> Result<Option<T>, TimelineError> {
        loop {
            let mut bytes = Vec::new();
            let read = self.file.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(|cause| TimelineError::Read(self.path.clone(), cause))? == 0 {
                return Ok(None);
            }
            self.line += 1;
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if !text.is_empty() {
                return serde_json::from_slice(text).map(Some).map_err(|error| self.damaged(error));
            }
        }
    }

    fn damaged(&self, cause: impl ToString) -> TimelineError {
        TimelineError::Damaged {
            path: self.path.clone(),
            line: self.line.max(1),
            cause: cause.to_string(),
        }
    }
}
