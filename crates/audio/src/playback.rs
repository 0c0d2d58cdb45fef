//! The half of a voice that the device runs. kira's own streaming needs a thread for each sound,
//! which a browser does not have, and its other sounds are decoded whole to floats.

use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use greenroom_abstractions::Cue;
use kira::{
    Decibels, Frame, Panning, Parameter, Tween, Tweenable,
    command::{CommandReader, CommandWriter, command_writer_and_reader},
    info::Info,
    sound::{Sound, SoundData},
};

use crate::{
    placement::Placement,
    reader::Reader,
    resampler::Resampler,
    units::{TICK, decibels, glide, within},
};

/// The parts of a cue that can change while it plays.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tone {
    volume: Decibels,
    rate: f32,
    pan: f32,
}

impl Tone {
    pub(crate) fn of(cue: &Cue) -> Self {
        let (volume, pan) = (decibels(cue.volume), within(cue.pan, -1.0, 1.0, 0.0));
        Self { volume, rate: cue.playback_rate(), pan }
    }
}

/// Reaches a [`Playback`] from the game's thread.
pub(crate) struct Controls {
    pub(crate) tone: CommandWriter<(Tone, Tween)>,
    pub(crate) placement: CommandWriter<Placement>,
    pub(crate) stop: CommandWriter<Tween>,
    pub(crate) progress: Arc<Progress>,
}

#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) has_begun: AtomicBool,
    pub(crate) is_over: AtomicBool,
}

pub(crate) struct Playback {
    /// kira keeps a finished sound until its track is given another, so this is let go sooner.
    source: Option<Resampler>,
    sample_rate: f64,
    volume: Parameter<Decibels>,
    rate: Parameter<f32>,
    pan: Parameter<f32>,
    fade: Parameter<Decibels>,
    place_gain: Parameter<f32>,
    place_pan: Parameter<f32>,
    is_point: bool,
    is_stopping: bool,
    /// Each side's gain at the end of the last chunk.
    gains: Frame,
    tone: CommandReader<(Tone, Tween)>,
    placement: CommandReader<Placement>,
    stop: CommandReader<Tween>,
    progress: Arc<Progress>,
}

impl Playback {
    /// `seconds` is how far the reader has come.
    pub(crate) fn new(
        reader: Reader,
        sample_rate: u32,
        cue: &Cue,
        place: Placement,
        seconds: f64,
    ) -> (Self, Controls) {
        let (Tone { volume, rate, pan }, progress) = (Tone::of(cue), Arc::<Progress>::default());
        let mut fade = fixed(Decibels::IDENTITY);
        let age = seconds as f32 / rate;
        if age < cue.fade {
            fade = fixed(Decibels(Decibels::SILENCE.0 * (1.0 - age / cue.fade)));
            fade.set(Decibels::IDENTITY.into(), glide(cue.fade - age));
        }
        let (set_tone, tone) = command_writer_and_reader();
        let (set_placement, placement) = command_writer_and_reader();
        let (set_stop, stop) = command_writer_and_reader();
        let mut playback = Self {
            source: Some(Resampler::new(reader)),
            sample_rate: sample_rate.max(1).into(),
            volume: fixed(volume),
            rate: fixed(rate),
            pan: fixed(pan),
            fade,
            place_gain: fixed(place.gain),
            place_pan: fixed(place.pan),
            is_point: place.is_point,
            is_stopping: false,
            gains: Frame::ZERO,
            tone,
            placement,
            stop,
            progress: progress.clone(),
        };
        // One that is joined halfway rises from nothing over its first chunk, or it would click.
        if seconds == 0.0 {
            playback.gains = playback.current_gains();
        }
        (playback, Controls { tone: set_tone, placement: set_placement, stop: set_stop, progress })
    }

    fn current_gains(&self) -> Frame {
        let level = self.volume.value().as_amplitude() * self.fade.value().as_amplitude();
        let pan = Panning(self.pan.value() + self.place_pan.value());
        Frame::from_mono(level * self.place_gain.value()).panned(pan)
    }
}

impl Sound for Playback {
    fn on_start_processing(&mut self) {
        self.progress.has_begun.store(true, Relaxed);
        if let Some((Tone { volume, rate, pan }, tween)) = self.tone.read() {
            self.volume.set(volume.into(), tween);
            self.rate.set(rate.into(), tween);
            self.pan.set(pan.into(), tween);
        }
        if let Some(Placement { gain, pan, is_point }) = self.placement.read() {
            self.place_gain.set(gain.into(), glide(TICK));
            self.place_pan.set(pan.into(), glide(TICK));
            self.is_point = is_point;
        }
        if let Some(tween) = self.stop.read() {
            self.fade.set(Decibels::SILENCE.into(), tween);
            self.is_stopping = true;
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let (count, seconds) = (out.len() as f32, dt * out.len() as f64);
        for it in [&mut self.rate, &mut self.pan, &mut self.place_gain, &mut self.place_pan] {
            it.update(seconds, info);
        }
        self.volume.update(seconds, info);
        let has_faded = self.fade.update(seconds, info);
        let (from, to) = (self.gains, self.current_gains());
        let Some(source) = &mut self.source else { return out.fill(Frame::ZERO) };

        // The rounding makes it exactly 1 for a sound at the device's own rate.
        let step = self.sample_rate / dt.recip().round();
        for (index, out) in out.iter_mut().enumerate() {
            let along = (index + 1) as f32 / count;
            let frame = source.next(step * f64::from(self.rate.interpolated_value(along.into())));
            let frame = if self.is_point { frame.as_mono() } else { frame };
            let gains = from + (to - from) * along;
            *out = Frame::new(frame.left * gains.left, frame.right * gains.right);
        }
        self.gains = to;
        if source.is_over() || self.is_stopping && has_faded {
            self.source = None;
            self.progress.is_over.store(true, Relaxed);
        }
    }

    fn finished(&self) -> bool {
        self.source.is_none()
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

pub(crate) fn fixed<T: Tweenable>(value: T) -> Parameter<T> {
    Parameter::new(kira::Value::Fixed(value), value)
}
