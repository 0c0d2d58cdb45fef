//! Reads a recording, and checks that the game runs as it did.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use greenroom_abstractions::{Inbox, Playable, Result};
use serde::de::DeserializeOwned;

use crate::{
    Divergence, Entry, TickInput, TimelineError,
    checksums::{Changes, Checksums},
    deliveries::Deliveries,
    recorder::{Check, FORMAT, Header},
    stretch::Stretch,
};

/// The longest line, in bytes. One that holds a snapshot is the longest by far.
const MAX_LINE: u64 = 1 << 30;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(crate) struct Replay {
    pub(crate) path: PathBuf,
    file: BufReader<File>,
    line: u64,
    /// The entry after the one last given.
    ahead: Option<Entry>,
    /// The check that follows the entry last given.
    due: Option<Changes>,
    checksums: Checksums,
    pub(crate) stretch: Stretch,
    pub(crate) deliveries: Deliveries,
}

impl Replay {
    pub(crate) fn open(path: &Path, game: &str) -> Result<Self> {
        let file = BufReader::new(
            File::open(path).map_err(|cause| TimelineError::Read(path.into(), cause))?,
        );
        let mut replay = Self {
            path: path.into(),
            file,
            line: 0,
            ahead: None,
            due: None,
            checksums: Checksums::new(FORMAT),
            stretch: Stretch::default(),
            deliveries: Deliveries::default(),
        };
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
        let mut line = self.next_line()?;
        self.due = line.as_deref().and_then(|it| self.parse(it).ok()).map(|Check { check }| check);
        if self.due.is_some() {
            line = self.next_line()?;
        }
        let after = line.map(|line| self.parse(&line)).transpose()?;
        Ok(std::mem::replace(&mut self.ahead, after).inspect(|entry| self.stretch.push(entry)))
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

    /// Checks the game against the checksums that the last entry had, or that followed it.
    pub(crate) fn verify(&mut self, recorded: Option<&Changes>, game: &dyn Playable) -> Result {
        let due = self.due.take();
        let Some(recorded) = recorded.or(due.as_ref()) else { return Ok(()) };
        let changed = self.checksums.changes(game)?;
        let keys = changed.keys().chain(recorded.keys());
        let sections = BTreeSet::from_iter(keys.filter(|&it| changed.get(it) != recorded.get(it)));
        if sections.is_empty() {
            self.stretch.restart(&mut self.checksums.snapshot);
            return Ok(());
        }
        let last = game.status().tick;
        Err(TimelineError::Diverged(Box::new(Divergence {
            ticks: last.saturating_sub(self.stretch.ticks.saturating_sub(1) as u64)..=last,
            sections: sections.into_iter().cloned().collect(),
            edited: Vec::from_iter(self.deliveries.edited.clone()),
            unrepeatable: None,
        }))
        .into())
    }

    fn read_line<T: DeserializeOwned>(&mut self) -> Result<Option<T>, TimelineError> {
        self.next_line()?.map(|line| self.parse(&line)).transpose()
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Result<Option<Vec<u8>>, TimelineError> {
        loop {
            let mut bytes = Vec::new();
            let read = self.file.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(|cause| TimelineError::Read(self.path.clone(), cause))? == 0 {
                return Ok(None);
            }
            self.line += 1;
            if bytes.starts_with(BYTE_ORDER_MARK) {
                bytes.drain(..BYTE_ORDER_MARK.len());
            }
            if !bytes.trim_ascii().is_empty() {
                return Ok(Some(bytes));
            }
        }
    }

    fn parse<T: DeserializeOwned>(&self, line: &[u8]) -> Result<T, TimelineError> {
        serde_json::from_slice(line.trim_ascii()).map_err(|error| self.damaged(error))
    }

    fn damaged(&self, cause: impl ToString) -> TimelineError {
        TimelineError::Damaged {
            path: self.path.clone(),
            line: self.line.max(1),
            cause: cause.to_string(),
        }
    }
}
