use greenroom_animation::{Clip, Motion};
use greenroom_media::Playback;
use proptest::{collection::vec, prelude::*};

use super::*;

fn heard(hero: &mut Animator, steps: impl IntoIterator<Item = f32>) -> Vec<&'static str> {
    let (assets, mut events) = (assets(), Vec::new());
    for seconds in steps {
        hero.advance(&assets, seconds).expect("it has its clips");
        events.extend(hero.events().iter().map(|event| event.as_str()));
    }
    events
}

fn feet(clip: &'static str, left: f32, right: f32) -> Clip {
    Clip::new(clip).event("right", right).event("left", left)
}

#[test]
fn events_at_either_end_fire_once_for_each_visit() {
    let ends = || Motion::from(feet("walk", 0.0, 1.0));
    for (motion, expected) in [
        (ends(), "left right left right left"),
        (ends().once(), "left right"),
        (ends().once().reverse(), "right left"),
        (ends().from_phase(0.1), "right left right left"),
        (ends().playback(Playback::PingPong), "left right left"),
        (Clip::new("lean").event("set", 0.0).into(), "set"),
    ] {
        assert_eq!(heard(&mut playing(motion.clone()), [0.0, 2.5]).join(" "), expected);
        assert_eq!(heard(&mut playing(motion), [0.02; 125]).join(" "), expected);
    }
}

#[test]
fn a_motion_that_is_fading_out_is_silent() {
    let mut hero = playing(Clip::new("wave").event("hit", 0.3));
    heard(&mut hero, [0.25]);
    hero.play(feet("walk", 0.1, 0.6), 1.0);
    assert_eq!(heard(&mut hero, [TICK; 50]), ["left", "right"]);
}

#[test]
fn an_event_past_the_end_is_an_error() {
    let error = playing(feet("run", 0.25, 0.75)).advance(&assets(), TICK).unwrap_err();
    assert_eq!(error.to_string(), "the event `right` is at 0.75 s, outside the 0.5 s of `run`");
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    /// Times are in 64ths of a second, which floats hold exactly.
    #[test]
    fn steps_of_any_size_fire_what_a_clock_would(
        times in vec((0..64u32, 0..3usize), 1..6),
        steps in vec(prop_oneof![0..5u32, 0..300u32], 1..30),
        offset in 0..64u32,
    ) {
        const NAMES: [&str; 3] = ["a", "b", "c"];
        let seconds = |count: u32| count as f32 / 64.0;
        let clip = times.iter().fold(Clip::new("walk"), |clip, it| clip.event(NAMES[it.1], seconds(it.0)));
        let mut hero = playing(clip.offset(seconds(offset)));
        let (mut now, mut unheard) = (0, 0);
        for step in steps {
            now += step;
            let moments = if step == 0 { 0..0 } else { std::mem::replace(&mut unheard, now + 1)..now + 1 };
            let at = |moment| times.iter().filter(move |it| it.0 == (moment + offset) % 64);
            let expected = Vec::from_iter(moments.flat_map(at).map(|it| NAMES[it.1]));
            prop_assert_eq!(heard(&mut hero, [seconds(step)]), expected);
        }
    }

    /// The walk and the run put their feet down at different phases.
    #[test]
    fn feet_alternate_through_any_blend_and_any_synced_fade(
        ticks in vec((0.0f32..1.0, 0..6u32, prop_oneof![4 => 0.005f32..0.05, 1 => 0.0f32..2.0]), 200),
    ) {
        let (walk, run) = (feet("walk", 0.3, 0.7), feet("run", 0.1, 0.425));
        let gait = Motion::blend([(walk.clone(), 0.0), (run.clone(), 1.0)]);
        let (mut hero, mut steps) = (playing(gait.clone()), Vec::new());
        for (point, choice, seconds) in ticks {
            match choice {
                0 => hero.play(Motion::from(walk.clone()).synced(), 0.2),
                1 => hero.play(Motion::from(run.clone()).synced(), 0.2),
                _ => hero.play(gait.clone().at(point).synced(), 0.2),
            }
            let (phase, before) = (hero.base().phase(), steps.len());
            steps.extend(heard(&mut hero, [seconds]));
            // Whenever both clips agree on which foot came down last, that is what was heard.
            let last = match hero.base().phase() {
                0.31..0.69 => "left",
                0.0..0.19 | 0.86.. if before > 0 || phase > 0.2 => "right",
                _ => continue,
            };
            prop_assert_eq!(steps.last(), Some(&last));
        }
        prop_assert!(steps.len() > 10 && steps.chunks(2).all(|it| ["left", "right"].starts_with(it)));
    }
}
