use std::{fmt, ops::RangeInclusive};

use greenroom_abstractions::Name;
use greenroom_state::Place;

use crate::error::edits;

/// How many sections a message names.
const MAX_NAMED: usize = 4;

/// When and where a replay parted from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The ticks since the last check that passed. A small state is checked at each.
    pub ticks: RangeInclusive<u64>,
    /// The sections of the state that differ after the last of them.
    pub sections: Vec<String>,
    /// The assets that are not as they were.
    pub edited: Vec<Name>,
    /// The first tick and place in which two more runs of these ticks differ from each other.
    pub unrepeatable: Option<(u64, Place)>,
}

impl Divergence {
    pub(crate) fn help(&self) -> &'static str {
        match self.unrepeatable {
            Some(_) => {
                "the game reads a clock, a static, a hash order or a random source of its own"
            }
            None if self.ticks.start() == self.ticks.end() => {
                "the code or an asset has changed, or the game reads a clock, a hash order or a random source of its own"
            }
            None => {
                "the code or an asset has probably changed. To find the very tick, run the earlier version with `--replay OLD --record NEW`, which checks each tick, and replay NEW in this one"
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
        let named = self.sections.iter().take(MAX_NAMED).map(|section| format!("`{section}`"));
        write!(f, ", in {}", Vec::from_iter(named).join(", "))?;
        if let more @ 1.. = self.sections.len().saturating_sub(MAX_NAMED) {
            write!(f, " and {more} more")?;
        }
        f.write_str(&edits(&self.edited))?;
        match &self.unrepeatable {
            Some((tick, place)) => {
                write!(f, "; tick {tick} does not run the same way twice: {place} differs")
            }
            None => Ok(()),
        }
    }
}
