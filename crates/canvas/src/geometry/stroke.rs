//! Thick lines. One is a row of *ribs* across it, with triangles from each to the next.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use greenroom_media::{Color, Filter, FlatVertex};

use super::{quad, white};
use crate::{Canvas, DrawError};

/// A miter that would reach more than this many half widths is cut off, as in SVG.
const MITER_LIMIT: f32 = 4.0;

/// How a line through several points is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stroke {
    color: Color,
    width: f32,
    join: Join,
    cap: Cap,
    is_closed: bool,
}

/// The outside of a [`Stroke`]'s corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// An arc.
    Round,
    /// A point, unless the corner is sharper than 29°.
    Miter,
    /// A flat cut.
    Bevel,
}

/// A [`Stroke`]'s ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    /// A half circle.
    Round,
    /// A flat cut at the point itself.
    Butt,
    /// A flat cut, half the width beyond it.
    Square,
}

impl Stroke {
    /// An open line, with round joins and ends.
    pub const fn new(color: Color, width: f32) -> Self {
        Self { color, width, join: Join::Round, cap: Cap::Round, is_closed: false }
    }

    /// Chooses its corners.
    pub const fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Chooses its ends.
    pub const fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Leads from the last point back to the first.
    pub const fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }
}

/// A point of a line, in the target's pixels.
#[derive(Clone, Copy)]
struct Knot {
    at: Vec2,
    radius: f32,
    color: Color,
    /// A shader's `uv.x`.
    along: f32,
}

#[derive(Default)]
struct Knots(Vec<Knot>);

impl Canvas<'_> {
    /// Draws a smooth line through some points. A translucent one is no darker at its joins, unless
    /// its segments are shorter than it is wide.
    pub fn polyline(&mut self, points: &[Vec2], stroke: Stroke) {
        self.stroke(&mut points.iter().map(|&point| (point, 1.0)), stroke);
    }

    /// Each point comes with what the width and the alpha are multiplied by there.
    pub(super) fn stroke(&mut self, points: &mut dyn Iterator<Item = (Vec2, f32)>, stroke: Stroke) {
        let knots = self.cache().part::<Knots>();
        let knots = &mut knots.borrow_mut().0;
        knots.clear();
        for (point, strength) in points {
            let (at, width) = (self.transform.transform_point2(point), stroke.width * strength);
            if !(at.is_finite() && width.is_finite()) {
                return self.fail(|| DrawError::not_finite("a line's point or width"));
            }
            // What is thinner than a pixel is fainter instead.
            let width = width * self.magnification();
            let color = stroke.color.with_alpha(stroke.color.a * strength * width.clamp(0.0, 1.0));
            let along = knots.last().map_or(0.0, |last| last.along + last.at.distance(at));
            knots.pop_if(|last| last.at.distance(at) < 0.01);
            knots.push(Knot { at, radius: width.max(1.0) / 2.0, color, along });
        }
        if let [first, _, .., last] = knots[..] {
            knots.pop_if(|_| stroke.is_closed && first.at.distance(last.at) < 0.01);
        }
        let Some(length) = knots.last().map(|last| last.along).filter(|_| knots.len() > 1) else {
            return;
        };
        knots.iter_mut().for_each(|knot| knot.along /= length);
        self.open_triangles(&white(self), Filter::Linear, false);
        Strip { vertices: &mut self.list.vertices, last: None, stroke }.follow(knots);
    }
}

struct Strip<'a> {
    vertices: &'a mut Vec<FlatVertex>,
    /// The last rib: the fringe and the edge on one side, then the edge and the fringe on the other.
    last: Option<[FlatVertex; 4]>,
    stroke: Stroke,
}

