//! What a game's players hear, as samples from a mixer with no device.

mod groups;
mod lasting;
mod placing;
mod studio;

use greenroom::{Volumes, prelude::*};
use greenroom_host::{Mixer, Session};
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says};

const RATE: u32 = 6000;
/// A second at 0.25.
const BELL: Handle<Sound> = Handle::new("bell.wav");
/// A second that climbs from 0 to 0.5, so a sample tells how far it has come.
const RAMP: Handle<Sound> = Handle::new("ramp.wav");

#[derive(Serialize, Deserialize)]
struct Hall;

impl Scene for Hall {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(BELL);
        setup.load(RAMP);
        setup.command("tune", "", |_, ctx, ()| ctx.play_music(RAMP));
        setup.command("hush", "", |_, ctx, ()| {
            ctx.stop_music();
            Ok(())
        });
        setup.command("lost", "", |_, ctx, ()| ctx.play(Handle::new("absent.wav")));
        setup.command(
            "fade(group, volume, seconds)",
            "",
            |_, ctx, (group, volume, seconds): (Name, _, _)| {
                ctx.model_mut::<Volumes>()?.fade(group, volume, seconds);
                Ok(())
            },
        );
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") { ctx.play(BELL) } else { Ok(()) }
    }
}

/// Turns the tune down.
#[derive(Serialize, Deserialize)]
struct Menu;

impl Scene for Menu {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.play_music(Cue::of(RAMP).volume(0.5))
    }
}

#[derive(Serialize, Deserialize)]
struct Trap;

impl Scene for Trap {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.play(BELL)?;
        ctx.play_music(BELL)?;
        bail!("it is a trap")
    }
}

#[derive(Serialize, Deserialize)]
struct Yard;

impl Scene for Yard {}

/// Rings in every tick, so a trial tick would.
#[derive(Serialize, Deserialize)]
struct Ringer;

impl System for Ringer {
    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.play(BELL)
    }
}

fn game() -> Game {
    Game::new("Bells").model(Volumes::default()).scene(Menu).scene(Trap).scene(Yard).start(Hall)
}

fn wav(sample: impl Fn(u32) -> f32) -> Vec<u8> {
    wav_of((0..RATE).map(|index| (sample(index) * 32768.0) as i16).collect())
}

fn wav_of(samples: Vec<i16>) -> Vec<u8> {
    let numbers =
        |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let length = 2 * samples.len() as u32;
    let parts: [Vec<u8>; 7] = [
        b"RIFF".into(),
        numbers(&[36 + length]),
        b"WAVEfmt ".into(),
        // PCM in one channel, with two bytes to a frame and 16 bits to a sample.
        numbers(&[16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002]),
        b"data".into(),
        numbers(&[length]),
        samples.into_iter().flat_map(i16::to_le_bytes).collect(),
    ];
    parts.concat()
}

fn start() -> Option<(Rig, Session)> {
    let rig = Rig::new();
    rig.write("assets/bell.wav", wav(|_| 0.25));
    rig.write("assets/ramp.wav", wav(|index| 0.5 * index as f32 / RATE as f32));
    let mut session = rig.play(game)?;
    session.set_mixer(Mixer::offline(RATE));
    Some((rig, session))
}

/// Runs commands and a frame, and checks the level that is heard so many seconds later.
#[track_caller]
fn hear(session: &mut Session, commands: &[&str], seconds: f32, expected: f32) {
    session.run(commands);
    session.run(&["wait(1)"]);
    let samples = session.mixer().expect("it has one").render(seconds);
    let [left, right] = samples[samples.len() - 1];
    assert!((left - expected).abs() < 0.005 && left == right, "heard {left}, not {expected}");
}

#[test]
fn an_effect_plays_once_and_two_add_up() {
    let Some((_rig, mut session)) = start() else { return };
    hear(&mut session, &[], 0.1, 0.0);
    hear(&mut session, &["press(confirm)"], 0.5, 0.25);
    hear(&mut session, &["press(confirm)"], 0.4, 0.5);
    hear(&mut session, &[], 0.4, 0.25);
    hear(&mut session, &[], 0.4, 0.0);
    assert_says(session.refusal("lost"), &["`absent.wav` is not loaded"]);
}

#[test]
fn music_loops_and_a_covering_scene_only_turns_it_down() {
    let Some((_rig, mut session)) = start() else { return };
    hear(&mut session, &["tune"], 1.2, 0.1);
    hear(&mut session, &["scene.push(menu)"], 0.2, 0.2 * 0.5);
    hear(&mut session, &["scene.pop"], 0.2, 0.3);
    hear(&mut session, &["hush"], 0.1, 0.0);
}

#[test]
fn groups_set_the_volume_of_what_is_playing_and_fade() {
    let Some((_rig, mut session)) = start() else { return };
    hear(&mut session, &["fade(music, 0, 0)", "tune", "press(confirm)"], 0.1, 0.25);
    hear(&mut session, &["fade(effects, 0.5, 0)", "fade(master, 0.4, 0)"], 0.1, 0.25 * 0.5 * 0.4);
    hear(&mut session, &["fade(effects, 1, 0)", "fade(master, 1, 0)"], 0.1, 0.25);
    // A fade is even in decibels, so half way to a quarter is a half.
    hear(&mut session, &["fade(master, 0.25, 0.4)"], 0.2, 0.125);
    hear(&mut session, &[], 0.3, 0.0625);
}

#[test]
fn a_scenes_sounds_end_with_it_and_a_failed_switch_is_not_heard() {
    let Some((_rig, mut session)) = start() else { return };
    hear(&mut session, &["tune"], 0.1, 0.05);
    assert_says(session.refusal("scene.push(trap)"), &["it is a trap"]);
    hear(&mut session, &[], 0.1, 0.1);
    hear(&mut session, &["press(confirm)"], 0.1, 0.15 + 0.25);
    hear(&mut session, &["scene.goto(yard)"], 0.1, 0.0);
}

#[test]
fn a_rewind_and_a_trial_tick_play_no_effect_and_the_music_goes_back_and_then_plays_on() {
    let Some((_rig, mut session)) = start() else { return };
    hear(&mut session, &["tune", "press(confirm)", "wait(10)", "pause"], 1.2, 0.1);
    // The tune had played for ten ticks of the game.
    let rewound = 0.5 * 8.0 / 60.0;
    hear(&mut session, &["rewind(2)"], 0.2, rewound + 0.1);
    session.replace(|| game().system(Ringer)).expect("the new code is taken");
    hear(&mut session, &[], 0.2, rewound + 0.2);
    hear(&mut session, &["step(1)"], 0.2, rewound + 0.3 + 0.25);
}

#[test]
fn a_save_brings_its_music_back() {
    let Some((_rig, mut session)) = start() else { return };
    hear(&mut session, &["tune", "save(tuned)", "scene.goto(yard)"], 0.1, 0.0);
    hear(&mut session, &["load(tuned)"], 0.2, 0.1);
}
