//! A whole recording's input, without what is expected to come of it.

use std::{
    io::{self, BufRead, Write},
    path::Path,
};

use serde::Serialize;

use crate::{
    Entry, FORMAT, Header, TimelineError,
    lines::{self, Line, Lines},
};

/// All that reached a game in one run.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Whose it is, and what it shows.
    pub header: Header,
    /// What happened. The first is the [state](Entry::State) to start from.
    pub entries: Vec<Entry>,
}

impl Recording {
    /// Reads the recording in this file.
    pub fn open(path: &Path) -> Result<Self, TimelineError> {
        Self::read(lines::open(path)?, path)
    }

    /// Reads a recording of any format so far. Messages call it by this `name`.
    pub fn read(reader: impl BufRead, name: &Path) -> Result<Self, TimelineError> {
        let mut lines = Lines::new(reader, name);
        let header = lines.header()?;
        let mut entries = vec![lines.first_state(&header)?];
        while let Some(line) = lines.line()? {
            let Line::Entry(mut entry) = line else { continue };
            if let Entry::Tick(input) = &mut *entry {
                input.changed = None;
            }
            entries.push(*entry);
        }
        Ok(Self { header, entries })
    }

    /// Writes it in today's format.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        write_recording(out, &self.header, &self.entries)
    }
}

/// Writes a recording of these entries, of which the first has to be a [state](Entry::State).
pub fn write_recording<'a>(
    mut out: impl Write,
    header: &Header,
    entries: impl IntoIterator<Item = &'a Entry>,
) -> io::Result<()> {
    write_line(&mut out, &Header { format: FORMAT, ..header.clone() })?;
    entries.into_iter().try_for_each(|entry| write_line(&mut out, entry))?;
    out.flush()
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}
