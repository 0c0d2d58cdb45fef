use greenroom::prelude::*;

use crate::rig::{FRAME, area, check, picture};

const SIZE: UVec2 = uvec2(128, 128);

/// The share of each pixel that is inside a shape, from 64 samples.
fn sampled(is_inside: impl Fn(Vec2) -> bool) -> Image {
    let offset = |index: u8| (vec2((index % 8).into(), (index / 8).into()) - 3.5) / 8.0;
    picture(SIZE, |at| (0..64).filter(|&index| is_inside(at + offset(index))).count() as f32 / 64.0)
}

fn distance(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// Jagged edges would be off by up to 128. A stamp that lies between pixels is blended from its
/// neighbours, which moves up to a quarter of a pixel's coverage.
const BETWEEN_PIXELS: u8 = 64;
/// The samples' own error, and that of a straight ramp across a slanted edge.
const EXACT: u8 = 24;

#[test]
fn lines_are_smooth_at_any_angle() {
    const LINES: [(Vec2, Vec2, f32); 4] = [
        (vec2(8.0, 8.0), vec2(120.0, 30.0), 1.0),
        (vec2(100.3, 120.0), vec2(110.0, 44.4), 2.5),
        (vec2(20.0, 50.0), vec2(70.0, 100.0), 17.0),
        (vec2(10.0, 118.0), vec2(11.0, 118.0), 6.0),
    ];
    let expected =
        sampled(|at| LINES.iter().any(|&(from, to, width)| distance(at, from, to) < width / 2.0));
    check("lines", &expected, BETWEEN_PIXELS, |canvas| {
        LINES.into_iter().for_each(|(from, to, width)| canvas.line(from, to, width, Color::WHITE));
    });
}

#[test]
fn a_line_along_the_pixels_is_crisp() {
    const LINES: [(Vec2, Vec2, f32); 2] =
        [(vec2(-9.0, 8.0), vec2(140.0, 8.0), 2.0), (vec2(30.5, 140.0), vec2(30.5, -9.0), 1.0)];
    let expected = picture(SIZE, |at| ((7.0..9.0).contains(&at.y) || at.x == 30.5).into());
    check("crisp lines", &expected, 2, |canvas| {
        LINES.into_iter().for_each(|(from, to, width)| canvas.line(from, to, width, Color::WHITE));
    });
}

#[test]
fn small_circles_are_smooth() {
    const RINGS: [(Vec2, f32, f32); 4] = [
        (vec2(10.0, 10.0), 2.3, 9.0),
        (vec2(40.3, 20.6), 14.4, 99.0),
        (vec2(100.0, 22.0), 16.0, 1.0),
        (vec2(64.2, 86.0), 31.5, 5.0),
    ];
    let is_on = |at: Vec2, (center, radius, stroke)| {
        (radius - stroke..radius).contains(&at.distance(center))
    };
    let expected = sampled(|at| RINGS.into_iter().any(|ring| is_on(at, ring)));
    check("small circles", &expected, EXACT + BETWEEN_PIXELS / 4, |canvas| {
        for (center, radius, stroke) in RINGS {
            canvas.circle(center, radius, Paint::outline(Color::WHITE, stroke));
        }
    });
}

#[test]
fn large_circles_are_exact_and_cover_no_pixel_twice() {
    const CENTER: Vec2 = vec2(60.3, 70.7);
    let covered =
        sampled(|at| !(50.5..66.0).contains(&at.distance(CENTER)) && at.distance(CENTER) < 70.0);
    let half =
        |at: Vec2| f32::from(covered.pixels()[at.y as usize * 128 + at.x as usize][0]) / 510.0;
    check("large circles", &picture(SIZE, half), EXACT / 2, |canvas| {
        let veil = Color::WHITE.with_alpha(0.5);
        canvas.circle(CENTER, 50.5, veil);
        canvas.circle(CENTER, 70.0, Paint::outline(veil, 4.0));
    });
}

#[test]
fn rectangles_are_filled_outlined_and_rounded() {
    let within =
        |at: Vec2, core: Rect, radius: f32| at.distance(at.clamp(core.min, core.max)) < radius;
    let expected = sampled(|at| {
        let core = area([20, 70, 80, 30]);
        within(at, area([20, 20, 20, 10]), 10.0)
            || (within(at, core, 12.0) && !within(at, core, 9.0))
            || (area([70, 10, 40, 30]).contains(at) && !area([71, 11, 38, 28]).contains(at))
    });
    check("rectangles", &expected, EXACT, |canvas| {
        canvas.rect(area([10, 10, 40, 30]), Paint::fill(Color::WHITE).rounded(10.0));
        canvas.rect(area([8, 58, 104, 54]), Paint::outline(Color::WHITE, 3.0).rounded(12.0));
        canvas.rect(area([70, 10, 40, 30]), Paint::outline(Color::WHITE, 1.0));
    });
}

#[test]
fn a_nine_slice_keeps_its_border() {
    let (outer, inner) = (area([10, 20, 90, 50]), area([14, 24, 82, 42]));
    let expected = picture(SIZE, |at| {
        let borders = (at.cmplt(inner.min) | at.cmpgt(inner.max)).bitmask().count_ones();
        f32::from(outer.contains(at)) * borders as f32 / 2.0
    });
    check("nine-slice", &expected, 1, move |canvas| canvas.nine_slice(FRAME, outer, 1, 4.0));
}
