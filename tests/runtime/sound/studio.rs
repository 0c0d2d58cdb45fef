//! A game that follows a script, and a mixer that keeps in step with its ticks.

use std::cell::Cell;

use greenroom::prelude::*;
use greenroom_host::{Mixer, Session};
use serde::{Deserialize, Serialize};

use super::{RATE, Yard, wav, wav_of};
use crate::rig::{Drive, Rig};

const TICK_RATE: u32 = 50;
/// The frames in a tick.
pub(super) const TICK: usize = (RATE / TICK_RATE) as usize;

/// A second in which each sample is its own index.
pub(super) const COUNT: Handle<Sound> = Handle::new("count.wav");
/// A tenth of a second that counts down from -1.
pub(super) const INTRO: Handle<Sound> = Handle::new("intro.wav");
/// A second at 8,000.
pub(super) const HUM: Handle<Sound> = Handle::new("hum.wav");
/// A second of 1,500 Hz, with a peak of 8,000.
pub(super) const WHISTLE: Handle<Sound> = Handle::new("whistle.wav");
/// Half a minute of Vorbis at 22,050 Hz, which is streamed.
pub(super) const TUNE: Handle<Sound> = Handle::new("tune.ogg");
pub(super) const TUNE_FILE: &[u8] = include_bytes!("../../../crates/examples/assets/tune.ogg");

/// Is called with the number of each tick that is recorded, from 0.
type Script = fn(&mut Context, u32) -> Result;

thread_local!(static SCRIPT: Cell<Script> = const { Cell::new(|_, _| Ok(())) });

#[derive(Serialize, Deserialize)]
struct Take {
    tick: Option<u32>,
    has_tune: bool,
}

impl Scene for Take {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        let sounds = [COUNT, INTRO, HUM, WHISTLE].into_iter();
        sounds.chain(self.has_tune.then_some(TUNE)).for_each(|sound| setup.load(sound));
        setup.command("roll", "", |take, _, ()| {
            take.tick = Some(0);
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let Some(tick) = self.tick else { return Ok(()) };
        self.tick = Some(tick + 1);
        SCRIPT.get()(ctx, tick)
    }
}

fn game(has_tune: bool) -> Game {
    Game::new("Studio").tick_rate(TICK_RATE).scene(Yard).start(Take { tick: None, has_tune })
}

pub(super) struct Studio {
    pub(super) session: Session,
    pub(super) rig: Rig,
    has_tune: bool,
}

impl Studio {
    pub(super) fn new(script: Script) -> Option<Self> {
        Self::start(script, false)
    }

    /// One that has [`TUNE`] too, and mixes at its rate.
    pub(super) fn with_tune(script: Script) -> Option<Self> {
        Self::start(script, true)
    }

    /// Plays so many ticks, and gives their frames on the scale of 16 bits.
    #[track_caller]
    pub(super) fn record(&mut self, ticks: usize) -> Vec<[i32; 2]> {
        let mut frames = Vec::new();
        for _ in 0..ticks {
            self.session.step().expect("the game runs");
            frames.extend(self.session.mixer().expect("it has one").render(1.0 / TICK_RATE as f32));
        }
        frames.into_iter().map(|frame| frame.map(|it| (it * 32768.0).round() as i32)).collect()
    }

    /// The same for the left side alone.
    #[track_caller]
    pub(super) fn left(&mut self, ticks: usize) -> Vec<i32> {
        self.record(ticks).into_iter().map(|[left, _]| left).collect()
    }

    /// The last frame of so many ticks.
    #[track_caller]
    pub(super) fn after(&mut self, ticks: usize) -> [i32; 2] {
        self.record(ticks).pop().expect("it is given some ticks")
    }

    /// Records 100 ticks. Then it shows that after a rewind, a load and a reload the same frames
    /// come again, but for one tick in which they cross-fade with what was playing.
    #[track_caller]
    pub(super) fn record_through_changes(&mut self) -> Vec<[i32; 2]> {
        let mut take = self.record(30);
        self.session.run(&["save(early)"]);
        take.extend(self.record(55));
        self.session.run(&["save(late)"]);
        take.extend(self.record(15));
        let ticks = Vec::from_iter(take.chunks(take.len() / 100));
        let again = |studio: &mut Self, from: usize, to: usize| {
            for (tick, expected) in (from..to).zip(&ticks[from..]) {
                assert_eq!(studio.record(1), *expected, "tick {tick}, on the way to {to}");
            }
        };
        for (change, from, to) in
            [("rewind(87)", 13, 50), ("load(late)", 85, 95), ("load(early)", 30, 60)]
        {
            self.session.run(&[change]);
            self.record(1);
            again(self, from + 1, to);
        }
        let has_tune = self.has_tune;
        self.session.replace(move || game(has_tune)).expect("the same code is taken");
        again(self, 60, 100);
        take
    }

    fn start(script: Script, has_tune: bool) -> Option<Self> {
        SCRIPT.set(script);
        let rig = Rig::new();
        rig.write("assets/count.wav", wav_of((0..RATE as i16).collect()));
        rig.write("assets/intro.wav", wav_of((1..=600).map(|it: i16| -it).collect()));
        rig.write("assets/hum.wav", wav(|_| 8000.0 / 32768.0));
        rig.write("assets/whistle.wav", wav_of([0, 8000, 0, -8000].repeat(1500)));
        rig.write("assets/tune.ogg", TUNE_FILE);
        let mut session = rig.play(move || game(has_tune))?;
        session.set_mixer(Mixer::offline(if has_tune { 22_050 } else { RATE }));
        session.run(&["wait(1)", "roll"]);
        Some(Self { session, rig, has_tune })
    }
}
