use serde::{Deserialize, Serialize};

/// How many of the game's units make a metre. Every tolerance follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scale(pub(crate) f32);

impl Scale {
    /// How far a character or a cast may sink into something before it counts as a hit.
    pub(crate) fn slop(self) -> f32 {
        self.0 / 1024.0
    }

    /// How close a character must be to touch something.
    pub(crate) fn touch(self) -> f32 {
        1.5 * self.slop()
    }

    /// How close a dynamic body must be. The solver makes a contact at the same distance.
    pub(crate) fn prediction(self) -> f32 {
        0.02 * self.0
    }

    /// The radius that a character's corners are given, so that they glide over small flaws.
    pub(crate) fn rounding(self) -> f32 {
        16.0 * self.slop()
    }

    /// The solver's own limit.
    pub(crate) fn max_speed(self) -> f32 {
        400.0 * self.0
    }
}
