use serde::{Deserialize, Serialize};

use super::{Blend, Ease};

/// Sixty ticks must make a second, although their `dt`s add up to a little less or more.
const ROUNDING: f64 = 1e-6;

/// A value on its way from one place to another.
///
/// ```
/// # use greenroom_canvas::{Ease, Tween};
/// let mut height = Tween::new(0.0, 100.0, 2.0).ease(Ease::InQuad);
/// height.advance(1.0); // In every tick, with `ctx.dt()`.
/// assert_eq!(height.value(), 25.0);
/// assert_eq!(height.at(0.5), 6.25); // In `draw`, with `ctx.between()`.
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tween<T> {
    from: T,
    to: T,
    seconds: f32,
    ease: Ease,
    ending: Ending,
    /// The seconds so far, negative during a delay. An `f32` would stop counting in a tween that repeats for days.
    elapsed: f64,
    /// How much of that the last tick added.
    step: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Ending {
    #[default]
    Stop,
    Repeat,
    PingPong,
}

impl<T: Blend> Tween<T> {
    /// A change at a steady speed. One that takes no time is done at once.
    pub const fn new(from: T, to: T, seconds: f32) -> Self {
        let seconds = seconds.max(0.0);
        Self {
            from,
            to,
            seconds,
            ease: Ease::Linear,
            ending: Ending::Stop,
            elapsed: 0.0,
            step: 0.0,
        }
    }

    /// A value that has already arrived.
    pub const fn still(value: T) -> Self {
        Self::new(value, value, 0.0)
    }

    /// Sets the easing.
    #[must_use]
    pub const fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Waits at the start for this long first.
    #[must_use]
    pub const fn delay(self, seconds: f32) -> Self {
        Self { elapsed: -seconds.max(0.0) as f64, ..self }
    }

    /// Starts again whenever it arrives.
    #[must_use]
    pub const fn repeat(self) -> Self {
        Self { ending: Ending::Repeat, ..self }
    }

    /// Goes there and back, for ever.
    #[must_use]
    pub const fn ping_pong(self) -> Self {
        Self { ending: Ending::PingPong, ..self }
    }

    /// Heads somewhere else from where it is now, with the same easing, and stops there.
    pub fn go_to(&mut self, to: T, seconds: f32) {
        *self = Self::new(self.value(), to, seconds).ease(self.ease);
    }

    /// Sets out for a target, unless the tween has it already, so it can be called in every tick.
    pub fn head_for(&mut self, to: T, seconds: f32)
    where
        T: PartialEq,
    {
        if to != self.to {
            self.go_to(to, seconds);
        }
    }

    /// Lets time pass, and says whether that ended it. Call it in every tick, even after the end.
    pub fn advance(&mut self, dt: f32) -> bool {
        let was_done = self.is_done();
        self.step = if dt.is_finite() && !was_done { dt.max(0.0) } else { 0.0 };
        self.elapsed += f64::from(self.step);
        !was_done && self.is_done()
    }

    /// Whether it has arrived for good.
    pub fn is_done(&self) -> bool {
        self.ending == Ending::Stop && self.progress(self.elapsed) >= 1.0
    }

    /// Where it is heading.
    pub const fn target(&self) -> T {
        self.to
    }

    /// This tick's value. At the end it is exactly the target.
    pub fn value(&self) -> T {
        self.at(1.0)
    }

    /// The value to draw, given `ctx.between()`.
    pub fn at(&self, between: f32) -> T {
        match self.progress(self.elapsed - f64::from(self.step * (1.0 - between))) {
            1.0.. => self.to,
            time => self.from.blend(self.to, self.ease.at(time)),
        }
    }

    /// The share of the way's time that has passed.
    fn progress(&self, elapsed: f64) -> f32 {
        let laps = elapsed / f64::from(self.seconds);
        let share = match self.ending {
            _ if elapsed < 0.0 => 0.0,
            _ if !laps.is_finite() => 1.0,
            Ending::Stop if laps >= 1.0 - ROUNDING => 1.0,
            Ending::Stop => laps,
            Ending::Repeat => laps.fract(),
            Ending::PingPong => 1.0 - (laps % 2.0 - 1.0).abs(),
        };
        share as f32
    }
}
