use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{Cue, Owner};

/// A sound that is part of a game's state, with how far it has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LastingSound {
    /// Whose it is.
    pub owner: Owner,
    /// What its owner calls it.
    pub name: Name,
    /// Which of its owner's sounds of that name it is.
    pub number: u64,
    /// A sound that starts later has a greater one, even in the place of another.
    pub serial: u64,
    /// What it plays, and how.
    pub cue: Cue,
    /// The seconds after which it ends, unless it loops.
    pub length: Option<f64>,
    /// How many seconds of it have been played, counting its intro and every turn.
    pub seconds: f64,
    /// How fast it goes until the next tick. It is 0 while it is paused, or its scene is covered.
    pub rate: f32,
    /// Whether its owner has paused it.
    pub is_paused: bool,
}

impl LastingSound {
    /// A loop that has yet to begin.
    pub const fn new(owner: Owner, name: Name, serial: u64, cue: Cue) -> Self {
        let (number, length, seconds, rate, is_paused) = (0, None, 0.0, 0.0, false);
        Self { owner, name, number, serial, cue, length, seconds, rate, is_paused }
    }
}
