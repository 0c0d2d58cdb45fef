//! From a game's numbers, which may be anything, to kira's.

use std::time::Duration;

use kira::{Decibels, Tween};

/// A quicker change of volume than this is heard as a click.
const SHORTEST_FADE: f32 = 0.01;
const LONGEST_FADE: f32 = 3600.0;

/// In seconds. What a game changes in every tick glides for about as long, so it has no steps.
pub(crate) const TICK: f32 = 1.0 / 60.0;

pub(crate) fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * within(volume, 0.0, 4.0, 0.0).log10()).max(Decibels::SILENCE.0))
}

pub(crate) fn glide(seconds: f32) -> Tween {
    let seconds = within(seconds, SHORTEST_FADE, LONGEST_FADE, SHORTEST_FADE);
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

pub(crate) fn within(value: f32, least: f32, most: f32, for_nan: f32) -> f32 {
    if value.is_nan() { for_nan } else { value.clamp(least, most) }
}
