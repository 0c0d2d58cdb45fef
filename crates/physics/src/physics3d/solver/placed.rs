//! Finds colliders by where they are now.

use greenroom_entities::Entity;
use rapier3d::{
    math::{Pose, Vector},
    parry::bounding_volume::{Aabb, BoundingVolume},
};
use smallvec::SmallVec;

use super::{Solver, TrackedBody, colliders::TrackedCollider, world::entity_of};
use crate::physics3d::{
    BodyKind, Collider,
    geometry::{Geometry, Piece},
};

/// An entity's collider, where it is now.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) entity: Entity,
    pub(crate) collider: &'a Collider,
    pub(crate) geometry: &'a Geometry,
    pub(crate) holder: Option<Entity>,
    pub(crate) body: Option<&'a TrackedBody>,
    /// That of the shape, with its offset.
    pub(crate) pose: Pose,
    pub(crate) bounds: Aabb,
}

impl<'a> Placed<'a> {
    pub(crate) fn pieces(&self, area: Aabb) -> impl Iterator<Item = Piece<'a>> + use<'a> {
        self.geometry.pieces(self.pose, area)
    }

    pub(crate) fn kind(&self) -> BodyKind {
        self.body.map_or(BodyKind::Fixed, |it| it.body.kind)
    }

    /// Whether it is the shape that a character walks with.
    pub(crate) fn is_character(&self) -> bool {
        self.holder == Some(self.entity) && self.body.is_some_and(|it| it.is_character)
    }

    /// How far it came in the last step.
    pub(crate) fn motion(&self) -> Vector {
        self.body.map_or(Vector::ZERO, TrackedBody::motion)
    }

    /// How far it carried a point in the last step.
    pub(crate) fn carried(&self, point: Vector) -> Vector {
        match self.body {
            Some(TrackedBody { pose, before, .. }) if pose.rotation != before.rotation => {
                pose.transform_point(before.inverse_transform_point(point)) - point
            }
            _ => self.motion(),
        }
    }
}

impl Solver {
    pub(crate) fn collider(&self, entity: Entity) -> Option<Placed<'_>> {
        let TrackedCollider { form, mount, bounds, .. } = self.colliders.get(entity)?;
        let body = mount.body.and_then(|holder| self.bodies.get(holder));
        Some(Placed {
            entity,
            collider: &form.collider,
            geometry: form.geometry.as_deref()?,
            holder: mount.body,
            body,
            pose: form.pose(body.map_or(mount.pose, |body| body.pose * mount.pose)),
            bounds: *bounds,
        })
    }

    /// The colliders that pass a test.
    pub(crate) fn colliders_that(
        &self,
        test: impl Fn(Entity, &Collider) -> bool,
    ) -> impl Iterator<Item = Placed<'_>> {
        let chosen = self.colliders.iter().filter(move |(id, it)| test(*id, &it.form.collider));
        chosen.filter_map(|(entity, _)| self.collider(entity))
    }

    pub(crate) fn colliders_near(&self, area: Aabb) -> impl Iterator<Item = Placed<'_>> {
        self.colliders_where(&|bounds| bounds.intersects(&area))
    }

    /// The colliders whose boxes pass a test, in the order of their entities. A box must pass if
    /// one within it does.
    pub(crate) fn colliders_where<'a>(
        &'a self,
        test: &dyn Fn(Aabb) -> bool,
    ) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let leaves = self.tree.leaves(|node| test(node.aabb()));
        let passes = |&it: &Entity| self.colliders.get(it).is_some_and(|it| test(it.bounds));
        let found = leaves.filter_map(|leaf| self.colliders.entity_at(leaf)).filter(passes);
        let mut found = SmallVec::<[Entity; 64]>::from_iter(found);
        found.sort_unstable();
        found.into_iter().filter_map(|entity| self.collider(entity))
    }

    /// The entities whose colliders move with a body.
    pub(super) fn colliders_of(&self, body: &TrackedBody) -> impl Iterator<Item = Entity> {
        let handles = self.world.bodies[body.handle].colliders().iter();
        handles.filter_map(|&handle| entity_of(&self.world.colliders[handle]))
    }

    /// Has queries find a body's colliders where it is now.
    pub(super) fn list_colliders_of(&mut self, entity: Entity) {
        let Some(handle) = self.bodies.get(entity).map(|it| it.handle) else { return };
        for at in 0..self.world.bodies[handle].colliders().len() {
            let collider = &self.world.colliders[self.world.bodies[handle].colliders()[at]];
            entity_of(collider).into_iter().for_each(|entity| self.list_collider(entity));
        }
    }

    pub(super) fn list_collider(&mut self, entity: Entity) {
        let bounds = self.collider(entity).map(|it| it.geometry.shape.compute_aabb(&it.pose));
        let (Some(bounds), Some(tracked)) = (bounds, self.colliders.get_mut(entity)) else {
            return;
        };
        tracked.bounds = bounds;
        // With room to spare, most moves leave the tree alone.
        let margin = bounds.extents().min_element() / 4.0;
        self.tree.reinsert_or_update_with_change_detection(bounds, entity.index(), margin);
    }
}
