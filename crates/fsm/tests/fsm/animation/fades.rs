use greenroom_animation::Motion;
use greenroom_media::Playback;
use proptest::{collection::vec, prelude::*};
use serde_json::json;

use super::*;

#[test]
fn the_first_motion_shows_at_once_and_the_next_fades_in_while_both_play() {
    let (assets, mut hero) = (assets(), playing("walk"));
    assert_eq!(local(&assets, &hero, "leg").x, 1.0);
    hero.advance(&assets, 0.1).unwrap();

    hero.play("run", 0.4);
    assert_eq!(local(&assets, &hero, "leg"), Vec3::new(1.0, 0.1, 0.0));
    hero.advance(&assets, 0.1).unwrap();
    hero.play("run", 0.0);
    assert_eq!(shares(hero.base()), [("walk", 0.75), ("run", 0.25)]);
    assert!(local(&assets, &hero, "leg").abs_diff_eq(Vec3::new(1.25, 0.2, 0.0), 1e-5));

    (0..18).for_each(|_| hero.advance(&assets, TICK).unwrap());
    assert!(!hero.base().is_fading() && hero.base().is_playing("run"));
    assert_near(hero.base().phase(), 0.8);
    hero.restart("run", 0.0);
    assert_eq!((hero.base().phase(), hero.base().is_fading()), (0.0, false));
}

#[test]
fn each_playback_and_speed_reaches_its_place() {
    let walk = || Motion::from("walk");
    for (motion, seconds, phase, finished) in [
        (walk(), 2.25, 0.25, true),
        (walk().speed(0.5), 1.5, 0.75, false),
        (walk().speed(0.0), 9.0, 0.0, false),
        (walk().speed(-1.0), 0.25, 0.75, false),
        (walk().reverse().once(), 7.0, 0.0, true),
        (walk().once(), 7.0, 1.0, true),
        (walk().from_phase(0.5), 0.25, 0.75, false),
        (walk().playback(Playback::PingPong), 1.25, 0.75, false),
        (walk().playback(Playback::PingPong), 2.25, 0.25, true),
        (walk(), f32::NAN, 0.0, false),
        (walk(), -1.0, 0.0, false),
        (walk(), f32::MAX, 0.0, true),
        ("lean".into(), TICK, 0.0, true),
    ] {
        let (assets, mut hero) = (assets(), playing(motion.clone()));
        hero.advance(&assets, seconds).unwrap();
        assert_eq!(
            (local(&assets, &hero, "leg").y, hero.finished()),
            (phase, finished),
            "{motion:?}"
        );
    }
}

#[test]
fn a_clip_that_has_ended_plays_back_from_there() {
    let (assets, mut door) = (assets(), playing(Motion::from("walk").once()));
    door.advance(&assets, 3.0).unwrap();
    door.set_speed(-2.0);
    door.advance(&assets, 0.125).unwrap();
    assert_eq!((local(&assets, &door, "leg").y, door.finished()), (0.75, false));
}

#[test]
fn a_missing_clip_is_named_and_nothing_moves() {
    let (assets, mut hero) = (assets(), playing("walk"));
    hero.play("runn", 0.2);
    let before = hero.clone();
    let said = "`hero.glb` has no animation `runn`; did you mean `run`?";
    assert_eq!(told(&hero.advance(&assets, TICK).unwrap_err()), said);
    assert_eq!(hero, before);
    let drawn = ModelInstance::new(&assets, HERO, Affine3A::IDENTITY, &hero).check();
    assert_eq!(told(&drawn.unwrap_err()), said);

    let unloaded = playing("walk").advance(&Assets::new(), TICK).unwrap_err();
    assert_eq!(unloaded.to_string(), "`hero.glb` is not loaded");
    assert!(told(&Animator::default().advance(&assets, TICK).unwrap_err()).contains("no model"));
}

#[test]
fn a_state_with_nonsense_in_it_neither_panics_nor_hangs() {
    let (assets, mut hero) = (assets(), playing("walk"));
    hero.play("run", 0.5);
    hero.advance(&assets, 0.1).unwrap();
    for (count, number) in [(0, 0.0), (1, -1e30), (2, 1e30), (40, 0.0), (40, -3.0)] {
        let mut saved = json!(hero);
        let mut track = saved["base"]["fade"]["tracks"][0].clone();
        (track["weight"], track["playhead"]["phase"]) = (json!(number), json!(number));
        saved["base"]["fade"] = json!({ "seconds": number, "tracks": vec![track; count] });
        let mut odd: Animator = serde_json::from_value(saved).unwrap();
        local(&assets, &odd, "leg");
        odd.advance(&assets, TICK).unwrap();
        odd.play("idle", 0.1);
        odd.advance(&assets, 1.0).unwrap();
        assert_eq!(shares(odd.base()), [("idle", 1.0)]);
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn interrupted_fades_never_jump_and_keep_few_tracks(
        plays in vec((0..4usize, 0.3f32..1.5, 0..5u32), 10..50),
    ) {
        const MARKS: [(&str, f32); 4] = [("idle", 0.0), ("walk", 1.0), ("run", 2.0), ("wave", 8.0)];
        let (assets, mut hero) = (assets(), playing("idle"));
        let (mut shown, mut last) = (0.0, 0.0);
        for (clip, fade, ticks) in plays {
            hero.restart(MARKS[clip].0, fade);
            last = MARKS[clip].1;
            prop_assert_eq!(local(&assets, &hero, "leg").x, shown);
            for _ in 0..ticks {
                hero.advance(&assets, TICK).unwrap();
                let now = local(&assets, &hero, "leg").x;
                // No faster than a plain fade between the two furthest poses.
                prop_assert!((now - shown).abs() <= 8.0 * TICK / fade + 1e-4, "{shown} to {now}");
                prop_assert!((hero.base().clips().map(|it| it.1).sum::<f32>() - 1.0).abs() < 1e-4);
                shown = now;
            }
            prop_assert!(json!(hero)["base"]["fade"]["tracks"].as_array().unwrap().len() <= 7);
        }
        (0..110).for_each(|_| hero.advance(&assets, TICK).unwrap());
        prop_assert_eq!((local(&assets, &hero, "leg").x, hero.base().is_fading()), (last, false));
    }
}
