use std::ops::Range;

use serde::Serialize;

/// The ticks that a game can be wound to, and what happened in them.
///
/// Places on it are *positions*, which count ticks. They do not jump at a load, as the game's clock does.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// The earliest position.
    pub first: u64,
    /// Where the game is.
    pub now: u64,
    /// The latest position. It is after `now` if a rewind has left ticks to come again.
    pub last: u64,
    /// A position and the game's clock there: for the first, and for each load.
    pub clocks: Vec<(u64, u64)>,
    /// The stretch that loops.
    pub looped: Option<Range<u64>>,
    /// In the order of their positions.
    pub marks: Vec<Mark>,
}

/// Something that happened on a [`Track`].
#[derive(Clone, Debug)]
pub struct Mark {
    /// The first position that shows what came of it.
    pub position: u64,
    /// What sort of thing it was.
    pub kind: MarkKind,
    /// A few words about it.
    pub text: String,
}

/// What a [`Mark`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    /// The player pressed something.
    Input,
    /// A scene switch ended.
    Switch,
    /// A save was loaded.
    Load,
    /// A command ran, or an asset or a pipeline was edited.
    Edit,
    /// New code took over.
    Reload,
    /// Another runtime event, such as a save or a failure.
    Event,
}

impl Track {
    /// The game's clock at a position.
    pub fn tick_at(&self, position: u64) -> u64 {
        let known = self.clocks.iter().rfind(|&&(from, _)| from <= position);
        known.map_or(position, |&(from, tick)| tick.saturating_add(position - from))
    }

    /// The latest position at which the game's clock shows this tick.
    pub fn position_of(&self, tick: u64) -> Option<u64> {
        let mut end = self.last + 1;
        self.clocks.iter().rev().find_map(|&(from, first_tick)| {
            let end = std::mem::replace(&mut end, from);
            from.checked_add(tick.checked_sub(first_tick)?).filter(|&position| position < end)
        })
    }

    /// How a command names a position: by its tick or, if that comes again later, by its distance.
    pub(crate) fn argument(&self, position: u64) -> String {
        match self.tick_at(position) {
            tick if self.position_of(tick) == Some(position) => tick.to_string(),
            _ => format!("{:+}", i128::from(position) - i128::from(self.now)),
        }
    }
}
