//! What characters do to dynamic bodies.

use glam::Vec2;
use greenroom_entities::Entity;
use serde::{Deserialize, Serialize};

use super::Solver;
use crate::physics2d::geometry::{from_solver, to_solver};

/// A body bears at most this many times its own mass, or a pebble would sink under a hero.
const MAX_LOAD: f32 = 4.0;

/// Something that a character does to a body in the next step.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Push {
    /// Walks into it. This acts on its centre of mass, so a crate slides and does not tip.
    Shove { direction: Vec2, speed: f32, force: f32 },
    /// Stands on it.
    Weight { point: Vec2, mass: f32, gravity: Vec2 },
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pushes {
    due: Vec<(Entity, Push)>,
    /// The bodies that bore a weight in the last step. A force stays until it is taken off.
    loaded: Vec<Entity>,
}

impl Pushes {
    pub(super) fn is_empty(&self) -> bool {
        self.due.is_empty() && self.loaded.is_empty()
    }
}

impl Solver {
    pub(crate) fn push(&mut self, body: Entity, push: Push) {
        self.pushes.due.push((body, push));
    }

    pub(super) fn apply_pushes(&mut self, dt: f32) {
        for tracked in self.pushes.loaded.drain(..).filter_map(|it| self.bodies.get(it)) {
            let solved = &mut self.world.bodies[tracked.handle];
            solved.reset_forces(false);
            solved.reset_torques(false);
        }
        for (entity, push) in self.pushes.due.drain(..) {
            let Some(tracked) = self.bodies.get(entity) else { continue };
            let solved = &mut self.world.bodies[tracked.handle];
            match push {
                Push::Shove { direction, speed, force } => {
                    let lack = speed - from_solver(solved.linvel()).dot(direction);
                    let impulse = (lack * solved.mass()).min(force * dt).max(0.0);
                    solved.apply_impulse(to_solver(direction * impulse), true);
                }
                Push::Weight { point, mass, gravity } => {
                    let force = gravity * mass.min(MAX_LOAD * solved.mass());
                    solved.add_force_at_point(to_solver(force), to_solver(point), false);
                    self.pushes.loaded.push(entity);
                }
            }
        }
    }
}
