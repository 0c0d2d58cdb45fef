use glam::{Vec2, Vec4, vec2};
use skrifa::{
    font::glyph::color::{Brush, Color, ColorStop, Extend},
    raw::types::Point,
};

use super::premultiplied;

/// The premultiplied colour of a brush at a point, in the font's units.
pub(super) fn color_at(brush: &Brush, palette: &[Color], at: Vec2) -> Vec4 {
    let point = |it: Point<f32>| vec2(it.x, it.y);
    let (along, stops, extend) = match *brush {
        Brush::Solid { palette_index, alpha } => return entry(palette, palette_index, alpha),
        Brush::LinearGradient { p0, p1, color_stops, extend } => {
            let axis = point(p1) - point(p0);
            ((at - point(p0)).dot(axis) / axis.length_squared(), color_stops, extend)
        }
        Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
            let Some(along) = circle_through(at - point(c0), point(c1) - point(c0), r0, r1 - r0)
            else {
                return Vec4::ZERO;
            };
            (along, color_stops, extend)
        }
        Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
            let clockwise = (-(at - point(c0)).to_angle().to_degrees()).rem_euclid(360.0);
            ((clockwise - start_angle) / (end_angle - start_angle), color_stops, extend)
        }
    };
    let along = match extend {
        Extend::Repeat => along.rem_euclid(1.0),
        Extend::Reflect => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
        _ => along,
    };
    let color = |stop: &ColorStop| entry(palette, stop.palette_index, stop.alpha);
    let (before, after) = stops.split_at(stops.partition_point(|stop| stop.offset <= along));
    match (before.last(), after.first()) {
        (Some(a), Some(b)) => color(a).lerp(color(b), (along - a.offset) / (b.offset - a.offset)),
        (a, b) => a.or(b).map_or(Vec4::ZERO, color),
    }
}

/// The entry that stands for the text's colour is white, because a picture serves text of any colour.
fn entry(palette: &[Color], index: u16, alpha: f32) -> Vec4 {
    let found = palette.get(usize::from(index));
    premultiplied(found.map_or([255; 4], |it| [it.red, it.green, it.blue, it.alpha])) * alpha
}

/// The largest `t` for which the circle at `t * drift`, of `radius + t * growth`, passes through `at`.
fn circle_through(at: Vec2, drift: Vec2, radius: f32, growth: f32) -> Option<f32> {
    let a = drift.length_squared() - growth * growth;
    let (b, c) = (at.dot(drift) + radius * growth, at.length_squared() - radius * radius);
    let root = (b * b - a * c).sqrt();
    let roots = if a.abs() < 1e-6 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
    roots.into_iter().filter(|t| radius + t * growth >= 0.0).reduce(f32::max)
}
