use glam::{Quat, Vec3};
use greenroom_entities::{Entities, Entity};
use rapier3d::{
    math::{Pose, Vector},
    prelude::{RigidBodyBuilder, RigidBodyHandle, RigidBodyType},
};
use serde::{Deserialize, Serialize};

use super::{Solver, changes::BodyChanges};
use crate::physics3d::{Body, BodyKind, Character, Transform3d, geometry::Convert};

/// Without any mass, a body that has no collider would hang in the air.
const LEAST_MASS: f32 = 1e-9;

/// A body or a character, as the last step left it.
#[derive(Serialize, Deserialize)]
pub(crate) struct TrackedBody {
    pub(super) handle: RigidBodyHandle,
    /// A character is a kinematic body to the solver, and moves as its ground does.
    pub(crate) body: Body,
    pub(crate) is_character: bool,
    pub(crate) pose: Pose,
    /// As its transform has it, which may be a little off length 1.
    pub(crate) rotation: Quat,
    /// Where the last step began.
    pub(crate) before: Pose,
    /// How fast it runs into whatever it touches now.
    pub(crate) approach: Vector,
}

impl TrackedBody {
    /// How far it came in the last step.
    pub(crate) fn motion(&self) -> Vector {
        self.pose.translation - self.before.translation
    }

    pub(crate) fn position(&self) -> Vec3 {
        self.pose.translation.convert()
    }

    pub(super) fn is_at(&self, transform: &Transform3d) -> bool {
        self.position() == transform.position && self.rotation == transform.rotation
    }

    fn turn_to(&mut self, transform: &Transform3d) {
        if self.rotation != transform.rotation {
            (self.pose.rotation, self.rotation) = (transform.pose().rotation, transform.rotation);
        }
    }

    /// One with a target gets there in a step.
    fn steer(&mut self, body: &Body, dt: f32) {
        self.body.velocity = body.target.map_or(body.velocity, |it| (it - self.position()) / dt);
        self.approach = self.body.velocity.convert();
    }
}

impl Solver {
    pub(super) fn update_bodies(
        &mut self,
        changes: &BodyChanges,
        entities: &mut Entities,
        dt: f32,
    ) {
        for gone in changes.gone.iter().filter_map(|&entity| self.bodies.remove(entity)) {
            self.world.remove_body_with_colliders(gone.handle, true);
        }
        for (entity, body) in &changes.steered {
            self.bodies.get_mut(*entity).into_iter().for_each(|tracked| tracked.steer(body, dt));
        }
        for &(entity, ref transform, body) in &changes.changed {
            let tracked = match self.bodies.get_mut(entity) {
                Some(tracked) => tracked,
                None => {
                    let body = RigidBodyBuilder::fixed().additional_mass(LEAST_MASS);
                    let handle = self.world.insert_body(body.pose(transform.pose()));
                    self.bodies.insert(entity, track(handle, transform))
                }
            };
            if tracked.position() != transform.position {
                tracked.pose.translation = transform.position.convert();
                entities
                    .get_mut(entity)
                    .into_iter()
                    .for_each(|it: &mut Character| it.ground = None);
            }
            tracked.turn_to(transform);
            tracked.is_character = body.is_none();
            tracked.body = Body { target: None, ..body.unwrap_or(Body::kinematic()) };
            body.iter().for_each(|body| tracked.steer(body, dt));
            self.write_to_solver(entity);
        }
        self.hold_still();
    }

    /// Comes after the colliders, which give the mass.
    pub(super) fn apply_impulses(&mut self, changes: &BodyChanges) {
        for (entity, _, body) in &changes.changed {
            let body = body.filter(|it| [it.impulse, it.angular_impulse] != [Vec3::ZERO; 2]);
            let (Some(body), Some(tracked)) = (body, self.bodies.get(*entity)) else { continue };
            let world = &mut *self.world;
            let solved = &mut world.bodies[tracked.handle];
            solved.recompute_mass_properties_from_colliders(&world.colliders);
            solved.apply_impulse(body.impulse.convert(), true);
            solved.apply_torque_impulse(body.angular_impulse.convert(), true);
        }
    }

    pub(super) fn write_bodies(&mut self, entities: &mut Entities, dt: f32) {
        for (entity, at, body) in entities.query_mut::<(Entity, &mut Transform3d, &mut Body)>() {
            let Some(tracked) = self.bodies.get_mut(entity) else { continue };
            let solved = &self.world.bodies[tracked.handle];
            tracked.pose = *solved.position();
            let mut velocity = solved.linvel();
            if body.kind == BodyKind::Kinematic && body.spin != Vec3::ZERO {
                velocity = tracked.body.velocity.convert();
                tracked.pose.translation = tracked.before.translation + velocity * dt;
            }
            if tracked.pose.rotation != tracked.before.rotation {
                tracked.rotation = tracked.pose.rotation.convert();
            }
            (at.position, at.rotation) = (tracked.position(), tracked.rotation);

            (body.velocity, body.spin) = (velocity.convert(), solved.angvel().convert());
            (body.impulse, body.angular_impulse) = (Vec3::ZERO, Vec3::ZERO);
            (body.is_asleep, tracked.approach) = (solved.is_sleeping(), velocity);
            let has_arrived = body.target.take().is_some();
            tracked.body = *body;
            if has_arrived {
                body.velocity = Vec3::ZERO;
            }
            if tracked.pose != tracked.before {
                self.list_colliders_of(entity);
            }
        }
    }

    /// Has queries find what the game has teleported.
    pub(super) fn list_moved(&mut self, changes: &BodyChanges) {
        changes.changed.iter().for_each(|&(entity, ..)| self.list_colliders_of(entity));
    }

    /// Turns a character as the game has, before it walks.
    pub(crate) fn turn(&mut self, entity: Entity, transform: &Transform3d) {
        self.bodies.get_mut(entity).into_iter().for_each(|tracked| tracked.turn_to(transform));
    }

    /// Notes where a character went after the solver's step, so that it is found there.
    pub(crate) fn walk(&mut self, entity: Entity, to: Vector, approach: Vector, riding: Vec3) {
        let Some(tracked) = self.bodies.get_mut(entity) else { return };
        (tracked.pose.translation, tracked.approach, tracked.body.velocity) =
            (to, approach, riding);
        self.list_colliders_of(entity);
    }

    fn write_to_solver(&mut self, entity: Entity) {
        let Some(&TrackedBody { handle, body, pose, .. }) = self.bodies.get(entity) else { return };
        let kind = match body.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
            BodyKind::Fixed => RigidBodyType::Fixed,
        };
        let solved = &mut self.world.bodies[handle];
        solved.set_body_type(kind, true);
        solved.set_position(pose, true);
        solved.set_linvel(body.velocity.convert(), true);
        solved.set_angvel(body.spin.convert(), true);
        solved.set_gravity_scale(body.gravity_scale, true);
        solved.lock_rotations(body.is_upright, true);
        solved.set_linear_damping(body.damping);
        solved.set_angular_damping(body.damping);
        solved.enable_ccd(body.is_fast);
    }
}

fn track(handle: RigidBodyHandle, transform: &Transform3d) -> TrackedBody {
    let (pose, rotation) = (transform.pose(), transform.rotation);
    let (body, approach) = (Body::fixed(), Vector::ZERO);
    TrackedBody { handle, body, is_character: false, pose, rotation, before: pose, approach }
}
