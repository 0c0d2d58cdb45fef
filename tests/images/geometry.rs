//! Polygons, lines, gradients and triangles, against each pixel's distance from the true shape.

use glam::{Affine2, UVec2, Vec2, vec2};
use greenroom_canvas::{Cap, Gradient, Join, Stroke, Trail};
use greenroom_media::{Color, FlatVertex, Image, Rect};
use greenroom_tests::Comparison;

use crate::{
    reference::{BLUE, GREEN, RED, over},
    rig::{Rig, SIZE, ground, image, pixel, rigs},
};

const INK: Color = RED.with_alpha(0.6);

fn middle(pixel: UVec2) -> Vec2 {
    pixel.as_vec2() + 0.5
}

fn distance_to_line(at: Vec2, points: &[Vec2]) -> f32 {
    let nearest = |&[a, b]: &[Vec2; 2]| {
        a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
    };
    points.array_windows().map(|ends| nearest(ends).distance(at)).fold(f32::MAX, f32::min)
}

/// How far inside a polygon a point is. Its last corner is its first again.
fn depth_in(at: Vec2, outline: &[Vec2]) -> f32 {
    let crosses = |[a, b]: &&[Vec2; 2]| {
        (a.y > at.y) != (b.y > at.y) && a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x) > at.x
    };
    let is_inside = outline.array_windows().filter(crosses).count() % 2 == 1;
    distance_to_line(at, outline) * if is_inside { 1.0 } else { -1.0 }
}

/// A corner's fringe is mitred where the true one is round, so a pixel at each may differ.
fn check_shape(
    rig: &Rig,
    case: &str,
    picture: &Image,
    corners: usize,
    depth: impl Fn(Vec2) -> f32,
) {
    let covered = |at| (depth(middle(at)) + 0.5).clamp(0.0, 1.0);
    let expected = image(SIZE.into(), |at| over(INK.with_alpha(INK.a * covered(at)), BLUE));
    Comparison::new(picture, &expected, 10).assert_at_most(corners, &rig.name(case));
}

#[test]
fn a_concave_polygon_is_smooth_whichever_way_it_winds() {
    let mut outline =
        [[5.3, 6.0], [58.0, 10.2], [30.0, 30.0], [55.0, 57.0], [8.0, 50.5], [5.3, 6.0]]
            .map(Vec2::from);
    for mut rig in rigs() {
        for _ in 0..2 {
            outline.reverse();
            let picture = rig.picture(|canvas| {
                canvas.background(BLUE);
                canvas.set_view(Affine2::from_scale(Vec2::splat(2.0)));
                canvas.polygon(&outline.map(|corner| corner / 2.0), INK);
            });
            check_shape(&rig, "polygon", &picture, 5, |at| depth_in(at, &outline));
        }
    }
}

#[test]
fn a_round_line_covers_what_is_near_it_once() {
    let points =
        [[10.0, 12.0], [50.0, 10.0], [25.0, 32.0], [52.0, 52.0], [12.0, 50.0], [10.0, 12.0]]
            .map(Vec2::from);
    let stroke = Stroke::new(INK, 7.0);
    for mut rig in rigs() {
        for (points, stroke) in [(&points[..5], stroke), (&points[..], stroke.closed())] {
            let picture = rig.picture(|canvas| {
                canvas.background(BLUE);
                canvas.polyline(points, stroke);
            });
            check_shape(&rig, "a round line", &picture, 0, |at| 3.5 - distance_to_line(at, points));
        }
    }
}

#[test]
fn miters_bevels_and_flat_ends_have_their_outlines() {
    let (points, stroke) =
        ([[12.0, 12.0], [48.0, 12.0], [48.0, 50.0]].map(Vec2::from), Stroke::new(INK, 10.0));
    for mut rig in rigs() {
        for (join, cap, cut, reach) in
            [(Join::Miter, Cap::Butt, 0.0, 0.0), (Join::Bevel, Cap::Square, 5.0, 5.0)]
        {
            let picture = rig.picture(|canvas| {
                canvas.background(BLUE);
                canvas.polyline(&points, stroke.join(join).cap(cap));
            });
            let (left, bottom) = (12.0 - reach, 50.0 + reach);
            let xs = [left, 53.0 - cut, 53.0, 53.0, 43.0, 43.0, left, left];
            let ys = [7.0, 7.0, 7.001 + cut, bottom, bottom, 17.0, 17.0, 7.0];
            let outline = Vec::from_iter(xs.into_iter().zip(ys).map(Vec2::from));
            // A bevel's fringe is a little narrow, along its 5 pixels.
            check_shape(&rig, &format!("{join:?}"), &picture, cut as usize, |at| {
                depth_in(at, &outline)
            });
        }
    }
}

