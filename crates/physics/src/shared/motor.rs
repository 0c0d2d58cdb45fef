use serde::{Deserialize, Serialize};

use super::check::{self, Flaw, MAX_FORCE, MAX_VALUE};

/// Drives a hinge or a slider.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    /// In radians or units a second.
    pub speed: f32,
    /// The most torque or force that it uses.
    pub max_force: f32,
}

impl Motor {
    /// How quickly it reaches its speed, as far as its force allows.
    pub(crate) const GAIN: f32 = 1e4;

    pub(crate) fn check(self) -> Result<(), Flaw> {
        check::number("the motor's `speed`", self.speed, MAX_VALUE)?;
        check::within("the motor's `max_force`", self.max_force, 0.0..=MAX_FORCE)
    }
}
