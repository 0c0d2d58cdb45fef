use glam::Vec2;

use super::{Hull, UP, nearest_on};

/// Lengths that differ by less count as equal.
const PRECISION: f32 = 1e-3;
/// A motion that closes in by a smaller share of its length runs parallel.
const PARALLEL: f32 = 1e-4;
/// Only a cast that grazes a curve takes more than a few steps.
const MAX_STEPS: usize = 24;

/// What lies between a hull and an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative if they overlap.
    pub(crate) distance: f32,
    /// From the obstacle towards the hull.
    pub(crate) normal: Vec2,
}

/// Where a moving hull meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// How much of the motion comes before it, from 0 to 1.
    pub(crate) share: f32,
    pub(crate) normal: Vec2,
}

// The hull is measured from `at` and the obstacle is not, so that sums stay small far from the origin.
impl Hull {
    pub(crate) fn gap(&self, at: Vec2, obstacle: &Self) -> Gap {
        gap(self, &obstacle.shifted(-at))
    }

    /// Moves it until it touches the obstacle. A touch does not count unless the motion would go on
    /// to overlap by `slop`, so that it can slide along things that lie flush.
    pub(crate) fn cast(
        &self,
        at: Vec2,
        motion: Vec2,
        obstacle: &Self,
        slop: f32,
    ) -> Option<Impact> {
        let obstacle = obstacle.shifted(-at);
        let deep = advance(self, motion, &obstacle, -slop)?;
        Some(advance(self, motion, &obstacle, 0.0).unwrap_or(deep))
    }

    /// The ends of the stretch of the obstacle's surface that faces the hull along a normal.
    pub(crate) fn span(&self, at: Vec2, obstacle: &Self, normal: Vec2) -> [Vec2; 2] {
        let (obstacle, across) = (obstacle.shifted(-at), normal.perp());
        let front = |hull: &Self, direction: Vec2| {
            let limit = hull.support(direction) - hull.radius - 50.0 * PRECISION;
            let foremost = hull.points.iter().filter(|point| point.dot(direction) >= limit);
            let places = foremost.map(|point| point.dot(across));
            places.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)))
        };
        let (own, (low, high)) = (front(self, -normal), front(&obstacle, normal));
        let surface = normal * obstacle.support(normal);
        [own.0, own.1].map(|end| at + (surface + across * end.max(low).min(high)))
    }

    /// The point of that stretch which is nearest to the hull's middle.
    pub(crate) fn contact(&self, at: Vec2, obstacle: &Self, normal: Vec2) -> Vec2 {
        let [from, to] = self.span(at, obstacle, normal);
        nearest_on(from, to, at + self.center())
    }
}

fn gap(hull: &Hull, obstacle: &Hull) -> Gap {
    let mut widest = Gap { distance: f32::NEG_INFINITY, normal: UP };
    for (owner, other, sign) in [(obstacle, hull, 1.0), (hull, obstacle, -1.0)] {
        for face in owner.faces() {
            let heights = other.points.iter().map(|&point| face.height(point));
            let distance = heights.fold(f32::INFINITY, f32::min);
            if distance > widest.distance {
                widest = Gap { distance, normal: face.normal * sign };
            }
        }
    }
    // No face separates polygons that overlap. Others may be nearest at a corner, past any face.
    if widest.distance >= -PRECISION || widest.distance.is_infinite() {
        let apart = shortest_way(obstacle, hull);
        let distance = apart.length();
        if distance > widest.distance + PRECISION / 10.0 {
            let is_sure = distance > PRECISION;
            widest =
                Gap { distance, normal: if is_sure { apart / distance } else { widest.normal } };
        }
    }
    Gap { distance: widest.distance - hull.radius - obstacle.radius, ..widest }
}

/// From one outline to the other.
fn shortest_way(start: &Hull, end: &Hull) -> Vec2 {
    let mut shortest = Vec2::INFINITY;
    for (owner, other, sign) in [(start, end, 1.0), (end, start, -1.0)] {
        for (from, to) in owner.sides() {
            for &point in &other.points {
                let way = (point - nearest_on(from, to, point)) * sign;
                if way.length_squared() < shortest.length_squared() {
                    shortest = way;
                }
            }
        }
    }
    shortest
}

/// Newton's method. Along a line the gap is a convex function, so no step goes too far, and a gap
/// that has stopped closing never closes again.
fn advance(hull: &Hull, motion: Vec2, obstacle: &Hull, target: f32) -> Option<Impact> {
    let is_round = hull.radius + obstacle.radius + target > 10.0 * PRECISION;
    let (mut share, mut earlier) = (0.0, None);
    for _ in 0..MAX_STEPS {
        let Gap { distance, normal } = gap(hull, &obstacle.shifted(-motion * share));
        let is_there = distance <= target + PRECISION;
        // Where sharp shapes touch, the gap has no direction, but the way there had.
        let normal = earlier.filter(|_| is_there && !is_round).unwrap_or(normal);
        let closing = -motion.dot(normal);
        if closing <= PARALLEL * motion.length() {
            return None;
        } else if is_there {
            return Some(Impact { share, normal });
        }
        (share, earlier) = (share + (distance - target) / closing, Some(normal));
        if share > 1.0 {
            return None;
        }
    }
    earlier.map(|normal| Impact { share, normal })
}
