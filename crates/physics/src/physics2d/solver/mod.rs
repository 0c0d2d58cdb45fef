//! rapier's world, kept in step with the components.
//!
//! Beside each of rapier's objects lies a copy of the component that it was made from, so a step
//! finds what the game has changed by comparing. rapier is only changed just before it steps: it
//! does not save all the changes that it has yet to act on.

mod bodies;
mod colliders;
mod drift;
mod edges;
mod hooks;
mod idle;
mod joints;
mod pushes;

use glam::Vec2;
use greenroom_entities::{Entities, Entity};
use rapier2d::pipeline::PhysicsWorld;
use serde::{Deserialize, Serialize};

use self::{
    bodies::BodyChanges, colliders::TrackedCollider, drift::Drift, edges::Edges, hooks::Hooks,
    joints::TrackedJoint, pushes::Pushes,
};
pub(crate) use self::{bodies::TrackedBody, colliders::Placed, pushes::Push};
use crate::physics2d::{
    PhysicsError,
    geometry::{from_solver, to_solver},
    scale::Scale,
    terrain::Terrain,
};
use crate::shared::{Cached, Table};

/// What holds for the whole of one step.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) dt: f32,
    pub(crate) gravity: Vec2,
    pub(crate) scale: Scale,
    pub(crate) terrain: &'a Terrain,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Solver {
    world: PhysicsWorld,
    bodies: Table<TrackedBody>,
    colliders: Table<TrackedCollider>,
    joints: Table<TrackedJoint>,
    edges: Edges,
    pushes: Pushes,
    drift: Drift,
    /// Kept only for its room.
    #[serde(skip)]
    last_changes: BodyChanges,
}

impl Cached for Solver {
    const VERSION: &str = rapier2d::VERSION;
    const LAYOUT: u32 = 2;

    #[inline(never)]
    fn encode(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_allocvec(self)
    }

    #[inline(never)]
    fn decode(bytes: &[u8]) -> postcard::Result<Box<Self>> {
        postcard::from_bytes(bytes)
    }
}

impl Solver {
    /// Moves the bodies. Everything is checked before anything is changed.
    pub(crate) fn step(&mut self, entities: &mut Entities, step: Step) -> Result<(), PhysicsError> {
        let bodies = self.changed_bodies(entities)?;
        let colliders = self.changed_colliders(entities)?;
        let joints = self.changed_joints(entities)?;
        let is_unchanged = bodies.is_empty()
            && colliders.is_empty()
            && joints.is_empty()
            && self.pushes.is_empty();

        self.configure(step);
        self.update_bodies(&bodies, entities, step.dt);
        self.update_colliders(colliders);
        self.update_joints(joints);
        self.apply_impulses(&bodies);
        self.apply_pushes(step.dt);
        self.keep_awake(step.gravity);
        if self.update_edges(step) || !is_unchanged || !self.is_idle(step) {
            bodies.walkers.iter().for_each(|&walker| self.write_to_solver(walker, step.dt));
            self.catch_up();
            self.world.step_with_events(&Hooks(step), &());
            self.write_bodies(entities);
            self.list_colliders_again();
        } else {
            self.glide(entities, step.dt);
        }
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

    /// Where the solver holds bodies apart, and in which direction.
    pub(crate) fn contact_points(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.world.contact_pairs().flat_map(|pair| {
            let first = self.world.colliders.get(pair.collider1).map(|it| *it.position());
            let held = pair.manifolds().iter().filter(|it| !it.data.solver_contacts.is_empty());
            held.flat_map(move |manifold| {
                let pose = first.unwrap_or_default()
                    * manifold.subshape_pos1().copied().unwrap_or_default();
                let pressed = manifold.points.iter().filter(|point| point.data.impulse > 0.0);
                pressed.map(move |it| {
                    (from_solver(pose * it.local_p1), from_solver(manifold.data.normal))
                })
            })
        })
    }

    /// Ends the last step's motion, so that it is not drawn again.
    pub(crate) fn hold_still(&mut self) {
        self.bodies.values_mut().for_each(TrackedBody::begin_step);
    }

    fn configure(&mut self, Step { dt, gravity, scale, .. }: Step) {
        let parameters = &mut self.world.integration_parameters;
        (parameters.dt, parameters.length_unit) = (dt, scale.0);
        if std::mem::replace(&mut self.world.gravity, to_solver(gravity)) != to_solver(gravity) {
            self.world.wake_up_all(true);
        }
    }
}
