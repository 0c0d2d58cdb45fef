//! A recording's lines, as an editor or git may have left them.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Entry, FORMAT, Header, TimelineError, checksums::Changes, fields::Block};

/// The longest line, in bytes. One that holds a snapshot is the longest by far.
const MAX_LINE: u64 = 1 << 30;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Any line after the header.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Line {
    /// The checksums of a state that is about to end, or to be replaced.
    Check(Changes),
    /// The fields of the last ticks.
    Expect(Block),
    #[serde(skip)]
    Entry(Box<Entry>),
}

pub(crate) fn open(path: &Path) -> Result<BufReader<File>, TimelineError> {
    File::open(path).map(BufReader::new).map_err(|cause| TimelineError::Read(path.into(), cause))
}

/// A recording may be a stranger's, and its text must not steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub(crate) struct Lines<R> {
    pub(crate) path: PathBuf,
    reader: R,
    /// The number of the last line read.
    number: u64,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(reader: R, path: &Path) -> Self {
        Self { path: path.into(), reader, number: 0 }
    }

    pub(crate) fn header(&mut self) -> Result<Header, TimelineError> {
        /// All that the headers of later formats are sure to have.
        #[derive(Deserialize)]
        struct Format {
            greenroom_recording: u32,
        }

        let line = self.next()?.ok_or_else(|| self.damaged("it has no header"))?;
        match self.parse::<Format>(&line)?.greenroom_recording {
            0 => Err(self.damaged("its format is 0")),
            1..=FORMAT => self.parse(&line),
            found => Err(TimelineError::Newer { path: self.path.clone(), found }),
        }
    }

    /// The line after the header.
    pub(crate) fn first_state(&mut self, header: &Header) -> Result<Entry, TimelineError> {
        match (self.line()?, &header.crash) {
            (Some(Line::Entry(entry)), _) if matches!(*entry, Entry::State(_)) => Ok(*entry),
            (None, Some(crash)) => Err(TimelineError::NeverRan {
                path: self.path.clone(),
                message: printable(&crash.message),
            }),
            _ => Err(self.damaged("it has no state to start from")),
        }
    }

    pub(crate) fn line(&mut self) -> Result<Option<Line>, TimelineError> {
        let Some(line) = self.next()? else { return Ok(None) };
        // serde would try each kind, and could then not say what is wrong with the right one.
        match line.split(|&byte| byte == b'"').nth(1) {
            Some(b"check" | b"expect") => self.parse(&line).map(Some),
            _ => self.parse(&line).map(|entry| Some(Line::Entry(entry))),
        }
    }

    /// The next line that is not blank.
    fn next(&mut self) -> Result<Option<Vec<u8>>, TimelineError> {
        loop {
            let mut bytes = Vec::new();
            let read = self.reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(|cause| TimelineError::Read(self.path.clone(), cause))? == 0 {
                return Ok(None);
            }
            self.number += 1;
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

    pub(crate) fn damaged(&self, cause: impl ToString) -> TimelineError {
        TimelineError::Damaged {
            path: self.path.clone(),
            line: self.number.max(1),
            cause: printable(&cause.to_string()),
        }
    }
}
