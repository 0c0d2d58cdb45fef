use rapier3d::{math::Vector, parry::query};

use super::{PRECISION, Piece, SLOP};

/// A motion that closes in by a smaller share of its length runs parallel.
const PARALLEL: f32 = 1e-4;
/// Only a cast that grazes a curve takes more than a few steps.
const MAX_STEPS: usize = 24;
/// How often a capsule's core is halved, to find its nearest point.
const HALVINGS: usize = 16;

/// What lies between something and an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative if they overlap.
    pub(crate) distance: f32,
    /// Away from the obstacle.
    pub(crate) normal: Vector,
    /// On the obstacle.
    pub(crate) point: Vector,
}

/// Where a moving piece meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// How much of the motion comes before it, from 0 to 1.
    pub(crate) share: f32,
    pub(crate) gap: Gap,
}

impl Gap {
    /// From a point of an obstacle to another, with a normal for when they are the same.
    pub(super) fn between(point: Vector, to: Vector, otherwise: Vector) -> Self {
        let distance = point.distance(to);
        let normal = if distance > 1e-6 { (to - point) / distance } else { otherwise };
        Self { distance, normal, point }
    }

    pub(crate) fn least(gaps: impl Iterator<Item = Self>) -> Option<Self> {
        gaps.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The same, as the obstacle has it.
    pub(crate) fn reversed(self) -> Self {
        Self { normal: -self.normal, point: self.point + self.normal * self.distance, ..self }
    }
}

impl Piece<'_> {
    pub(crate) fn gap(&self, obstacle: &Piece) -> Gap {
        let round = |(ends, radius): (_, f32), other| {
            let gap = gap_of_segment(ends, other);
            Gap { distance: gap.distance - radius, ..gap }
        };
        if let Some(core) = self.core() {
            return round(core, obstacle);
        } else if let Some(core) = obstacle.core() {
            return round(core, self).reversed();
        }
        let contact = obstacle.with_shape(|theirs, there| {
            self.with_shape(|own, here| query::contact(there, theirs, here, own, f32::MAX))
        });
        match contact {
            Ok(Some(it)) => Gap { distance: it.dist, normal: it.normal1, point: it.point1 },
            // The search fails only where it cannot tell touching from overlapping.
            _ => Gap { distance: 0.0, ..obstacle.gap_of(self.bounds().center()) },
        }
    }

    /// Moves it until it touches the obstacle. A touch does not count unless the motion would go on
    /// to overlap by [`SLOP`], so that it can slide along things that lie flush.
    pub(crate) fn cast(&self, motion: Vector, obstacle: &Piece) -> Option<Impact> {
        let deep = self.advance(motion, obstacle, -SLOP)?;
        Some(self.advance(motion, obstacle, 0.0).unwrap_or(deep))
    }

    /// Newton's method. Along a line the gap is a convex function, so no step goes too far, and a
    /// gap that has stopped closing never closes again.
    fn advance(&self, motion: Vector, obstacle: &Piece, target: f32) -> Option<Impact> {
        let is_round = self.core().or(obstacle.core()).is_some();
        let (mut share, mut earlier) = (0.0, None::<Gap>);
        for _ in 0..MAX_STEPS {
            let mut gap = self.shifted(motion * share).gap(obstacle);
            let is_there = gap.distance <= target + PRECISION;
            // Where sharp shapes touch, the gap has no direction, but the way there had.
            gap.normal = earlier.filter(|_| is_there && !is_round).unwrap_or(gap).normal;
            let closing = -motion.dot(gap.normal);
            if closing <= PARALLEL * motion.length() {
                return None;
            } else if is_there {
                return Some(Impact { share, gap });
            }
            (share, earlier) = (share + (gap.distance - target) / closing, Some(gap));
            if share > 1.0 {
                return None;
            }
        }
        earlier.map(|gap| Impact { share, gap })
    }
}

/// The gap is convex along the segment too, so it is least at an end, or where it stops closing.
fn gap_of_segment([from, to]: [Vector; 2], obstacle: &Piece) -> Gap {
    if let Piece::Triangle(face) = obstacle
        && let Some(gap) = face.pierced_by(from, to)
    {
        return gap;
    }
    let along = (to - from).normalize_or_zero();
    let first = obstacle.gap_of(from);
    if first.normal.dot(along) >= -1e-6 {
        return first;
    }
    let mut gap = obstacle.gap_of(to);
    if gap.normal.dot(along) <= 1e-6 {
        return gap;
    }
    let (mut low, mut high) = (from, to);
    for _ in 0..HALVINGS {
        let middle = low.midpoint(high);
        match obstacle.gap_of(middle) {
            it if it.normal.dot(along) < -1e-6 => low = middle,
            it => (high, gap) = (middle, it),
        }
    }
    if gap.distance > 0.0 {
        let normal = gap.normal.reject_from_normalized(along).normalize_or(gap.normal);
        return Gap { normal, ..gap };
    }
    Gap { distance: (from - gap.point).dot(gap.normal), ..gap }
}
