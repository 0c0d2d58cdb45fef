//! Steps in which the solver has nothing to solve: every dynamic body sleeps, and nothing that moves
//! is near one. Many games spend most of their time so, and the solver's own step always allocates.

use glam::Vec2;
use greenroom_entities::{Entities, Entity, Transform};
use greenroom_media::Rect;

use super::{Solver, Step, TrackedBody};
use crate::physics2d::{
    Body, BodyKind,
    geometry::{grown, to_solver},
};

impl Solver {
    pub(super) fn is_idle(&self, step: Step) -> bool {
        let bodies = || self.bodies.iter().map(|(_, tracked)| tracked);
        let is_busy = |TrackedBody { body, handle, .. }: &TrackedBody| match body.kind {
            BodyKind::Dynamic => !self.world.bodies[*handle].is_sleeping(),
            BodyKind::Kinematic => body.spin != 0.0 || body.damping != 0.0,
            BodyKind::Fixed => false,
        };
        let moves = |it: &&TrackedBody| it.is_character || it.is_gliding();
        !bodies().any(is_busy) && !bodies().filter(moves).any(|it| self.has_company(it, step))
    }

    /// Takes the place of the solver's step, whose copies of the platforms fall behind.
    pub(super) fn glide(&mut self, entities: &mut Entities, dt: f32) {
        self.hold_still();
        for (entity, transform, body) in entities.query_mut::<(Entity, &mut Transform, &mut Body)>()
        {
            if body.target.take().is_some() {
                body.velocity = Vec2::ZERO;
            }
            let Some(tracked) = self.bodies.get_mut(entity).filter(|it| it.is_gliding()) else {
                continue;
            };
            tracked.pose.position += tracked.body.velocity * dt;
            transform.position = tracked.pose.position;
            (body.is_asleep, tracked.body.is_asleep) = (false, false);
            self.list_colliders_of(entity);
        }
    }

    /// Brings up the copies that have fallen behind.
    pub(super) fn catch_up(&mut self) {
        for tracked in self.bodies.values_mut().filter(|it| it.body.kind == BodyKind::Kinematic) {
            if *self.world.bodies[tracked.handle].position() != tracked.pose.into() {
                self.world.bodies[tracked.handle].set_position(tracked.pose.into(), true);
            }
            let velocity = to_solver(tracked.body.velocity);
            if tracked.body.target.is_none()
                && self.world.bodies[tracked.handle].linvel() != velocity
            {
                self.world.bodies[tracked.handle].set_linvel(velocity, true);
            }
        }
    }

    /// Whether it holds a dynamic body, has just left one, or is about to meet one.
    fn has_company(&self, mover: &TrackedBody, step: Step) -> bool {
        let ahead = mover.pose.position + mover.body.velocity * step.dt;
        let way = Rect::around([mover.before.position, mover.pose.position, ahead]);
        let mut near = self.colliders_near(grown(way, mover.radius + step.scale.prediction()));
        near.any(|it| it.kind() == BodyKind::Dynamic)
            || self.world.impulse_joints.attached_joints(mover.handle).next().is_some()
    }
}

impl TrackedBody {
    fn is_gliding(&self) -> bool {
        self.body.kind == BodyKind::Kinematic && self.body.velocity != Vec2::ZERO
    }
}