#[test]
fn a_trail_thins_and_fades_to_where_it_was_that_long_ago() {
    let mut trail = Trail::new(0.4);
    (0..=100).for_each(|tick| trail.follow(vec2(tick as f32 * 4.0 - 340.0, 32.0), 0.04));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.background(BLUE);
            canvas.trail(&trail, Stroke::new(RED, 20.0).cap(Cap::Butt), 0.5);
        });
        rig.check("trail", &picture, 10, |at| {
            // Its head is half a tick back, at 58, and it is 40 long.
            // It is as wide as that where the flat end starts to fade, half a pixel sooner.
            let at = middle(at);
            let x = at.x.max(56.0 + (at.x - 56.0) * 2.0 / 1.5);
            let strength = (x - 18.0) / 40.0;
            let covered = (10.0 * strength - (at.y - 32.0).abs() + 0.5).clamp(0.0, 1.0);
            over(RED.with_alpha(if at.x < 58.0 { covered * strength.max(0.0) } else { 0.0 }), BLUE)
        });
    }
}

#[test]
fn gradients_run_through_their_stops_and_fade_without_darkening() {
    let stops = &[(0.0, RED), (0.25, GREEN), (1.0, Color::TRANSPARENT)];
    let color = |place: f32| match place.clamp(0.0, 1.0) {
        place @ ..0.25 => over(GREEN.with_alpha(place * 4.0), RED),
        place => over(GREEN.with_alpha((1.0 - place) / 0.75), BLUE),
    };
    let (from, to) = (vec2(10.0, 5.0), vec2(50.0, 35.0));
    let square = [[-1.0, -1.0], [65.0, -1.0], [65.0, 65.0], [-1.0, 65.0]].map(Vec2::from);
    for mut rig in rigs() {
        let linear = rig.picture(|canvas| {
            canvas.background(BLUE);
            canvas
                .gradient(Rect::new(Vec2::ZERO, SIZE.as_vec2()), Gradient::linear(from, to, stops));
        });
        rig.check("linear", &linear, 3, |at| color((middle(at) - from).dot(to - from) / 2500.0));
        let radial = rig.picture(|canvas| {
            canvas.background(BLUE);
            canvas.polygon(&square, Gradient::radial(to, 30.0, stops));
        });
        rig.check("radial", &radial, 4, |at| color(middle(at).distance(to) / 30.0));
    }
}

#[test]
fn triangles_show_their_image_in_order_with_the_sprites() {
    let ground = ground();
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let vertices =
        corners.map(|it| FlatVertex::new(it * 32.0, vec2(it.y, it.x), Color::rgb(1.0, 1.0, 0.5)));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.set_view(Affine2::from_scale(Vec2::splat(2.0)));
            canvas.sorted(|layers| {
                layers.on(2).rect(Rect::new(Vec2::ZERO, vec2(32.0, 4.0)), RED);
                layers.on(1).triangles(&ground, &vertices, &[0, 1, 2]);
                layers.on(3).triangles(&ground, &vertices, &[3, 2, 1]);
                layers.on(0).rect(Rect::new(Vec2::ZERO, Vec2::splat(32.0)), GREEN);
            });
        });
        rig.check("triangles", &picture, 1, |at| {
            let own = pixel(&ground, [at.y, at.x]);
            // Either triangle may have the pixels on the edge between them.
            let is_covered =
                at.y < 8 && (at.x + at.y < 63 || at.x + at.y == 63 && pixel(&picture, at) == RED);
            if is_covered { RED } else { Color { b: own.b / 2.0, ..own } }
        });
    }
}
