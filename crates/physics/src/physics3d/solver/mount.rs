use glam::Vec3;
use greenroom_entities::{Entities, Entity};
use rapier3d::math::Pose;
use serde::{Deserialize, Serialize};

use super::changes::{is_movable, no_transform};
use crate::{
    physics3d::{PhysicsError, Transform3d, geometry::Convert},
    shared::check::{self, MAX_VALUE},
};

/// Where a collider is: on a body, or else in the world.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Mount {
    pub(super) body: Option<Entity>,
    pub(super) pose: Pose,
}

impl Mount {
    /// That of an entity's collider, and the product of the scales that it is under.
    pub(super) fn of(entities: &Entities, entity: Entity) -> Result<(Self, Vec3), PhysicsError> {
        let (mut pose, mut scale, mut current) = (Pose::IDENTITY, Vec3::ONE, entity);
        loop {
            let (transform, parent) = (entities.get(current).ok(), entities.parent(current));
            if transform.is_none() && parent.is_none() && current == entity {
                return Err(no_transform(entity));
            }
            let transform: &Transform3d = transform.unwrap_or(&Transform3d::IDENTITY);
            transform.check().map_err(|flaw| flaw.of(current))?;
            scale *= transform.scale;
            if current != entity {
                pose.translation *= transform.scale.convert();
                check::vector("its position", pose.translation, MAX_VALUE)
                    .map_err(|flaw| flaw.of(entity))?;
            }
            if is_movable(entities, current) {
                return Ok((Self { body: Some(current), pose }, scale));
            }
            pose = transform.pose() * pose;
            match parent {
                Some(parent) => current = parent,
                None => return Ok((Self { body: None, pose }, scale)),
            }
        }
    }
}
