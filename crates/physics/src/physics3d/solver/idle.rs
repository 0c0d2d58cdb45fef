//! Steps in which the solver has nothing to solve: every dynamic body sleeps, and nothing that moves
//! is near one. Many games spend most of their time so, and the solver's own step always allocates.

use glam::Vec3;
use greenroom_entities::{Entities, Entity};
use rapier3d::math::Vector;

use super::{Solver, TrackedBody};
use crate::physics3d::{
    Body, BodyKind, Transform3d,
    geometry::{Convert, PREDICTION, swept},
};

impl Solver {
    /// The solver puts to sleep whatever is slow, even if nothing would ever stop it.
    pub(super) fn keep_awake(&mut self, gravity: Vector) {
        let drifts = |Body { kind, velocity, spin, gravity_scale, damping, .. }: Body| {
            let is_free = damping == 0.0 && gravity * gravity_scale == Vector::ZERO;
            is_free && kind == BodyKind::Dynamic && [velocity, spin] != [Vec3::ZERO; 2]
        };
        let drifting = self.bodies.iter().map(|(_, it)| it).filter(|it| drifts(it.body));
        let driven = self.joints.iter().flat_map(|(_, joint)| joint.driven());
        for tracked in drifting.chain(driven.filter_map(|entity| self.bodies.get(entity))) {
            self.world.bodies[tracked.handle].wake_up(true);
        }
    }

    pub(super) fn is_idle(&self, dt: f32) -> bool {
        let is_busy = |tracked: &TrackedBody| match tracked.body {
            Body { kind: BodyKind::Dynamic, .. } => {
                !self.world.bodies[tracked.handle].is_sleeping()
            }
            Body { kind: BodyKind::Kinematic, spin, damping, .. } => {
                spin != Vec3::ZERO || damping != 0.0 || self.disturbs(tracked, dt)
            }
            Body { kind: BodyKind::Fixed, .. } => false,
        };
        !self.bodies.iter().any(|(_, tracked)| is_busy(tracked))
    }

    /// Takes the place of the solver's step, whose copies of the platforms fall behind.
    pub(super) fn glide(&mut self, entities: &mut Entities, dt: f32) {
        for (entity, at, body) in entities.query_mut::<(Entity, &mut Transform3d, &mut Body)>() {
            if body.target.take().is_some() {
                body.velocity = Vec3::ZERO;
            }
            let Some(tracked) = self.bodies.get_mut(entity).filter(|it| it.is_gliding()) else {
                continue;
            };
            tracked.pose.translation += tracked.body.velocity.convert() * dt;
            at.position = tracked.position();
            (body.is_asleep, tracked.body.is_asleep) = (false, false);
            self.list_colliders_of(entity);
        }
    }

    /// Brings up the copies that have fallen behind. Any change wakes a body's neighbours, so it
    /// leaves the others alone.
    pub(super) fn catch_up(&mut self) {
        for tracked in self.bodies.values_mut().filter(|it| it.body.kind == BodyKind::Kinematic) {
            if *self.world.bodies[tracked.handle].position() != tracked.pose {
                self.world.bodies[tracked.handle].set_position(tracked.pose, true);
            }
            // rapier turns a body about its centre of mass, and a platform turns about its origin.
            let center = self.world.bodies[tracked.handle].local_center_of_mass();
            let swing = tracked.body.spin.convert().cross(tracked.pose.rotation * center);
            let velocity = tracked.body.velocity.convert() + swing;
            if self.world.bodies[tracked.handle].linvel() != velocity {
                self.world.bodies[tracked.handle].set_linvel(velocity, true);
            }
        }
    }

    /// Whether a platform or a character moves, and holds a dynamic body or is near one.
    fn disturbs(&self, mover: &TrackedBody, dt: f32) -> bool {
        let solved = &self.world.bodies[mover.handle];
        if !mover.is_gliding() && *solved.position() == mover.pose {
            return false;
        }
        let ahead = mover.body.velocity.convert() * dt;
        let margin = PREDICTION + mover.approach.length() * dt;
        let mut own = self.colliders_of(mover).filter_map(|entity| self.collider(entity));
        own.any(|own| {
            let mut near = self.colliders_near(swept(own.bounds, ahead, margin));
            !own.collider.is_sensor && near.any(|it| it.kind() == BodyKind::Dynamic)
        }) || self.world.impulse_joints.attached_joints(mover.handle).next().is_some()
    }
}

impl TrackedBody {
    fn is_gliding(&self) -> bool {
        self.body.kind == BodyKind::Kinematic && self.body.velocity != Vec3::ZERO
    }
}
