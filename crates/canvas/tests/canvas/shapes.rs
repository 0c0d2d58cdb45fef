use glam::{Affine2, Vec2, vec2};
use greenroom_canvas::Paint;
use greenroom_media::{Color, Rect};
use proptest::prelude::*;

use crate::{VIEW, drawn, image, seeded};

/// Numbers that a game's arithmetic can come to.
pub(crate) fn awkward() -> impl Strategy<Value = f32> {
    let odd = vec![0.0, -1.0, 1e-30, 1e30, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    prop_oneof![2 => 0.5..6_f32, 1 => prop::sample::select(odd)]
}

#[test]
fn a_rectangle_lies_on_whole_pixels_and_a_thin_one_still_shows() {
    let list = drawn(|canvas| {
        canvas.rect(Rect::new(vec2(1.4, 2.6), vec2(10.2, 0.1)), Color::WHITE);
        canvas.rect(Rect::new(Vec2::ONE, vec2(-5.0, 5.0)), Color::WHITE);
    });
    let [bar] = list.sprites[..] else { panic!("{:?}", list.sprites) };
    assert_eq!((bar.origin, bar.across + bar.down), (vec2(1.0, 3.0), vec2(11.0, 1.0)));
}

#[test]
fn a_vast_circle_costs_only_the_rows_in_view() {
    let list = drawn(|canvas| canvas.circle(vec2(-999_900.0, 90.0), 1e6, Color::WHITE));
    assert!(list.sprites.len() <= 3 * VIEW.y as usize);
    let area: f32 = list.sprites.iter().map(|it| it.across.x * f32::from(it.tint[3]) / 255.0).sum();
    assert!((area / VIEW.y as f32 - 100.0).abs() < 0.2, "{area}");
}

#[test]
fn clips_nest_and_come_off_again() {
    let square = |at: f32| Rect::new(Vec2::splat(at), Vec2::splat(20.0));
    let dot = image([1, 1]);
    let list = drawn(|canvas| {
        canvas.clipped(square(10.0), |canvas| {
            canvas.clipped(square(20.0), |canvas| canvas.sprite(&dot, Vec2::ZERO));
            canvas.sprite(&dot, Vec2::ZERO);
        });
        canvas.sprite(&dot, Vec2::ZERO);
    });
    let both = Rect::new(Vec2::splat(20.0), Vec2::splat(10.0));
    let clips: Vec<_> = list.runs.iter().map(|run| run.clip).collect();
    assert_eq!(clips, [Some(both), Some(square(10.0)), None]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_number_gives_a_panic_or_a_broken_sprite(
        [x, y, size, stroke, zoom] in prop::array::uniform5(awkward()),
    ) {
        let (at, paint) = (vec2(x, y), Paint::outline(Color::WHITE, stroke).rounded(size));
        let area = Rect::new(at, Vec2::splat(size));
        let list = drawn(|canvas| {
            canvas.set_view(Affine2::from_scale(Vec2::splat(zoom)));
            canvas.rect(area, paint);
            canvas.circle(at, size, paint);
            canvas.line(at, Vec2::splat(size), stroke, Color::WHITE);
            canvas.clipped(area, |canvas| canvas.nine_slice(&image([5, 1]), area, 9, stroke));
        });
        prop_assert!(list.sprites.iter().all(|it| (it.origin + it.across + it.down).is_finite()));
    }
}
