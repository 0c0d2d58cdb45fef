//! Asks where a character can go, and what it can stand on.

use glam::Vec2;

use super::{Few, obstacle::Obstacle};
use crate::physics2d::{
    geometry::{Gap, Hull, grown, moved, swept},
    scale::Scale,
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
    pub(super) obstacle: &'a Obstacle<'a>,
    pub(super) normal: Vec2,
    pub(super) point: Vec2,
    /// How far the point is from the character's middle, sideways.
    pub(super) aside: f32,
}

/// A character's shape among its obstacles.
pub(super) struct Feeler<'a> {
    /// From the character's position.
    pub(super) hull: Hull,
    pub(super) up: Vec2,
    /// The cosine of the steepest floor.
    pub(super) flatness: f32,
    pub(super) step_height: f32,
    pub(super) scale: Scale,
    pub(super) obstacles: &'a [Obstacle<'a>],
}

/// Chooses among obstacles.
pub(super) type Filter<'f> = &'f dyn Fn(&Obstacle) -> bool;

impl<'a> Feeler<'a> {
    pub(super) fn slope(&self, normal: Vec2) -> Slope {
        match normal.dot(self.up) {
            cosine if cosine >= self.flatness - 1e-4 => Slope::Floor,
            ..-0.5 => Slope::Ceiling,
            _ => Slope::Wall,
        }
    }

    /// A vector without its part along up.
    pub(super) fn level(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }

    /// How much of a motion is free, from 0 to 1, and what ends it.
    pub(super) fn cast(&self, at: Vec2, motion: Vec2, filter: Filter) -> (f32, Option<Bump<'a>>) {
        let impacts = self.near(at, motion).filter(|it| filter(it)).filter_map(|obstacle| {
            // Whoever is partly through a one-way platform goes on through it.
            if obstacle.is_one_way()
                && self.hull.gap(at, &obstacle.hull).distance < -self.scale.touch()
            {
                return None;
            }
            let impact = self.hull.cast(at, motion, &obstacle.hull, self.scale.slop())?;
            obstacle.bears(impact.normal).then_some((impact, obstacle))
        });
        match impacts.min_by(|a, b| a.0.share.total_cmp(&b.0.share)) {
            Some((it, obstacle)) => {
                (it.share, Some(self.bump(at + motion * it.share, obstacle, it.normal)))
            }
            None => (1.0, None),
        }
    }

    /// Where a motion ends if nothing steers it: it slides along whatever is in the way.
    pub(super) fn shove(&self, mut at: Vec2, mut motion: Vec2, filter: Filter) -> Vec2 {
        for _ in 0..3 {
            let (share, bump) = self.cast(at, motion, filter);
            at += motion * share;
            let Some(Bump { normal, .. }) = bump else { break };
            motion = motion.reject_from_normalized(normal) * (1.0 - share);
        }
        at
    }

    /// The obstacles that it touches or overlaps.
    pub(super) fn gaps(&self, at: Vec2) -> impl Iterator<Item = (&'a Obstacle<'a>, Gap)> {
        let gaps = self.near(at, Vec2::ZERO).map(move |it| (it, self.hull.gap(at, &it.hull)));
        gaps.filter(|(it, gap)| gap.distance <= self.scale.touch() && it.bears(gap.normal))
    }

    /// All that it rests against.
    pub(super) fn touches(&self, at: Vec2) -> impl Iterator<Item = Bump<'a>> {
        let held = self
            .gaps(at)
            .filter(|(it, gap)| !it.is_one_way() || gap.distance >= -self.scale.touch());
        held.map(move |(obstacle, gap)| self.bump(at, obstacle, gap.normal))
    }

    /// What it would stand on. If it comes from a floor, which it stood on at `walked_from`, the
    /// corner of a step will do.
    pub(super) fn footing(&self, at: Vec2, walked_from: Option<Vec2>) -> Option<Bump<'a>> {
        let below = Few::from_iter(self.touches(at).filter(|it| it.normal.dot(self.up) > 0.05));
        let is_floor = |it: &&Bump| self.slope(it.normal) == Slope::Floor;
        let is_step = |it: &&Bump| walked_from.is_some_and(|from| self.is_step(it, from));
        // Between two steep slopes it could neither fall nor jump.
        let is_wedged =
            |it: &&Bump| below.iter().any(|other| self.level(it.normal).dot(other.normal) < 0.0);
        let floor = below.iter().filter(is_floor).min_by(|a, b| a.aside.total_cmp(&b.aside));
        floor
            .or_else(|| below.iter().find(is_step))
            .or_else(|| below.iter().find(is_wedged))
            .copied()
    }

    /// Whether a bump is with the corner of a floor, and low enough to step onto from a position.
    pub(super) fn is_step(&self, bump: &Bump, from: Vec2) -> bool {
        let mut floors =
            bump.obstacle.hull.faces().filter(|it| self.slope(it.normal) == Slope::Floor);
        self.is_low(bump.point, from)
            && floors.any(|it| it.height(bump.point).abs() < self.scale.touch())
    }

    /// Whether a point is no higher than a step above the feet of a character at a position.
    pub(super) fn is_low(&self, point: Vec2, at: Vec2) -> bool {
        let height = (point - at).dot(self.up) + self.hull.support(-self.up);
        height <= self.step_height + self.scale.touch()
    }

    fn near(&self, at: Vec2, motion: Vec2) -> impl Iterator<Item = &'a Obstacle<'a>> {
        let area = grown(swept(moved(self.hull.bounds(), at), motion), 2.0 * self.scale.touch());
        let center = at + self.hull.center();
        self.obstacles.iter().filter(move |it| it.bounds.overlaps(area) && it.faces(center))
    }

    fn bump(&self, at: Vec2, obstacle: &'a Obstacle<'a>, normal: Vec2) -> Bump<'a> {
        let point = self.hull.contact(at, &obstacle.hull, normal);
        let aside = (point - at - self.hull.center()).perp_dot(normal).abs();
        Bump { obstacle, normal, point, aside }
    }
}
