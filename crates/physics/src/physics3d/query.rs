use std::sync::Arc;

use glam::Vec3;
use greenroom_entities::Entity;
use greenroom_media::Ray;
use rapier3d::{
    math::{Pose, Vector},
    parry::{bounding_volume::Aabb, query},
};

use super::{
    Physics, PhysicsError, Shape, Targets,
    geometry::{Convert, Geometry, Impact, Piece, SLOP, crosses, swept},
    solver::Placed,
};
use crate::shared::check::{self, Flaw, MAX_SIZE, MAX_VALUE};

/// How far a pick reaches.
const HORIZON: f32 = 1e4;

/// The first thing in the way of a cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity whose collider it is.
    pub other: Entity,
    /// Where it is touched.
    pub point: Vec3,
    /// The way that it faces there.
    pub normal: Vec3,
    /// How far the ray or the shape got.
    pub distance: f32,
}

/// Queries. They find entities as the last step left them.
impl Physics {
    /// The first thing on the line from one point to another. A cast passes through what it starts in.
    pub fn cast_ray(
        &self,
        from: Vec3,
        to: Vec3,
        targets: Targets,
    ) -> Result<Option<Hit>, PhysicsError> {
        let way = check_way(from, to).map_err(|flaw| flaw.in_call("cast_ray"))?;
        Ok(self.first_on(from.convert(), way, way.length(), targets))
    }

    /// The first thing on a ray, such as the one from the pointer.
    pub fn pick(&self, ray: Ray, targets: Targets) -> Result<Option<Hit>, PhysicsError> {
        check::vector("the ray's `origin`", ray.origin, MAX_VALUE)
            .and(check::vector("the ray's `direction`", ray.direction, MAX_VALUE))
            .map_err(|flaw| flaw.in_call("pick"))?;
        Ok(self.first_on(ray.origin.convert(), ray.direction.convert(), HORIZON, targets))
    }

    /// The first thing that a shape would run into, as for [`cast_ray`](Self::cast_ray). It slides
    /// freely along what it only touches.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec3,
        to: Vec3,
        targets: Targets,
    ) -> Result<Option<Hit>, PhysicsError> {
        let hit = self.convex(shape).and_then(|geometry| {
            let shape = Piece::Whole(&geometry, Pose::from_translation(from.convert()));
            let is_outside = |piece: &Piece| shape.gap(piece).distance >= -SLOP;
            Ok(self.first_in_way(shape, check_way(from, to)?, targets, &is_outside))
        });
        hit.map_err(|flaw| flaw.in_call("cast_shape"))
    }

    /// All that a shape would overlap at a position, in order.
    pub fn overlapping(
        &self,
        shape: &Shape,
        at: Vec3,
        targets: Targets,
    ) -> Result<Vec<Entity>, PhysicsError> {
        let geometry =
            check::vector("the position", at, MAX_VALUE).and_then(|()| self.convex(shape));
        let geometry = geometry.map_err(|flaw| flaw.in_call("overlapping"))?;
        let shape = Piece::Whole(&geometry, Pose::from_translation(at.convert()));
        Ok(self.within(shape.bounds(), targets, &|piece| shape.gap(piece).distance < -SLOP))
    }

    /// All that a point is in or on, in order. A mesh has no inside.
    pub fn at_point(&self, point: Vec3, targets: Targets) -> Result<Vec<Entity>, PhysicsError> {
        check::vector("the position", point, MAX_VALUE).map_err(|flaw| flaw.in_call("at_point"))?;
        let point = point.convert();
        let area = swept(Aabb::new(point, point), Vector::ZERO, SLOP);
        Ok(self.within(area, targets, &|piece| piece.gap_of(point).distance < SLOP))
    }

    /// The first of the pieces that `counts` which a shape runs into.
    pub(crate) fn first_in_way(
        &self,
        shape: Piece,
        way: Vector,
        targets: Targets,
        counts: &dyn Fn(&Piece) -> bool,
    ) -> Option<Hit> {
        let (bounds, length) = (shape.bounds(), way.length());
        let ray = query::Ray::new(bounds.center(), way.try_normalize()?);
        let reach = Vector::splat(bounds.half_extents().length());
        let is_near = |ray, area: Aabb| crosses(&ray, length, area.add_half_extents(reach));
        let near = self.cache.colliders_where(&|area| is_near(ray, area));
        first(near.filter(|it| admits(targets, it)).flat_map(|placed| {
            let ray = ray.inverse_transform_by(&placed.pose);
            let pieces = placed.geometry.pieces_where(placed.pose, move |area| is_near(ray, area));
            pieces.filter_map(move |piece| {
                let Impact { share, gap } = shape.cast(way, &piece).filter(|_| counts(&piece))?;
                let (point, normal) = (gap.point.convert(), gap.normal.convert());
                Some(Hit { other: placed.entity, point, normal, distance: length * share })
            })
        }))
    }

    fn first_on(&self, from: Vector, way: Vector, reach: f32, targets: Targets) -> Option<Hit> {
        let ray = query::Ray::new(from, way.try_normalize()?);
        let near = self.cache.colliders_where(&|area| crosses(&ray, reach, area));
        first(near.filter(|it| admits(targets, it)).flat_map(|placed| {
            placed.geometry.pieces_along(placed.pose, ray, reach).filter_map(move |piece| {
                let (distance, normal) = piece.cast_ray(&ray, reach)?;
                let (point, normal) = (ray.point_at(distance).convert(), normal.convert());
                Some(Hit { other: placed.entity, point, normal, distance })
            })
        }))
    }

    fn within(&self, area: Aabb, targets: Targets, meets: &dyn Fn(&Piece) -> bool) -> Vec<Entity> {
        let near = self.cache.colliders_near(area).filter(|it| admits(targets, it));
        near.filter(|it| it.pieces(area).any(|piece| meets(&piece))).map(|it| it.entity).collect()
    }

    fn convex(&self, shape: &Shape) -> Result<Arc<Geometry>, Flaw> {
        if let Shape::Mesh(_) = shape {
            return Err(Flaw::new(
                "the shape is a mesh, which is not convex",
                "use `Shape::HullOf`",
            ));
        }
        self.models.lend(shape)
    }
}

fn check_way(from: Vec3, to: Vec3) -> Result<Vector, Flaw> {
    check::vector("`from`", from, MAX_VALUE)?;
    check::vector("the way from `from` to `to`", to - from, MAX_SIZE)?;
    Ok((to - from).convert())
}

fn admits(targets: Targets, placed: &Placed) -> bool {
    targets.admits(placed.collider.layers, placed.collider.is_sensor)
        && !targets.excepts(placed.entity, placed.holder)
}

fn first(hits: impl Iterator<Item = Hit>) -> Option<Hit> {
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
}
