use std::{fmt, ops::RangeInclusive};

use greenroom_abstractions::Name;
use greenroom_state::Place;

use crate::error::edits;

/// How many sections and fields a message names.
const MAX_NAMED: usize = 4;

/// When and where a replay parted from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The ticks since the last check that passed. A small state is checked at each.
    pub ticks: RangeInclusive<u64>,
    /// The sections of the state that differ after the last of them.
    pub sections: Vec<String>,
    /// The fields that differ in those, if the recording has fields for that tick.
    pub fields: Vec<FieldDifference>,
    /// Those of the sections whose types have a new version.
    pub migrations: Vec<Migration>,
    /// The assets that are not as they were.
    pub edited: Vec<Name>,
    /// The first tick and place in which two more runs of these ticks differ from each other.
    pub unrepeatable: Option<(u64, Place)>,
}

/// A field that is not as it was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldDifference {
    /// Its path, as `state.get` takes it.
    pub path: String,
    /// What was recorded, if the field was there.
    pub expected: Option<String>,
    /// What it is today, if it is there.
    pub actual: Option<String>,
}

/// A section whose type has another version than it was recorded with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Migration {
    /// Its key.
    pub section: String,
    /// The version then.
    pub from: u32,
    /// The version today.
    pub to: u32,
}

impl Divergence {
    /// One that has no place yet.
    pub(crate) fn at(tick: u64) -> Self {
        let (sections, fields, migrations, edited, unrepeatable) = Default::default();
        Self { ticks: tick..=tick, sections, fields, migrations, edited, unrepeatable }
    }

    pub(crate) fn help(&self) -> &'static str {
        match self.unrepeatable {
            Some(_) => {
                "the game reads a clock, a static, a hash order or a random source of its own"
            }
            None if !self.migrations.is_empty() => {
                "if the migration is all that has changed, `greenroom test --update` accepts it"
            }
            None if !self.fields.is_empty() => {
                "the code or an asset has changed, or the game reads a clock, a hash order or a random source of its own. If this is what you meant, `greenroom test --update` accepts it"
            }
            None => {
                "the code or an asset has probably changed. If this is what you meant, `greenroom test --update` accepts it. To find the very tick and field, run that in the earlier version first"
            }
        }
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ticks.clone().into_inner() {
            (first, last) if first == last => write!(f, "the replay diverged at tick {last}")?,
            (first, last) => write!(f, "the replay diverged between ticks {first} and {last}")?,
        }
        list(f, ", in ", self.sections.iter().map(|section| format!("`{section}`")))?;
        list(f, ": ", self.fields.iter())?;
        f.write_str(&edits(&self.edited))?;
        list(f, "; ", self.migrations.iter())?;
        match &self.unrepeatable {
            Some((tick, place)) => {
                write!(f, "; tick {tick} does not run the same way twice: {place} differs")
            }
            None => Ok(()),
        }
    }
}

/// Writes the first few items, if there are any.
fn list(
    f: &mut fmt::Formatter<'_>,
    before: &str,
    items: impl ExactSizeIterator<Item: fmt::Display>,
) -> fmt::Result {
    let more = items.len().saturating_sub(MAX_NAMED);
    for (nth, item) in items.take(MAX_NAMED).enumerate() {
        write!(f, "{}{item}", if nth == 0 { before } else { ", " })?;
    }
    if more > 0 { write!(f, " and {more} more") } else { Ok(()) }
}

impl fmt::Display for FieldDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let actual = self.actual.as_deref().unwrap_or("missing");
        let expected = self.expected.as_deref().unwrap_or("no such field");
        write!(f, "`{}` is {actual} (expected {expected})", self.path)
    }
}

impl fmt::Display for Migration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` has gone from version {} to {}", self.section, self.from, self.to)
    }
}
