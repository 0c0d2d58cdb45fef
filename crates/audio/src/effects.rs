//! A group's low-pass filter and reverb. kira cannot add an effect to a track that is playing, so
//! each group has both, and they do no work while they are not heard.

use greenroom_abstractions::GroupEffects;
use kira::{
    Frame, Mix, Parameter, Tween,
    command::{CommandReader, CommandWriter, command_writer_and_reader},
    effect::{
        Effect, EffectBuilder,
        filter::{FilterBuilder, FilterHandle},
        reverb::{ReverbBuilder, ReverbHandle},
    },
    info::Info,
    track::TrackBuilder,
};

use crate::{
    playback::fixed,
    units::{glide, within},
};

/// The resonance at which kira's filter is flattest, and is 3 dB down at its cutoff.
const BUTTERWORTH: f64 = (2.0 - std::f64::consts::SQRT_2) / 1.9;
/// In seconds, the mean delay of the reverb's comb filters.
const ECHO: f64 = 1378.0 / 44_100.0;
/// The reverb is over when it has been below this level for longer than all its delays.
const INAUDIBLE: f32 = 1e-5;
const LONGEST_DELAY: f64 = 0.1;
/// Below about 200 Hz the reverb's delays would have no samples, and it would panic.
const LOWEST_RATE: u32 = 1000;

/// The half that the game's thread holds.
pub(crate) struct Effects {
    current: GroupEffects,
    filter: FilterHandle,
    reverb: ReverbHandle,
    levels: CommandWriter<([f32; 2], Tween)>,
}

impl Effects {
    pub(crate) fn add_to(track: &mut TrackBuilder, current: GroupEffects) -> Self {
        let filter = FilterBuilder::new().resonance(BUTTERWORTH);
        let (low_pass, filter) = filter.cutoff(cutoff(current.low_pass.unwrap_or(0.0))).build();
        let (room, reverb) = ReverbBuilder::new().mix(Mix::WET).feedback(feedback(current)).build();
        let (writer, reader) = command_writer_and_reader();
        let [filtered, sent] = levels(current).map(fixed);
        let (wet, quiet) = (Vec::new(), LONGEST_DELAY);
        let chain = Chain { low_pass, room, filtered, sent, levels: reader, wet, quiet };
        track.add_built_effect(Box::new(chain));
        Self { current, filter, reverb, levels: writer }
    }

    pub(crate) fn follow(&mut self, new: GroupEffects) {
        let old = std::mem::replace(&mut self.current, new);
        if old == new {
            return;
        }
        let tween = glide(if new.fade > 0.0 { new.fade } else { old.fade });
        // An effect that is off has no setting to glide from, and one that goes off keeps its own.
        let from = |was_on| if was_on { tween } else { glide(0.0) };
        if let Some(hertz) = new.low_pass {
            self.filter.set_cutoff(cutoff(hertz), from(old.low_pass.is_some()));
        }
        if new.reverb > 0.0 {
            self.reverb.set_feedback(feedback(new), from(old.reverb > 0.0));
        }
        self.levels.write((levels(new), tween));
    }
}

fn cutoff(hertz: f32) -> f64 {
    within(hertz, 20.0, 20_000.0, 20_000.0).into()
}

/// What is left of the reverb after each echo, if it is to lose 60 dB in its decay time.
fn feedback(effects: GroupEffects) -> f64 {
    0.001_f64.powf(ECHO / f64::from(within(effects.decay, 0.1, 20.0, 1.0)))
}

fn levels(effects: GroupEffects) -> [f32; 2] {
    [effects.low_pass.is_some().into(), within(effects.reverb, 0.0, 1.0, 0.0)]
}

/// The half that the device runs.
struct Chain {
    low_pass: Box<dyn Effect>,
    room: Box<dyn Effect>,
    /// How much of the sound goes through the filter.
    filtered: Parameter<f32>,
    /// How much of it is sent to the reverb.
    sent: Parameter<f32>,
    levels: CommandReader<([f32; 2], Tween)>,
    wet: Vec<Frame>,
    /// For how many seconds the reverb has been silent.
    quiet: f64,
}

impl Effect for Chain {
    fn init(&mut self, sample_rate: u32, chunk: usize) {
        self.wet.resize(chunk, Frame::ZERO);
        self.low_pass.init(sample_rate, chunk);
        self.room.init(sample_rate.max(LOWEST_RATE), chunk);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.low_pass.on_change_sample_rate(sample_rate);
        self.room.on_change_sample_rate(sample_rate.max(LOWEST_RATE));
    }

    fn on_start_processing(&mut self) {
        self.low_pass.on_start_processing();
        self.room.on_start_processing();
        if let Some(([filtered, sent], tween)) = self.levels.read() {
            self.filtered.set(filtered.into(), tween);
            self.sent.set(sent.into(), tween);
        }
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, info: &Info) {
        let (count, wet) = (frames.len() as f64, &mut self.wet[..frames.len()]);
        let at =
            |level: &Parameter<f32>, index| level.interpolated_value((index + 1) as f64 / count);
        let is_on = |level: &Parameter<f32>| level.value() + level.previous_value() > 0.0;
        let is_audible = |it: &Frame| it.left.abs().max(it.right.abs()) > INAUDIBLE;
        self.filtered.update(dt * count, info);
        self.sent.update(dt * count, info);

        if is_on(&self.filtered) {
            wet.copy_from_slice(frames);
            self.low_pass.process(wet, dt, info);
            for (index, (frame, &wet)) in frames.iter_mut().zip(&*wet).enumerate() {
                *frame += (wet - *frame) * at(&self.filtered, index);
            }
        }
        if is_on(&self.sent) && frames.iter().any(is_audible) {
            self.quiet = 0.0;
        }
        if self.quiet < LONGEST_DELAY {
            for (index, (&frame, wet)) in frames.iter().zip(&mut *wet).enumerate() {
                *wet = frame * at(&self.sent, index);
            }
            self.room.process(wet, dt, info);
            self.quiet = if wet.iter().any(is_audible) { 0.0 } else { self.quiet + dt * count };
            frames.iter_mut().zip(&*wet).for_each(|(frame, &wet)| *frame += wet);
        }
    }
}
