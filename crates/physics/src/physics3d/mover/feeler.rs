//! Asks where a character can go, and what it can stand on.

use rapier3d::{
    math::Vector,
    parry::{bounding_volume::Aabb, query::Ray},
};

use crate::physics3d::{
    geometry::{Gap, Piece, SLOP, TOUCH, swept},
    solver::Placed,
};

/// What a surface is to a character.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slope {
    Floor,
    Wall,
    Ceiling,
}

/// A place where a character meets an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Bump<'a> {
    pub(super) obstacle: &'a Placed<'a>,
    pub(super) gap: Gap,
}

/// A character's shape among its obstacles.
pub(super) struct Feeler<'a> {
    /// From the character's position, as are its bounds.
    pub(super) shape: Piece<'a>,
    pub(super) bounds: Aabb,
    /// The cosine of the steepest floor.
    pub(super) flatness: f32,
    pub(super) step_height: f32,
    pub(super) obstacles: &'a [Placed<'a>],
}

/// Chooses among obstacles.
pub(super) type Filter<'f> = &'f dyn Fn(&Placed) -> bool;

/// A vector without its height.
pub(super) fn level(vector: Vector) -> Vector {
    vector.with_y(0.0)
}

pub(super) fn nearest<'a>(bumps: impl Iterator<Item = Bump<'a>>) -> Option<Bump<'a>> {
    bumps.min_by(|a, b| a.gap.distance.total_cmp(&b.gap.distance))
}

impl<'a> Feeler<'a> {
    pub(super) fn slope(&self, normal: Vector) -> Slope {
        match normal.y {
            cosine if cosine >= self.flatness - 1e-4 => Slope::Floor,
            ..-0.5 => Slope::Ceiling,
            _ => Slope::Wall,
        }
    }

    /// How much of a motion is free, from 0 to 1, and what ends it.
    pub(super) fn cast(
        &self,
        at: Vector,
        motion: Vector,
        filter: Filter,
    ) -> (f32, Option<Bump<'a>>) {
        let mut first = (1.0, None::<Bump>);
        if motion == Vector::ZERO {
            return first;
        }
        let (shape, area) =
            (self.shape.shifted(at), swept(self.bounds.translated(at), motion, TOUCH));
        for obstacle in self.obstacles.iter().filter(|it| filter(it)) {
            for impact in obstacle.pieces(area).filter_map(|piece| shape.cast(motion, &piece)) {
                // Of a face and the edge of its neighbour, which are met at once, the face is nearer.
                let key = (impact.share, impact.gap.distance);
                if first.1.is_none_or(|bump| key < (first.0, bump.gap.distance)) {
                    first = (impact.share, Some(Bump { obstacle, gap: impact.gap }));
                }
            }
        }
        first
    }

    /// Where a motion ends if nothing steers it: it slides along whatever is in the way, and keeps
    /// to the axes that are 1 in `freedom`.
    pub(super) fn shove(
        &self,
        mut at: Vector,
        mut motion: Vector,
        freedom: Vector,
        filter: Filter,
    ) -> Vector {
        for _ in 0..3 {
            let (share, bump) = self.cast(at, motion, filter);
            at += motion * share;
            let Some(normal) = bump.and_then(|it| (it.gap.normal * freedom).try_normalize()) else {
                break;
            };
            motion = motion.reject_from_normalized(normal) * (1.0 - share);
        }
        at
    }

    /// All that it touches or overlaps.
    pub(super) fn touches(&self, at: Vector) -> impl Iterator<Item = Bump<'a>> + use<'a> {
        let shape = self.shape.shifted(at);
        let area = swept(self.bounds.translated(at), Vector::ZERO, TOUCH);
        let bumps = self.obstacles.iter().flat_map(move |obstacle| {
            obstacle.pieces(area).map(move |piece| Bump { obstacle, gap: shape.gap(&piece) })
        });
        bumps.filter(|bump| bump.gap.distance <= TOUCH)
    }

    /// What it would stand on. If it comes from a floor, the edge of a step will do.
    pub(super) fn footing(&self, at: Vector, is_walking: bool) -> Option<Bump<'a>> {
        let below = || self.touches(at).filter(|it| it.gap.normal.y > 0.02);
        // Between two steep slopes it could neither fall nor jump.
        let is_wedged = |it: &Bump| {
            self.touches(at).any(|other| level(it.gap.normal).dot(other.gap.normal) < -0.2)
        };
        nearest(below().filter(|it| self.slope(it.gap.normal) == Slope::Floor))
            .or_else(|| nearest(below().filter(|it| is_walking && self.is_step(it.gap, at))))
            .or_else(|| below().find(is_wedged))
    }

    /// The height of its lowest point.
    pub(super) fn feet(&self, at: Vector) -> f32 {
        at.y + self.bounds.mins.y
    }

    /// Whether a point is on the edge of a floor, with a step's drop beside it and not a cliff's.
    fn is_step(&self, Gap { point, normal, .. }: Gap, at: Vector) -> bool {
        // The further probe reaches past a bevel, and the nearer one finds a thin rail.
        let bevel = self.bounds.half_extents().min_element() / 8.0;
        let has_top = |inwards: f32| {
            let above =
                point - level(normal).normalize_or_zero() * inwards + Vector::Y * 1.5 * bevel;
            self.probe(above, 2.0 * bevel).is_some_and(|it| self.slope(it) == Slope::Floor)
        };
        let lowest = (at + self.bounds.center()).with_y(self.feet(at) + bevel);
        point.y - self.feet(at) <= self.step_height + TOUCH
            && [2.0 * SLOP, bevel].into_iter().any(has_top)
            && self.probe(lowest, bevel + self.step_height + TOUCH).is_some()
    }

    /// The normal of the first thing below a point.
    fn probe(&self, from: Vector, depth: f32) -> Option<Vector> {
        let ray = Ray::new(from, Vector::NEG_Y);
        let area = swept(Aabb::new(from, from), ray.dir * depth, SLOP);
        let pieces = self.obstacles.iter().flat_map(|obstacle| obstacle.pieces(area));
        let hits = pieces.filter_map(|piece| piece.cast_ray(&ray, depth));
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, normal)| normal)
    }
}
