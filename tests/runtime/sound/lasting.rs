//! Loops and music, frame by frame.

use greenroom::prelude::*;
use greenroom_host::asset_cache;

use super::{
    studio::{COUNT, HUM, INTRO, Studio, TICK, TUNE, TUNE_FILE},
    wav_of,
};
use crate::rig::{Drive, assert_says, message};

fn left(frames: Vec<[i32; 2]>) -> impl Iterator<Item = i32> {
    frames.into_iter().map(|[left, _]| left)
}

#[test]
fn a_loop_has_no_seam_and_is_right_after_a_rewind_and_a_load() {
    let Some(mut studio) = Studio::new(|ctx, _| ctx.loop_sound("count", COUNT)) else { return };
    assert!(left(studio.record_through_changes()).eq((0..6000).chain(0..6000)));
}

#[test]
fn music_plays_its_intro_once_and_then_goes_round_between_its_loop_points() {
    let Some(mut studio) = Studio::new(|ctx, tick| match tick {
        0 => ctx.play_music(Cue::of(COUNT).intro(INTRO).loop_start(0.2).loop_end(0.55)),
        // The same sound plays on as it began.
        40 => ctx.play_music(COUNT),
        _ => Ok(()),
    }) else {
        return;
    };
    let expected = (-600..0).rev().chain(0..1200).chain((1200..3300).cycle());
    assert!(left(studio.record_through_changes()).eq(expected.take(100 * TICK)));
}

#[test]
fn music_finds_its_place_after_its_intro_has_been_released() {
    let Some(mut studio) = Studio::new(|ctx, tick| match tick {
        0 => ctx.play_music(Cue::of(COUNT).intro(INTRO)),
        _ => ctx.play_music(COUNT),
    }) else {
        return;
    };
    studio.after(5);
    let mut mix = greenroom_abstractions::Mix::default();
    let saved = studio.session.state("/engine/sounds/tune/cue");
    (mix.music, mix.music_seconds) = (serde_json::from_value(saved).unwrap(), 0.6);

    let files = greenroom_host::MemorySource::default();
    files.insert("count.wav", wav_of((0..6000).collect()));
    let mut without_the_intro = asset_cache(files);
    without_the_intro.load(COUNT).unwrap();
    let mut mixer = greenroom_host::Mixer::offline(super::RATE);
    mixer.follow(mix, &without_the_intro);
    let [left, _] = mixer.render(0.1)[300];
    assert!((left * 32768.0 - 3300.0).abs() < 4.0, "{}", left * 32768.0);
}

#[test]
fn streamed_music_gives_the_frames_of_its_file_round_a_loop_and_through_a_rewind_and_a_load() {
    let Some(mut studio) = Studio::with_tune(|ctx, tick| match tick {
        0 => ctx.play_music(Cue::of(TUNE).loop_start(0.3).loop_end(1.1)),
        _ => Ok(()),
    }) else {
        return;
    };
    let files = greenroom_host::MemorySource::default();
    files.insert("tune.ogg", TUNE_FILE);
    let tune = asset_cache(files).load(TUNE).unwrap();
    assert!(tune.bytes() < TUNE_FILE.len() * 5 / 4, "it takes {} bytes", tune.bytes());

    let frames = tune.frames();
    let expected = frames[..6615].iter().chain(frames[6615..24_255].iter().cycle());
    let heard = studio.record_through_changes();
    assert!(heard.iter().any(|frame| frame[0] > 1000));
    assert!(heard.into_iter().eq(expected.take(44_100).map(|frame| frame.map(i32::from))));
}

#[test]
fn a_loop_pauses_goes_on_from_there_and_stops() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        match tick {
            0 => ctx.loop_sound("count", COUNT)?,
            20 | 40 => ctx.set_sound_paused("count", tick == 20),
            90 => ctx.stop_sound("count"),
            _ => {}
        }
        Ok(())
    }) else {
        return;
    };
    let heard = Vec::from_iter(left(studio.record_through_changes()));
    let ticks = |from: usize, to: usize| heard[from * TICK..to * TICK].iter().copied();
    assert!(ticks(0, 20).eq(0..2400));
    assert!(ticks(21, 40).chain(ticks(91, 100)).all(|sample| sample == 0));
    assert!(ticks(41, 90).eq((2520..6000).chain(0..2400)));
}

