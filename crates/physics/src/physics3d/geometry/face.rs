use rapier3d::{
    math::{Pose, Vector},
    parry::query::Ray,
};

use super::{Gap, PRECISION, nearest_on};

/// A triangle, whose corners go counter-clockwise around its normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub(crate) corners: [Vector; 3],
    pub(crate) normal: Vector,
}

impl Face {
    /// A sliver has no normal that can be trusted, and leaves no hole that matters.
    pub(super) fn new(corners: [Vector; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        let across = (b - a).cross(c - a);
        let (area, longest) =
            (across.length(), a.distance(b).max(b.distance(c)).max(c.distance(a)));
        (area > 1e-5 * longest && area > 1e-6 * longest * longest)
            .then(|| Self { corners, normal: across / area })
    }

    pub(super) fn placed(self, pose: &Pose) -> Self {
        let corners = self.corners.map(|corner| pose.transform_point(corner));
        Self { corners, normal: pose.rotation * self.normal }
    }

    /// How far a point is in front of its plane.
    pub(super) fn height(&self, point: Vector) -> f32 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// Never negative, as it has no inside.
    pub(super) fn gap_of(&self, point: Vector) -> Gap {
        let height = self.height(point);
        let normal = if height < 0.0 { -self.normal } else { self.normal };
        if self.covers(point) {
            return Gap { distance: height.abs(), normal, point: point - self.normal * height };
        }
        let nearer = |one: Vector, other: Vector| {
            if other.distance_squared(point) < one.distance_squared(point) { other } else { one }
        };
        let [a, b, c] = self.sides().map(|(from, to)| nearest_on(from, to, point));
        let gap = Gap::between(nearer(nearer(a, b), c), point, normal);
        // Over an edge, rounding may put the point beside both of the faces that share it.
        if gap.normal.distance_squared(normal) < 1e-8 { Gap { normal, ..gap } } else { gap }
    }

    /// The way out to its front, for a segment that goes through it.
    pub(super) fn pierced_by(&self, from: Vector, to: Vector) -> Option<Gap> {
        let (start, end) = (self.height(from), self.height(to));
        let point = (start * end < 0.0).then(|| from.lerp(to, start / (start - end)))?;
        self.covers(point).then_some(Gap { distance: start.min(end), normal: self.normal, point })
    }

    /// How far a ray gets, and the normal there. It counts a hair beyond the edges, or rounding would
    /// let it through between two triangles.
    pub(super) fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<(f32, Vector)> {
        let height = self.height(ray.origin);
        let distance = -height / ray.dir.dot(self.normal);
        let is_hit = distance > 0.0
            && distance <= reach
            && self.gap_of(ray.point_at(distance)).distance <= PRECISION + 1e-6 * distance;
        is_hit.then(|| (distance, self.normal * height.signum()))
    }

    fn covers(&self, point: Vector) -> bool {
        let is_within =
            |(from, to): (Vector, Vector)| (to - from).cross(point - from).dot(self.normal) >= 0.0;
        self.sides().into_iter().all(is_within)
    }

    pub(crate) fn sides(&self) -> [(Vector, Vector); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}
