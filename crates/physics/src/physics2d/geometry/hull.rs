use std::ops::Range;

use glam::{Vec2, vec2};
use greenroom_media::Rect;
use smallvec::SmallVec;

use super::{Pose, grown};

/// A point, a segment or a convex polygon, and everything within a radius of it.
#[derive(Clone, Debug)]
pub(crate) struct Hull {
    /// Clockwise, with y down.
    pub(crate) points: SmallVec<[Vec2; 4]>,
    pub(crate) radius: f32,
}

/// One side of a hull, before its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    /// Points outward.
    pub(crate) normal: Vec2,
}

impl Face {
    pub(crate) fn new(from: Vec2, to: Vec2) -> Self {
        let along = to - from;
        Self { from, to, normal: vec2(along.y, -along.x) / along.length().max(f32::MIN_POSITIVE) }
    }

    /// How far a point is in front of it.
    pub(crate) fn height(&self, point: Vec2) -> f32 {
        (point - self.from).dot(self.normal)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect { min: self.from.min(self.to), max: self.from.max(self.to) }
    }

    pub(crate) fn hull(&self) -> Hull {
        Hull::new([self.from, self.to], 0.0)
    }
}

impl Hull {
    pub(crate) fn new(points: impl IntoIterator<Item = Vec2>, radius: f32) -> Self {
        Self { points: points.into_iter().collect(), radius }
    }

    pub(crate) fn rect(Rect { min, max }: Rect) -> Self {
        Self::new([min, min.with_x(max.x), max, min.with_y(max.y)], 0.0)
    }

    pub(crate) fn placed(&self, pose: Pose) -> Self {
        Self::new(self.points.iter().map(|&point| pose.point(point)), self.radius)
    }

    pub(crate) fn shifted(&self, by: Vec2) -> Self {
        Self::new(self.points.iter().map(|&point| point + by), self.radius)
    }

    pub(crate) fn bounds(&self) -> Rect {
        grown(Rect::around(self.points.iter().copied()), self.radius)
    }

    pub(crate) fn center(&self) -> Vec2 {
        self.points.iter().sum::<Vec2>() / self.points.len() as f32
    }

    /// How far it reaches along a direction.
    pub(crate) fn support(&self, direction: Vec2) -> f32 {
        let reaches = self.points.iter().map(|point| point.dot(direction));
        reaches.fold(f32::NEG_INFINITY, f32::max) + self.radius
    }

    /// Its least width, in any direction.
    pub(crate) fn thickness(&self) -> f32 {
        let widths =
            self.faces().map(|face| self.support(face.normal) + self.support(-face.normal));
        widths.reduce(f32::min).unwrap_or(2.0 * self.radius)
    }

    /// Each point with the next.
    pub(crate) fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let points = &self.points[..];
        (0..points.len()).map(|index| (points[index], points[(index + 1) % points.len()]))
    }

    /// A segment has two, back to back, and a point has none.
    pub(crate) fn faces(&self) -> impl Iterator<Item = Face> {
        self.sides().filter(|(from, to)| from != to).map(|(from, to)| Face::new(from, to))
    }

    /// Whether it is a polygon with the point in it or on it.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        self.points.len() > 2 && self.faces().all(|face| face.height(point) <= 0.0)
    }

    /// The part of a segment, from 0 to 1, that is in the polygon or on it.
    pub(crate) fn clip(&self, from: Vec2, to: Vec2) -> Option<Range<f32>> {
        let mut inside = 0.0..1.0_f32;
        for face in self.faces() {
            let (start, end) = (face.height(from), face.height(to));
            match (start > 0.0, end > 0.0) {
                (true, true) => return None,
                (true, false) => inside.start = f32::max(inside.start, start / (start - end)),
                (false, true) => inside.end = inside.end.min(start / (start - end)),
                (false, false) => {}
            }
        }
        (self.points.len() > 2 && !inside.is_empty()).then_some(inside)
    }
}
