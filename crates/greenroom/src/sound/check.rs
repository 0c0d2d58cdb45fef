use greenroom_abstractions::{Cue, Result};
use greenroom_media::Sound;

use super::SoundError;
use crate::Assets;

/// In seconds. A streamed sound seeks at every turn.
const SHORTEST_LOOP: f64 = 0.01;
/// In seconds. An editor shows a sound's length rounded, and that is then typed as the loop's end.
const ROUNDING: f64 = 0.001;

/// Refuses a cue that cannot be played, and gives its length in seconds, with its intro. An optional
/// sound that is missing has no length.
pub(crate) fn check(cue: &Cue, assets: &Assets) -> Result<f64> {
    let intro = cue.intro.map(|intro| assets.optional(intro)).transpose()?.flatten();
    let Some(sound) = assets.optional(cue.sound)? else { return Ok(0.0) };
    let (name, rate, length) = (cue.sound.name(), sound.sample_rate, seconds(sound));

    let (start, end) = (cue.loop_start.unwrap_or(0.0), cue.loop_end.unwrap_or(length));
    let fits = start >= 0.0 && end - start >= SHORTEST_LOOP && end <= length + ROUNDING;
    if !fits && cue.loop_start.or(cue.loop_end).is_some() {
        return Err(SoundError::LoopPoints { sound: name, length, start, end }.into());
    }
    match cue.intro.zip(intro) {
        Some((handle, intro)) if intro.sample_rate != rate => {
            let (intro, intro_rate) = (handle.name(), intro.sample_rate);
            Err(SoundError::IntroRate { intro, intro_rate, sound: name, rate }.into())
        }
        _ => Ok(length + intro.map_or(0.0, |intro| seconds(intro))),
    }
}

pub(crate) fn seconds(sound: &Sound) -> f64 {
    sound.frame_count() as f64 / f64::from(sound.sample_rate.max(1))
}
