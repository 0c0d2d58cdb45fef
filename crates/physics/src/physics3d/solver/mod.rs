//! rapier's world, kept in step with the components.
//!
//! Beside each of rapier's objects lies a copy of the component that it was made from, so a step
//! finds what the game has changed by comparing. rapier is only changed just before it steps: it
//! does not save all the changes that it has yet to act on.

mod bodies;
mod changes;
mod colliders;
mod form;
mod idle;
mod joints;
mod mount;
mod placed;
mod pushes;
mod world;

use greenroom_entities::{Entities, Entity};
use rapier3d::{math::Vector, parry::partitioning::Bvh};
use serde::{Deserialize, Serialize};

pub(crate) use self::{bodies::TrackedBody, placed::Placed, pushes::Push};
use self::{
    changes::BodyChanges, colliders::TrackedCollider, joints::TrackedJoint, pushes::Pushes,
    world::World,
};
use super::{PhysicsError, models::Models};
use crate::shared::{Cached, Table};

/// What holds for the whole of one step.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) dt: f32,
    pub(crate) gravity: Vector,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Solver {
    world: World,
    bodies: Table<TrackedBody>,
    colliders: Table<TrackedCollider>,
    joints: Table<TrackedJoint>,
    pushes: Pushes,
    /// The colliders by their entities' indices. rapier's own tree falls behind characters, and
    /// behind platforms while it is idle. Nothing depends on this one's layout.
    #[serde(skip)]
    tree: Bvh,
    /// Kept only for its room.
    #[serde(skip)]
    last_changes: BodyChanges,
}

impl Cached for Solver {
    const VERSION: &str = rapier3d::VERSION;
    const LAYOUT: u32 = 1;

    #[inline(never)]
    fn encode(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_allocvec(self)
    }

    #[inline(never)]
    fn decode(bytes: &[u8]) -> postcard::Result<Box<Self>> {
        let mut solver: Box<Self> = postcard::from_bytes(bytes)?;
        let entities = Vec::from_iter(solver.colliders.iter().map(|(entity, _)| entity));
        entities.into_iter().for_each(|entity| solver.list_collider(entity));
        Ok(solver)
    }
}

impl Solver {
    /// Moves the bodies. Everything is checked before anything is changed.
    pub(crate) fn step(
        &mut self,
        entities: &mut Entities,
        models: &mut Models,
        step: Step,
    ) -> Result<(), PhysicsError> {
        let bodies = self.changed_bodies(entities)?;
        let colliders = self.changed_colliders(entities, models)?;
        let joints = self.changed_joints(entities)?;
        let is_unchanged = bodies.is_empty()
            && colliders.is_empty()
            && joints.is_empty()
            && self.pushes.is_empty();

        self.restore_shapes();
        let has_gravity_changed = self.configure(step);
        self.update_bodies(&bodies, entities, step.dt);
        self.update_colliders(colliders);
        self.update_joints(joints);
        self.apply_impulses(&bodies);
        self.apply_pushes(step.dt);
        self.keep_awake(step.gravity);
        if is_unchanged && !has_gravity_changed && self.is_idle(step.dt) {
            self.glide(entities, step.dt);
        } else {
            self.catch_up();
            self.world.step();
            self.write_bodies(entities, step.dt);
        }
        self.list_moved(&bodies);
        self.last_changes = bodies;

        let Some(&overflowed) = self.world.quarantine().bodies().first() else { return Ok(()) };
        let entity = self.bodies.iter().find(|(_, it)| it.handle == overflowed);
        entity.map_or(Ok(()), |(entity, _)| Err(PhysicsError::Overflow { entity }))
    }

    pub(crate) fn body(&self, entity: Entity) -> Option<&TrackedBody> {
        self.bodies.get(entity)
    }

    pub(crate) fn mass(&self, entity: Entity) -> Option<f32> {
        Some(self.world.bodies[self.body(entity)?.handle].mass())
    }

    /// Ends the last step's motion, so that it is not drawn again.
    pub(crate) fn hold_still(&mut self) {
        self.bodies.values_mut().for_each(|tracked| tracked.before = tracked.pose);
    }

    /// Says whether the gravity has changed.
    fn configure(&mut self, Step { dt, gravity }: Step) -> bool {
        self.world.integration_parameters.dt = dt;
        let has_changed = std::mem::replace(&mut self.world.gravity, gravity) != gravity;
        if has_changed {
            self.world.wake_up_all(true);
        }
        has_changed
    }
}
