//! From a game's numbers, which may be anything, to kira's.

use std::time::Duration;

use kira::{Decibels, Panning, PlaybackRate, Tween};

/// A quicker change of volume than this is heard as a click.
const SHORTEST_FADE: f32 = 0.01;
const LONGEST_FADE: f32 = 3600.0;

pub(crate) fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * within(volume, 0.0, 4.0, 0.0).log10()).max(Decibels::SILENCE.0))
}

pub(crate) fn rate(speed: f32) -> PlaybackRate {
    PlaybackRate(within(speed, 1.0 / 16.0, 16.0, 1.0).into())
}

pub(crate) fn panning(pan: f32) -> Panning {
    Panning(within(pan, -1.0, 1.0, 0.0))
}

pub(crate) fn glide(seconds: f32) -> Tween {
    let seconds = within(seconds, SHORTEST_FADE, LONGEST_FADE, SHORTEST_FADE);
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

fn within(value: f32, least: f32, most: f32, for_nan: f32) -> f32 {
    if value.is_nan() { for_nan } else { value.clamp(least, most) }
}
