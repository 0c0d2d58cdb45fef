//! A group's low-pass filter and reverb.

use greenroom::{Volumes, prelude::*};

use super::studio::{HUM, INTRO, Studio, TICK, WHISTLE};
use crate::rig::Drive;

/// The amplitude of a sine wave with the same power.
fn amplitude(samples: &[i32]) -> f32 {
    (2.0 * samples.iter().map(|&it| (it as f32).powi(2)).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn a_low_pass_muffles_only_its_group_and_is_undone_by_a_rewind() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        match tick {
            5 => ctx.set_group_effects(Volumes::MUSIC, GroupEffects::NONE.low_pass(100.0)),
            10 => ctx.set_group_effects("birds", GroupEffects::NONE.low_pass(1500.0)),
            15 => ctx.set_group_effects("birds", GroupEffects::NONE.low_pass(300.0)),
            20 => ctx.clear_group_effects("birds"),
            25 => ctx.set_group_effects(Volumes::MASTER, GroupEffects::NONE.low_pass(1500.0)),
            _ => {}
        }
        ctx.loop_sound("bird", Cue::of(WHISTLE).group("birds"))
    }) else {
        return;
    };
    let level = |studio: &mut Studio| amplitude(&studio.left(5)[3 * TICK..]).round();
    // A Butterworth filter is 3 dB down at its cutoff. At a quarter of the sample rate, one at a
    // twentieth lets through about tan²(π / 20).
    let levels = [(); 6].map(|()| level(&mut studio));
    assert_eq!(levels, [8000.0, 8000.0, 5657.0, 201.0, 8000.0, 5657.0]);
    studio.session.run(&["rewind(25)"]);
    assert_eq!(level(&mut studio), 8000.0);
}

#[test]
fn effects_end_with_their_owner() {
    let Some(mut studio) = Studio::new(|ctx, _| {
        ctx.set_group_effects(Volumes::EFFECTS, GroupEffects::NONE.low_pass(300.0));
        ctx.set_listener(AudioListener::at(Vec2::ZERO));
        ctx.loop_sound("hum", HUM)
    }) else {
        return;
    };
    assert_eq!(studio.after(10), [8000; 2], "what is below the cutoff passes");
    let counts = |studio: &mut Studio| {
        let sounds = studio.session.state("/engine/sounds");
        ["effects", "listeners", "lasting"].map(|it| sounds[it].as_array().unwrap().len())
    };
    assert_eq!(counts(&mut studio), [1; 3]);
    studio.session.run(&["scene.goto(yard)"]);
    assert_eq!(counts(&mut studio), [0; 3]);
}

#[test]
fn reverb_rings_on_for_about_its_decay_time_and_leaves_the_dry_sound_whole() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        ctx.set_group_effects(Volumes::EFFECTS, GroupEffects::NONE.reverb(1.0, 2.0));
        if tick == 0 { ctx.play(Cue::of(INTRO).volume(4.0)) } else { Ok(()) }
    }) else {
        return;
    };
    assert!(studio.left(1).into_iter().eq((1..=120).map(|it| -4 * it)));
    let tail = studio.left(200);
    let at = |tick: usize| amplitude(&tail[tick * TICK..][..10 * TICK]);
    // It should lose 15 dB in half a second.
    let lost = 20.0 * (at(15) / at(40)).log10();
    assert!(at(15) > 100.0 && (12.0..20.0).contains(&lost), "{} and then {lost} dB less", at(15));
    assert_eq!(at(190), 0.0);
}
