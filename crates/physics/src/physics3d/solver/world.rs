//! Saves rapier's world without the shapes that come from models.
//!
//! rapier writes each collider's whole shape. So a snapshot has a small ball in the place of a
//! model's, and the first step after a restore puts that back without rapier taking it for a change.

use std::ops::{Deref, DerefMut};

use greenroom_entities::Entity;
use rapier3d::{
    pipeline::PhysicsWorld,
    prelude::{Collider, RigidBodyType, SharedShape},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Solver;

/// The bit of a collider's `user_data`, above its entity, that marks a shape from a model.
pub(super) const FROM_MODEL: u128 = 1 << 64;

#[derive(Default)]
pub(super) struct World {
    rapier: PhysicsWorld,
    has_stand_ins: bool,
}

pub(super) fn entity_of(collider: &Collider) -> Option<Entity> {
    Entity::from_bits(collider.user_data as u64)
}

fn is_from_model(collider: &Collider) -> bool {
    collider.user_data & FROM_MODEL != 0
}

impl Solver {
    /// A collider whose model has changed keeps its stand-in, and is replaced later in the step.
    pub(super) fn restore_shapes(&mut self) {
        if !std::mem::take(&mut self.world.has_stand_ins) {
            return;
        }
        for (_, tracked) in self.colliders.iter() {
            let solved = self.world.colliders.get(tracked.handle);
            if let Some(geometry) =
                tracked.form.current().filter(|_| solved.is_some_and(is_from_model))
            {
                self.world.colliders[tracked.handle].set_shape(geometry.shape.clone());
            }
        }
        // rapier would now drop these colliders' contacts, and wake what rests on them. Only a step
        // clears its marks of change, so they go through one in a world where nothing can touch.
        let mut scratch = PhysicsWorld::new();
        scratch.bodies = self.world.bodies.clone();
        for (_, body) in scratch.bodies.iter_mut() {
            body.set_body_type(RigidBodyType::Fixed, false);
        }
        scratch.colliders = std::mem::take(&mut self.world.colliders);
        scratch.detect_collisions(&(), &());
        self.world.colliders = scratch.colliders;
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut colliders, stand_in) = (self.colliders.clone(), SharedShape::ball(1.0));
        for (handle, _) in self.colliders.iter().filter(|(_, it)| is_from_model(it)) {
            colliders[handle].set_shape(stand_in.clone());
        }
        let parts = (
            (self.gravity, &self.integration_parameters),
            (&self.islands, &self.broad_phase, &self.narrow_phase),
            (&self.bodies, &colliders, &self.impulse_joints, &self.multibody_joints),
        );
        parts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut it = PhysicsWorld::new();
        (
            (it.gravity, it.integration_parameters),
            (it.islands, it.broad_phase, it.narrow_phase),
            (it.bodies, it.colliders, it.impulse_joints, it.multibody_joints),
        ) = Deserialize::deserialize(deserializer)?;
        let has_stand_ins = it.colliders.iter().any(|(_, collider)| is_from_model(collider));
        Ok(Self { rapier: it, has_stand_ins })
    }
}

impl Deref for World {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.rapier
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.rapier
    }
}
