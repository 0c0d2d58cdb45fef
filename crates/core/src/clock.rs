use serde::{Deserialize, Serialize};

use crate::{CoreError, error::check_time};

/// Game time. It moves only when the architecture ticks, never by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    tick: u64,
    seconds: f64,
    dt: f64,
    tick_rate: u32,
    scale: f32,
    paused: bool,
}

impl Clock {
    pub(crate) fn new(tick_rate: u32) -> Self {
        Self {
            tick: 0,
            seconds: 0.0,
            dt: 0.0,
            tick_rate: tick_rate.max(1),
            scale: 1.0,
            paused: false,
        }
    }

    /// The number of this tick, from 1. Ticks go on during a pause.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Seconds of game time since the start.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Seconds of game time in this tick: scaled, and 0 during a pause.
    pub fn dt(&self) -> f32 {
        self.dt as f32
    }

    /// Seconds in a tick, whatever the pause and the scale. Menus move by this.
    pub fn real_dt(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// Whether game time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or restarts game time, from the next tick. Systems keep running, with a `dt` of 0.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// How fast game time passes.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Sets the time scale, from the next tick: 0.5 is slow motion.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), CoreError> {
        self.scale = check_time("a time scale", scale)?;
        Ok(())
    }

    /// Moves to the next tick, and gives its length in game time.
    pub(crate) fn advance(&mut self, tick_rate: u32) -> f64 {
        // The rate is the configuration's, not that of the build which saved this clock.
        self.tick_rate = tick_rate.max(1);
        self.dt = if self.paused { 0.0 } else { f64::from(self.scale) / f64::from(self.tick_rate) };
        self.tick += 1;
        self.seconds += self.dt;
        self.dt
    }
}
