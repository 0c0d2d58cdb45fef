use glam::{Vec2, vec2};
use greenroom_canvas::{
    Ease::{self, *},
    Smooth, Tween,
};
use greenroom_media::Color;
use proptest::prelude::*;

use crate::{seeded, shapes::awkward};

const DT: f32 = 1.0 / 60.0;

/// Each family, with its `In` form at a half by the usual formula.
const FAMILIES: [([Ease; 3], f32); 9] = [
    ([InSine, OutSine, InOutSine], 0.2929),
    ([InQuad, OutQuad, InOutQuad], 0.25),
    ([InCubic, OutCubic, InOutCubic], 0.125),
    ([InQuart, OutQuart, InOutQuart], 0.0625),
    ([InExpo, OutExpo, InOutExpo], 0.0312),
    ([InCirc, OutCirc, InOutCirc], 0.134),
    ([InBack, OutBack, InOutBack], -0.0877),
    ([InElastic, OutElastic, InOutElastic], -0.0156),
    ([InBounce, OutBounce, InOutBounce], 0.2344),
];

#[test]
fn every_easing_has_its_usual_shape_and_meets_its_ends() {
    assert_eq!(Linear.at(0.3), 0.3);
    for (family @ [ease_in, out, both], half) in FAMILIES {
        let found =
            [ease_in.at(0.5), 1.0 - out.at(0.5), 2.0 * both.at(0.25), 2.0 - 2.0 * both.at(0.75)];
        assert!(found.iter().all(|it| (it - half).abs() < 0.001), "{ease_in:?}: {found:?}");
        for ease in family {
            assert_eq!(
                [f32::NAN, -1.0, 0.0, 1.0, 2.0].map(|it| ease.at(it)),
                [0.0, 0.0, 0.0, 1.0, 1.0]
            );
            let jump = |step: u16| {
                (ease.at(f32::from(step + 1) / 1e4) - ease.at(f32::from(step) / 1e4)).abs()
            };
            assert!((0..10_000).all(|step| jump(step) < 0.02), "{ease:?} jumps");
        }
    }
}

#[test]
fn a_tween_ends_on_the_right_tick_says_so_once_and_then_holds_still() {
    for ticks in 1..=240 {
        let mut tween = Tween::new(0.1, 0.7, ticks as f32 / 60.0).ease(OutElastic);
        let endings: Vec<_> = (1..=ticks + 1).filter(|_| tween.advance(DT)).collect();
        assert_eq!((endings, tween.at(0.0), tween.value()), (vec![ticks], 0.7, 0.7));
    }
}

#[test]
fn a_tween_waits_repeats_and_turns_back() {
    let values = |mut tween: Tween<f32>| [(); 5].map(|()| (tween.advance(1.0), tween.value()).1);
    let tween = Tween::new(0.0, 2.0, 2.0);
    assert_eq!(values(tween.delay(2.0)), [0.0, 0.0, 1.0, 2.0, 2.0]);
    assert_eq!(values(tween.repeat()), [1.0, 0.0, 1.0, 0.0, 1.0]);
    assert_eq!(values(tween.ping_pong()), [1.0, 2.0, 1.0, 0.0, 1.0]);
}

#[test]
fn a_tween_changes_course_from_where_it_is_and_survives_being_stored() {
    let mut tween = Tween::new(Vec2::ZERO, vec2(8.0, 0.0), 2.0).ease(InQuad);
    tween.advance(1.0);
    tween.head_for(vec2(8.0, 0.0), 9.0);
    assert_eq!(tween.at(0.0), Vec2::ZERO, "it has not started again");
    tween.head_for(vec2(2.0, 8.0), 2.0);
    let mut tween: Tween<Vec2> =
        serde_json::from_str(&serde_json::to_string(&tween).unwrap()).unwrap();
    tween.advance(1.0);
    assert_eq!(tween.value(), vec2(2.0, 2.0));
}

#[test]
fn frames_between_ticks_join_up_and_a_pause_holds_them_still() {
    let (mut tween, mut smooth) = (Tween::new(0.0, 1.0, 0.1).ease(OutQuad), Smooth::new(0.0));
    for dt in [DT, DT, 0.0, DT, DT, DT, DT, DT] {
        let before = tween.value();
        tween.advance(dt);
        smooth.set(tween.value());
        assert!((tween.at(0.0) - before).abs() < 1e-6 && smooth.at(0.0) == before);
        assert_eq!(tween.at(0.5) == before, dt == 0.0 || before == 1.0);
    }
}

#[test]
fn a_colour_that_overshoots_stays_a_colour() {
    let mut tween = Tween::new(Color::BLACK, Color::rgb(1.0, 0.5, 0.0), 1.0).ease(OutBack);
    tween.advance(0.5);
    assert!(tween.value().r == 1.0 && tween.value().g > 0.5);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_time_leads_a_tween_astray([seconds, delay, dt] in prop::array::uniform3(awkward())) {
        let tween = Tween::new(0.0, 1.0, seconds).delay(delay);
        for mut tween in [tween, tween.repeat(), tween.ping_pong()] {
            tween.advance(dt);
            prop_assert!((0.0..=1.0).contains(&tween.at(0.5)));
        }
    }
}
