use serde::{Deserialize, Serialize};

/// What is done to all the sounds of a group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct GroupEffects {
    /// See [`low_pass`](Self::low_pass()).
    pub low_pass: Option<f32>,
    /// The level of the [`reverb`](Self::reverb()).
    pub reverb: f32,
    /// The seconds in which the reverb dies away.
    pub decay: f32,
    /// See [`fade`](Self::fade()).
    pub fade: f32,
}

impl GroupEffects {
    /// Leaves the sounds as they are.
    pub const NONE: Self = Self { low_pass: None, reverb: 0.0, decay: 1.0, fade: 0.0 };

    /// Muffles what is above this frequency, from 20 to 20,000 Hz, by 12 dB an octave.
    pub const fn low_pass(self, hertz: f32) -> Self {
        Self { low_pass: Some(hertz), ..self }
    }

    /// Adds reverb at a level from 0 to 1, which falls by 60 dB in `decay` seconds, from 0.1 to 20.
    pub const fn reverb(self, level: f32, decay: f32) -> Self {
        Self { reverb: level, decay, ..self }
    }

    /// Brings them in over so many seconds, and takes as long to go back.
    pub const fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }
}
