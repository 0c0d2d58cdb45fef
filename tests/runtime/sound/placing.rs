//! Sounds in a world, and caps on their copies.

use std::f32::consts::FRAC_PI_2;

use greenroom::prelude::*;

use super::studio::{COUNT, HUM, Studio, TICK};

/// [`HUM`] at a gain, from the listener's left at -1 to its right at 1.
fn hum(gain: f32, side: f32) -> [i32; 2] {
    [-0.8, 0.8].map(|ear: f32| (8000.0 * gain * (1.0 + ear * side).sqrt()).round() as i32)
}

const EARS: AudioListener = AudioListener::at(Vec2::ZERO).range(100.0, 500.0);

#[test]
fn a_sound_that_passes_a_listener_is_right_after_a_rewind_and_a_load() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        ctx.set_listener(EARS);
        let x = [-600.0, -300.0, -50.0, 0.0, 100.0, 200.0, 200.0, 400.0, 500.0, 400.0];
        ctx.loop_sound("hum", Cue::of(HUM).at(vec2(x[tick as usize / 10], 0.0)))
    }) else {
        return;
    };
    let heard = studio.record_through_changes();
    let ends = Vec::from_iter(heard.chunks(10 * TICK).map(|frames| frames[frames.len() - 1]));
    let (at_200, at_400) = (hum(0.5 * 0.75, 1.0), hum(0.25 * 0.25, 1.0));
    let coming = [[0; 2], hum(0.5 / 3.0, -1.0), hum(1.0, -0.5), [8000; 2], hum(1.0, 1.0)];
    assert_eq!(ends, [coming, [at_200, at_200, at_400, [0; 2], at_400]].concat());
    let steps = heard.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs());
    assert!(steps.max() < Some(100), "it moves without a click");
}

#[test]
fn a_loop_keeps_time_while_it_is_out_of_earshot() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        ctx.set_listener(AudioListener::at(Vec2::X * if tick < 20 { 5000.0 } else { 0.0 }));
        ctx.loop_sound("count", Cue::of(COUNT).at(Vec2::ZERO))
    }) else {
        return;
    };
    assert_eq!(studio.left(20), [0; 20 * TICK]);
    assert_eq!(studio.after(2), [22 * TICK as i32 - 1; 2]);
}

#[test]
fn an_effect_in_3d_follows_the_listeners_turns() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        let turn = Quat::from_rotation_y((tick / 5) as f32 * FRAC_PI_2);
        let head = Affine3A::from_scale_rotation_translation(Vec3::splat(3.0), turn, Vec3::Y);
        ctx.set_listener(AudioListener::at_3d(head));
        if tick == 0 { ctx.play(Cue::of(HUM).at_3d(vec3(0.0, 1.0, -14.0))) } else { Ok(()) }
    }) else {
        return;
    };
    // What is ahead is on the right after a turn to the left.
    for side in [0.0, 1.0, 0.0, -1.0] {
        assert_eq!(studio.after(5), hum(2.0 / 14.0 * 0.75, side));
    }
}

#[test]
fn the_nearest_listener_hears_a_sound_and_no_number_spoils_the_mix() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        let cue = Cue::of(HUM).at(vec2(1000.0, 0.0));
        if tick == 5 {
            ctx.set_listeners([EARS, AudioListener::at(vec2(1100.0, 0.0))]);
        }
        let cue = match tick / 5 {
            0 | 1 => cue,
            2 => cue.range(100.0, 100.0),
            3 => cue.range(99.0, 10.0),
            4 => cue.at(Vec2::NAN).speed(f32::NAN).pan(f32::NAN),
            _ => cue.at(Vec2::INFINITY).range(f32::NAN, -1.0),
        };
        ctx.loop_sound("hum", cue)
    }) else {
        return;
    };
    let heard = [(); 6].map(|()| studio.after(5));
    assert_eq!(heard, [[8000; 2], hum(1.0, -0.5), hum(1.0, -1.0), [0; 2], [0; 2], [0; 2]]);
}

#[test]
fn a_cap_keeps_the_newest_effects() {
    let Some(mut studio) = Studio::new(|ctx, tick| match tick {
        0 => (0..200).try_for_each(|_| ctx.play(Cue::of(COUNT).max_copies(2))),
        10 | 20 => ctx.play(Cue::of(COUNT).max_copies(2)),
        _ => Ok(()),
    }) else {
        return;
    };
    assert!(studio.left(10).into_iter().eq((0..1200).map(|it| 2 * it)));
    assert_eq!(studio.after(10), [2399 + 1199; 2]);
    assert_eq!(studio.after(10), [2399 + 1199; 2]);
}

#[test]
fn a_cap_keeps_the_nearest_copies() {
    let Some(mut studio) = Studio::new(|ctx, tick| {
        ctx.set_listener(EARS);
        let below = |y| Cue::of(HUM).at(vec2(0.0, y)).max_copies(2);
        match tick {
            0 => (1..=300)
                .rev()
                .try_for_each(|it| ctx.loop_sound(("bee", it), below(it as f32 * 100.0))),
            5 => {
                (1..=300).for_each(|it| ctx.stop_sound(("bee", it)));
                [400.0, 200.0, 100.0, 300.0].into_iter().try_for_each(|y| ctx.play(below(y)))
            }
            _ => Ok(()),
        }
    }) else {
        return;
    };
    assert_eq!([studio.after(5), studio.after(5)], [hum(1.0 + 0.5 * 0.75, 0.0); 2]);
}
