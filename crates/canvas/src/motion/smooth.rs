use serde::{Deserialize, Serialize};

use super::Blend;

/// A value that changes once a tick, and moves smoothly on a display that is faster than that.
///
/// ```
/// # use greenroom_canvas::Smooth;
/// let mut x = Smooth::new(10.0);
/// x.set(x.get() + 4.0); // In every tick.
/// assert_eq!(x.at(0.5), 12.0); // In `draw`, with `ctx.between()`.
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Smooth<T> {
    previous: T,
    current: T,
}

impl<T: Blend> Smooth<T> {
    /// A value at rest. Assign one of these to jump, with nothing shown on the way.
    pub const fn new(value: T) -> Self {
        Self { previous: value, current: value }
    }

    /// This tick's value.
    pub const fn get(&self) -> T {
        self.current
    }

    /// Gives this tick its value. Call it once in every tick, even when the value stays the same.
    pub const fn set(&mut self, value: T) {
        *self = Self { previous: self.current, current: value };
    }

    /// The value to draw, given `ctx.between()`.
    pub fn at(&self, between: f32) -> T {
        self.previous.blend(self.current, between)
    }
}
