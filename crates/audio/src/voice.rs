use std::sync::{Arc, Weak, atomic::Ordering::Relaxed};

use greenroom_abstractions::{AssetLookup, Cue, Volumes};
use greenroom_media::Sound;

use crate::{
    group::Groups,
    placement::Placement,
    playback::{Controls, Playback, Tone},
    reader::Reader,
    units::glide,
};

/// How a cue is played.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Once,
    Loop,
    Music,
}

/// A sound that is playing. Dropping it fades it out.
pub(crate) struct Voice {
    controls: Controls,
    pub(crate) cue: Cue,
    pub(crate) placement: Placement,
    sound: Weak<Sound>,
    /// How many seconds it takes to stop, unless it is left to end by itself.
    fade_out: Option<f32>,
}

impl Voice {
    /// Begins so many seconds in, unless the sound is not loaded or its group is full.
    pub(crate) fn start(
        groups: &mut Groups,
        assets: &dyn AssetLookup,
        (cue, placement): (Cue, Placement),
        mode: Mode,
        seconds: f64,
    ) -> Option<Self> {
        let sound = cue.sound.get(assets).ok()?;
        let usual_group = if mode == Mode::Music { Volumes::MUSIC } else { Volumes::EFFECTS };
        let track = groups.track(cue.group.unwrap_or(usual_group))?;
        if track.num_sounds() >= track.sound_capacity() {
            return None;
        }
        let reader = Reader::new(&cue, sound, assets, mode != Mode::Once, seconds);
        let (playback, controls) =
            Playback::new(reader, sound.sample_rate, &cue, placement, seconds);
        track.play(playback).ok()?;
        let (sound, fade_out) = (Arc::downgrade(sound), Some(cue.fade));
        Some(Self { controls, cue, placement, sound, fade_out })
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.controls.progress.has_begun.load(Relaxed)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.controls.progress.is_over.load(Relaxed)
    }

    /// Whether it can become this cue without starting again.
    pub(crate) fn continues_as(&self, cue: &Cue, assets: &dyn AssetLookup) -> bool {
        let is_same = |sound| self.sound.as_ptr() == Arc::as_ptr(sound);
        self.cue.group == cue.group && cue.sound.get(assets).is_ok_and(is_same)
    }

    /// Takes on a cue's volume, speed and pan over so many seconds.
    pub(crate) fn glide_to(&mut self, cue: Cue, seconds: f32) {
        if Tone::of(&cue) != Tone::of(&self.cue) {
            self.controls.tone.write((Tone::of(&cue), glide(seconds)));
        }
        (self.cue, self.fade_out) = (cue, Some(cue.fade));
    }

    pub(crate) fn place(&mut self, placement: Placement) {
        if std::mem::replace(&mut self.placement, placement) != placement {
            self.controls.placement.write(placement);
        }
    }

    /// Stops as quickly as it can without a click.
    pub(crate) fn cut(mut self) {
        self.fade_out = Some(0.0);
    }

    /// Lets it play to its end.
    pub(crate) fn detach(mut self) {
        self.fade_out = None;
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        self.fade_out.into_iter().for_each(|seconds| self.controls.stop.write(glide(seconds)));
    }
}
