use glam::vec2;
use greenroom_animation::{Clip, Motion};

use super::*;

fn gait() -> Motion {
    Motion::blend([("run", 4.0), ("idle", 0.0), ("walk", 2.0)])
}

#[test]
fn a_number_mixes_its_two_neighbours() {
    for (speed, expected) in [
        (-5.0, &[("idle", 1.0)][..]),
        (f32::NAN, &[("idle", 1.0)]),
        (0.5, &[("idle", 0.75), ("walk", 0.25)]),
        (2.0, &[("walk", 1.0)]),
        (3.5, &[("run", 0.75), ("walk", 0.25)]),
        (1e30, &[("run", 1.0)]),
    ] {
        let hero = playing(gait().at(speed));
        assert_eq!(shares(hero.base()), expected);
        let mark = if speed > 0.0 { speed.min(4.0) / 2.0 } else { 0.0 };
        assert_near(local(&assets(), &hero, "leg").x, mark);
    }
}

#[test]
fn a_pair_gives_each_clip_its_own_place_and_mixes_between() {
    let places = [("idle", 0.0, 0.0), ("walk", 0.0, 1.0), ("run", 1.0, 0.0), ("wave", -1.0, 0.0)];
    let plane = Motion::blend(places.map(|(clip, x, y)| (clip, vec2(x, y))));
    let at = |x, y| shares(playing(plane.clone().at(vec2(x, y))).base());
    places.iter().for_each(|&(clip, x, y)| assert_eq!(at(x, y), [(clip, 1.0)]));
    assert_eq!(at(0.0, 0.5), [("idle", 0.5), ("walk", 0.5)]);
    assert_eq!(at(-3.0, 3.0), [("walk", 0.5), ("wave", 0.5)]);
}

#[test]
fn clips_of_different_lengths_keep_one_phase() {
    let (assets, mut hero) = (assets(), playing(gait().at(3.0)));
    hero.advance(&assets, 0.75 * 1.25).unwrap();
    assert!(local(&assets, &hero, "leg").abs_diff_eq(Vec3::new(1.5, 0.25, 0.0), 1e-5));
    hero.set_blend(4.0);
    assert_near(local(&assets, &hero, "leg").y, 0.25);

    let mut shifted = playing(Clip::new("run").offset(0.375).speed(0.5));
    shifted.advance(&assets, 0.5).unwrap();
    assert_near(local(&assets, &shifted, "leg").y, 0.25);
}

#[test]
fn a_synced_fade_keeps_both_motions_in_phase() {
    let (assets, mut hero) = (assets(), playing("walk"));
    hero.advance(&assets, 0.3).unwrap();
    hero.play(Motion::from("run").synced(), 0.5);
    for _ in 0..20 {
        hero.advance(&assets, TICK).unwrap();
        assert_near(local(&assets, &hero, "leg").y, hero.base().phase());
    }
    // Between the walk's pace and the run's.
    assert!((0.7..0.8).contains(&hero.base().phase()) && hero.base().is_fading());
}

#[test]
fn a_smoothed_blend_lags_and_then_arrives() {
    let (assets, mut hero) = (assets(), playing(gait().smooth(0.1)));
    hero.advance(&assets, TICK).unwrap();
    hero.set_blend(4.0);
    assert_eq!(shares(hero.base()), [("idle", 1.0)]);
    hero.advance(&assets, 0.1).unwrap();
    assert_eq!(shares(hero.base()), [("walk", 1.0)]);
    (0..60).for_each(|_| hero.advance(&assets, TICK).unwrap());
    assert_eq!(hero.base().clips().count(), 1);
}

#[test]
fn too_many_clips_are_refused() {
    let mut hero = playing(Motion::blend((0..17).map(|place| ("walk", place as f32))));
    let error = hero.advance(&assets(), TICK).unwrap_err();
    assert_eq!(error.to_string(), "there are more than 16 clips in a blend");
}
