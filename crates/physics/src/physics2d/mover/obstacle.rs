use glam::Vec2;
use greenroom_entities::{Entities, Entity};
use greenroom_media::Rect;
use smallvec::SmallVec;

use crate::physics2d::{
    BodyKind, Character, Collidable,
    geometry::{Hull, UP},
    solver::{Placed, Solver},
    surface::Surface,
    terrain::{Edge, Terrain},
};

/// A convex thing that may be in a character's way.
pub(super) struct Obstacle<'a> {
    pub(super) hull: Hull,
    pub(super) bounds: Rect,
    source: Source<'a>,
}

enum Source<'a> {
    Edge(&'a Edge),
    Collider(Placed<'a>),
}

impl<'a> Obstacle<'a> {
    /// All that may stop a character in an area.
    pub(super) fn near(
        area: Rect,
        walker: &Placed,
        (entities, solver, terrain): (&Entities, &'a Solver, &'a Terrain),
    ) -> SmallVec<[Self; 32]> {
        let surface = walker.collider.surface();
        let is_solid = |entity| entities.get(entity).is_ok_and(|it: &Character| it.is_solid);
        let stops = |other: &Placed| {
            other.holder != walker.holder
                && !other.collider.is_sensor
                && other.collider.surface().meets(&surface)
                && (!other.is_character() || is_solid(other.entity) && is_solid(walker.entity))
        };
        let new = |hull: Hull, source| Self { bounds: hull.bounds(), hull, source };
        let edges = terrain.edges(area).filter(|edge| edge.surface.meets(&surface));
        let mut near = SmallVec::from_iter(edges.map(|it| new(it.face.hull(), Source::Edge(it))));
        for other in solver.colliders_near(area).filter(stops) {
            let parts = other.hulls().map(|hull| new(hull, Source::Collider(other)));
            near.extend(parts.filter(|part| {
                part.bounds.min.cmple(area.max).all() && area.min.cmple(part.bounds.max).all()
            }));
        }
        near
    }

    /// Whether it has a side that faces a point. An edge has no back.
    pub(super) fn faces(&self, point: Vec2) -> bool {
        !matches!(self.source, Source::Edge(edge) if edge.face.height(point) <= 0.0)
    }

    pub(super) fn is_one_way(&self) -> bool {
        self.top().is_some()
    }

    /// Whether it can push along a normal.
    pub(super) fn bears(&self, normal: Vec2) -> bool {
        self.top().is_none_or(|top| top.dot(normal) >= Surface::ONE_WAY_COSINE)
    }

    /// The body or character that it is part of.
    pub(super) fn holder(&self) -> Option<Entity> {
        self.collider()?.holder
    }

    pub(super) fn kind(&self) -> BodyKind {
        self.collider().map_or(BodyKind::Fixed, Placed::kind)
    }

    pub(super) fn is_character(&self) -> bool {
        self.collider().is_some_and(Placed::is_character)
    }

    /// How far it carried a point in this step.
    pub(super) fn carried(&self, point: Vec2) -> Vec2 {
        self.collider().map_or(Vec2::ZERO, |it| it.carried(point))
    }

    /// What it is at a point of its surface.
    pub(super) fn owner(&self, point: Vec2, terrain: &Terrain) -> Option<Collidable> {
        match self.source {
            Source::Edge(edge) => terrain.owners(*edge, [point; 2]).next(),
            Source::Collider(placed) => Some(placed.entity.into()),
        }
    }

    fn top(&self) -> Option<Vec2> {
        match &self.source {
            Source::Edge(edge) => edge.surface.is_one_way.then_some(UP),
            Source::Collider(placed) => placed.one_way(),
        }
    }

    fn collider(&self) -> Option<&Placed<'a>> {
        if let Source::Collider(placed) = &self.source { Some(placed) } else { None }
    }
}
