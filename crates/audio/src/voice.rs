use std::sync::{Arc, Weak};

use greenroom_abstractions::Cue;
use greenroom_media::Sound;
use kira::{
    Frame,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings},
    },
    track::TrackHandle,
};

use crate::units::{decibels, glide, panning, rate};

/// A sound that is playing. Dropping it fades it out.
pub(crate) struct Voice {
    handle: StaticSoundHandle,
    cue: Cue,
    sound: Weak<Sound>,
}

/// The sound as kira plays it.
pub(crate) fn convert(sound: &Sound) -> StaticSoundData {
    let sample = |sample: i16| f32::from(sample) / 32768.0;
    let frames = sound.frames.iter().map(|&[left, right]| Frame::new(sample(left), sample(right)));
    StaticSoundData {
        sample_rate: sound.sample_rate.max(1),
        frames: frames.collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}

impl Voice {
    /// Begins, unless the track is full.
    pub(crate) fn start(
        track: &mut TrackHandle,
        cue: Cue,
        sound: &Arc<Sound>,
        data: &StaticSoundData,
    ) -> Option<Self> {
        let data = data
            .volume(decibels(cue.volume))
            .playback_rate(rate(cue.speed))
            .panning(panning(cue.pan))
            .fade_in_tween((cue.fade > 0.0).then(|| glide(cue.fade)));
        Some(Self { handle: track.play(data).ok()?, cue, sound: Arc::downgrade(sound) })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.handle.state() == PlaybackState::Stopped
    }

    /// Whether it can become this cue without starting again.
    pub(crate) fn continues_as(&self, cue: Cue, sound: &Arc<Sound>) -> bool {
        self.cue.group == cue.group && self.sound.as_ptr() == Arc::as_ptr(sound)
    }

    pub(crate) fn glide_to(&mut self, cue: Cue) {
        if self.cue != cue {
            // A tune that was turned down slowly comes back up as slowly.
            let tween = glide(if cue.fade > 0.0 { cue.fade } else { self.cue.fade });
            self.handle.set_volume(decibels(cue.volume), tween);
            self.handle.set_playback_rate(rate(cue.speed), tween);
            self.handle.set_panning(panning(cue.pan), tween);
            self.cue = cue;
        }
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        self.handle.stop(glide(self.cue.fade));
    }
}