impl Strip<'_> {
    fn follow(&mut self, knots: &[Knot]) {
        let count = knots.len();
        let segment = |index: usize| knots[(index + 1) % count].at - knots[index % count].at;
        if self.stroke.is_closed && count > 2 {
            // It starts and ends along a segment, so that no join is drawn twice.
            let across = segment(0).normalize().perp();
            let middle = Knot { at: knots[0].at + segment(0) / 2.0, ..knots[0] };
            self.rib(middle, across, -across);
            for index in 1..=count {
                let share =
                    |at: usize| segment(at) / if at.is_multiple_of(count) { 2.0 } else { 1.0 };
                self.join(knots[index % count], share(index - 1), share(index));
            }
            self.rib(middle, across, -across);
        } else {
            self.cap(knots[0], segment(0).normalize(), -1.0);
            (1..count - 1).for_each(|it| self.join(knots[it], segment(it - 1), segment(it)));
            self.cap(knots[count - 1], segment(count - 2).normalize(), 1.0);
        }
    }

    /// `end` is -1 at the start of the line, and 1 at its end.
    fn cap(&mut self, knot: Knot, forward: Vec2, end: f32) {
        let across = forward.perp();
        if self.stroke.cap == Cap::Round {
            let steps = steps(FRAC_PI_2, knot.radius);
            for step in 0..=steps {
                let step = if end < 0.0 { steps - step } else { step };
                let arc = Vec2::from_angle(FRAC_PI_2 * step as f32 / steps as f32);
                let beyond = forward * end * arc.y;
                self.rib(knot, beyond + across * arc.x, beyond - across * arc.x);
            }
            return;
        }
        let reach = if self.stroke.cap == Cap::Square { knot.radius } else { 0.0 };
        for fringe in [-0.5, 0.5] {
            let color = if fringe * end > 0.0 { Color::TRANSPARENT } else { knot.color };
            let at = knot.at + forward * (reach * end + fringe);
            self.rib(Knot { at, color, ..knot }, across, -across);
        }
    }

    fn join(&mut self, knot: Knot, before: Vec2, after: Vec2) {
        let turn = before.angle_to(after);
        // These point to the outside of the corner.
        let side = -turn.signum();
        let [from, to] = [before, after].map(|segment| segment.normalize().perp() * side);
        let miter = (from + to) / (1.0 + from.dot(to));
        let room = before.length().min(after.length());
        let inner_fits = (turn.abs() / 2.0).tan().abs() * (knot.radius + 0.5) <= room;
        let inner = if inner_fits { -miter } else { Vec2::ZERO };
        let (join, steps) = (self.stroke.join, steps(turn.abs(), knot.radius));
        let mut rib = |outer: Vec2, inner: Vec2| {
            if side > 0.0 { self.rib(knot, outer, inner) } else { self.rib(knot, inner, outer) }
        };
        if !inner_fits {
            rib(from, -from);
        }
        rib(from, inner);
        match join {
            Join::Round => (1..steps).for_each(|step| {
                rib(Vec2::from_angle(turn * step as f32 / steps as f32).rotate(from), inner);
            }),
            Join::Miter if miter.length() <= MITER_LIMIT => rib(miter, inner),
            Join::Miter | Join::Bevel => {}
        }
        rib(to, inner);
        if !inner_fits {
            rib(to, -to);
        }
    }

    /// Adds a rib, given the way to each of its ends in units of the knot's radius.
    fn rib(&mut self, Knot { at, radius, color, along }: Knot, one: Vec2, other: Vec2) {
        let vertex = |way: Vec2, fringe: f32, v| {
            let color = if fringe > 0.0 { Color::TRANSPARENT } else { color };
            FlatVertex::new(at + way * (radius + fringe), vec2(along, v), color)
        };
        let rib = [
            vertex(one, 0.5, 1.0),
            vertex(one, -0.5, 1.0),
            vertex(other, -0.5, 0.0),
            vertex(other, 0.5, 0.0),
        ];
        if let Some(last) = self.last.replace(rib) {
            let quads = (0..3).flat_map(|it| quad([last[it], last[it + 1], rib[it + 1], rib[it]]));
            self.vertices.extend(quads);
        }
    }
}

/// How many chords keep within a twentieth of a pixel of an arc.
fn steps(angle: f32, radius: f32) -> u32 {
    ((angle / (0.4 / radius).sqrt()).ceil() as u32).clamp(1, 64)
}