#[test]
fn a_loop_changes_its_volume_and_pitch_without_starting_again() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        match tick {
            0 => ctx.loop_sound("count", COUNT)?,
            10 => ctx.loop_sound("count", Cue::of(COUNT).volume(0.25))?,
            20 => ctx.change_sound("count", |cue| cue.volume(1.0).speed(2.0)),
            30 => assert_eq!(ctx.sound_seconds("count").map(|it| it as f32), Some(0.76)),
            _ => {}
        }
        Ok(())
    }) else {
        return;
    };
    assert_eq!(studio.after(20), [600; 2]);
    let heard = studio.left(11);
    assert!(heard[TICK..].windows(2).all(|pair| pair[1] - pair[0] == 2));
    // The state counts the change as sudden, and the mixer glides for a tick.
    assert!((2400 + 2 * 11 * TICK as i32 - heard[heard.len() - 1]).abs() < TICK as i32);
    studio.session.run(&["rewind(5)"]);
    assert_eq!(studio.after(2), [2400 + 2 * 8 * TICK as i32 - 2; 2]);
}

#[test]
fn a_sound_that_is_started_plays_once_and_comes_back_with_a_rewind() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        assert_eq!(ctx.sound_seconds("line").is_some(), (1..=60).contains(&tick));
        if tick == 0 || tick == 10 { ctx.start_sound("line", COUNT) } else { Ok(()) }
    }) else {
        return;
    };
    let heard = Vec::from_iter(left(studio.record_through_changes()));
    assert!(heard[..10 * TICK].iter().copied().eq(0..1200));
    assert!(heard[11 * TICK..].iter().copied().eq((120..6000).chain([0; 40 * TICK])));
}

#[test]
fn a_loop_waits_while_its_scene_is_covered_and_ends_with_it() {
    let Some(mut studio) = Studio::new(|ctx, tick| match tick {
        0 => ctx.loop_sound("count", COUNT),
        10 => ctx.push(super::Yard),
        _ => Ok(()),
    }) else {
        return;
    };
    let reached = studio.left(20).into_iter().max().unwrap();
    assert_eq!(studio.after(20), [0; 2]);
    studio.session.run(&["scene.pop"]);
    let [heard, _] = studio.after(2);
    assert!((1..=5 * TICK as i32).contains(&(heard - reached)), "from {reached} to {heard}");
    studio.session.run(&["scene.goto(yard)"]);
    assert_eq!(studio.after(2), [0; 2]);
}

#[test]
fn a_fade_that_is_over_is_not_heard_again_after_a_load() {
    let Some(mut studio) = Studio::new(|ctx, _| ctx.loop_sound("hum", Cue::of(HUM).fade(0.2)))
    else {
        return;
    };
    // It is even in decibels, so it is 30 dB down halfway.
    assert_eq!(studio.record_through_changes()[5 * TICK - 1], [253; 2]);
}

#[test]
fn an_edited_file_plays_on_from_the_same_place() {
    let Some(mut studio) = Studio::new(|ctx, _| ctx.loop_sound("count", COUNT)) else { return };
    studio.record(10);
    studio.rig.write("assets/count.wav", wav_of((0..6000).map(|it: i16| -it).collect()));
    studio.session.run(&["assets.reload(count.wav)"]);
    let [heard, _] = studio.after(5);
    assert!(heard <= -1799, "{heard}");
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let refusal = |script| Studio::with_tune(script).map(|mut it| message(it.session.step()));
    let Some(refusals) = refusal(|ctx, _| {
        let wrong = [
            Cue::of(COUNT).loop_start(44_100.0),
            Cue::of(COUNT).loop_start(0.5).loop_end(0.25),
            Cue::of(COUNT).loop_end(f64::NAN),
            Cue::of(TUNE).intro(INTRO),
            Cue::of(TUNE).intro(Handle::new("absent.wav")),
        ];
        let mut errors = Vec::from(wrong.map(|cue| ctx.play_music(cue).unwrap_err()));
        errors.extend((0..1025).filter_map(|nth| ctx.loop_sound(("bee", nth), HUM).err()));
        bail!("{}", Vec::from_iter(errors.iter().map(ToString::to_string)).join("; "))
    }) else {
        return;
    };
    let causes = [
        "`count.wav` lasts 1.000 s, and cannot loop from 44100 s to 1 s",
        "from 0.5 s to 0.25 s",
        "from 0 s to NaN s",
        "the intro `intro.wav` is at 6000 Hz, and `tune.ogg` at 22050 Hz",
        "`absent.wav` is not loaded",
        "`bee` cannot start, because the game has 1024 lasting sounds",
    ];
    assert_says(refusals, &causes);
}

#[test]
fn steering_sounds_in_every_tick_allocates_nothing() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        let at = Vec2::X * tick as f32;
        let counted = allocation_counter::measure(|| {
            ctx.loop_sound("hum", Cue::of(HUM).at(at).intro(INTRO).loop_start(0.5)).unwrap();
            ctx.set_listeners([-at, at].map(AudioListener::at));
            ctx.set_group_effects("effects", GroupEffects::NONE.low_pass(500.0 + at.x));
        });
        assert_eq!(counted.count_total > 0, tick == 0);
        Ok(())
    }) else {
        return;
    };
    assert_eq!(studio.after(20), [8000; 2]);
}
