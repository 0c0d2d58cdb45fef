use glam::Vec2;
use greenroom_entities::{Entities, Entity, Transform};
use greenroom_media::Rect;
use rapier2d::prelude::{RigidBodyBuilder, RigidBodyHandle, RigidBodyType};
use serde::{Deserialize, Serialize};

use super::Solver;
use crate::physics2d::{
    Body, BodyKind, Character, Collider, PhysicsError,
    check::{self, Flaw, MAX_VALUE},
    geometry::{Pose, from_solver, to_solver},
};

/// Without any mass, a body that has no collider would hang in the air.
const LEAST_MASS: f32 = 1e-6;

/// A body or a character, as the last step left it.
#[derive(Serialize, Deserialize)]
pub(crate) struct TrackedBody {
    pub(super) handle: RigidBodyHandle,
    /// A character is a kinematic body to the solver, and moves as its ground does.
    pub(crate) body: Body,
    pub(crate) is_character: bool,
    pub(crate) pose: Pose,
    pub(crate) rotation: f32,
    /// Where the last step began.
    pub(crate) before: Pose,
    pub(crate) rotation_before: f32,
    /// How fast it runs into whatever it touches now.
    pub(crate) approach: Vec2,
    /// How far its colliders reach from its position, or further.
    pub(super) radius: f32,
    /// The area whose edges the solver has for its sake.
    pub(super) reach: Rect,
}

/// The bodies that the game has removed, and those that it has added or written to.
#[derive(Default)]
pub(super) struct BodyChanges {
    gone: Vec<Entity>,
    /// A character has no `Body`.
    changed: Vec<(Entity, Transform, Option<Body>)>,
    /// The characters that have only walked.
    pub(super) walkers: Vec<Entity>,
    /// The platforms that have only been given another velocity or a target.
    steered: Vec<(Entity, Body)>,
}

impl TrackedBody {
    /// How far it came in the last step.
    pub(crate) fn motion(&self) -> Vec2 {
        self.pose.position - self.before.position
    }

    pub(super) fn begin_step(&mut self) {
        (self.before, self.rotation_before) = (self.pose, self.rotation);
    }

    fn is_at(&self, transform: &Transform) -> bool {
        self.pose.position == transform.position && self.rotation == transform.rotation
    }
}

impl BodyChanges {
    /// Walking and steering aside.
    pub(super) fn is_empty(&self) -> bool {
        self.gone.is_empty() && self.changed.is_empty()
    }
}

impl Solver {
    pub(super) fn changed_bodies(
        &mut self,
        entities: &Entities,
    ) -> Result<BodyChanges, PhysicsError> {
        let BodyChanges { mut changed, mut walkers, mut steered, .. } =
            std::mem::take(&mut self.last_changes);
        changed.clear();
        walkers.clear();
        steered.clear();
        let mut seen = 0;
        for (entity, transform, body) in entities.query::<(Entity, Option<&Transform>, &Body)>() {
            let (transform, known) =
                (placed(entities, entity, transform)?, self.bodies.get(entity));
            seen += usize::from(known.is_some());
            let before = known.filter(|it| it.is_at(transform) && !it.is_character);
            if before.is_some_and(|it| it.body == *body) {
                continue;
            }
            check_transform(transform).and(body.check()).map_err(|flaw| flaw.of(entity))?;
            let Body { velocity, target, .. } = *body;
            let is_steered = |it: &TrackedBody| Body { velocity, target, ..it.body } == *body;
            if body.kind == BodyKind::Kinematic && before.is_some_and(is_steered) {
                steered.push((entity, *body));
            } else {
                changed.push((entity, *transform, Some(*body)));
            }
        }
        let characters = entities.query::<(Entity, Option<&Transform>, &Character)>();
        for (entity, transform, character) in characters {
            let transform = placed(entities, entity, transform)?;
            let checked = check_transform(transform).and(character.check());
            checked.and(check_company(entities, entity)).map_err(|flaw| flaw.of(entity))?;
            let known = self.bodies.get(entity);
            seen += usize::from(known.is_some());
            if known.is_some_and(|it| it.is_at(transform) && it.is_character) {
                walkers.push(entity);
            } else {
                changed.push((entity, *transform, None));
            }
        }
        let gone = self.bodies.gone(seen, |it| is_movable(entities, it));
        Ok(BodyChanges { gone, changed, walkers, steered })
    }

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
            let Some(tracked) = self.bodies.get_mut(*entity) else { continue };
            let velocity = velocity_of(body, tracked.pose, dt);
            (tracked.body.velocity, tracked.approach) = (velocity, velocity);
        }
        for &(entity, Transform { position, rotation, .. }, body) in &changes.changed {
            let tracked = match self.bodies.get_mut(entity) {
                Some(tracked) => tracked,
                None => {
                    let pose = Pose::new(position, rotation);
                    let body = RigidBodyBuilder::fixed().additional_mass(LEAST_MASS);
                    let handle = self.world.insert_body(body.pose(pose.into()));
                    self.bodies.insert(entity, track(handle, pose, rotation))
                }
            };
            if tracked.pose.position != position {
                (tracked.pose.position, tracked.reach) = (position, Rect::EMPTY);
                entities
                    .get_mut(entity)
                    .into_iter()
                    .for_each(|it: &mut Character| it.ground = None);
            }
            if tracked.rotation != rotation {
                (tracked.pose, tracked.rotation) = (Pose::new(position, rotation), rotation);
            }
            if body.map(|it| it.kind) != Some(tracked.body.kind) {
                tracked.reach = Rect::EMPTY;
            }
            let riding = if tracked.is_character { tracked.body.velocity } else { Vec2::ZERO };
            tracked.is_character = body.is_none();
            tracked.body = body.unwrap_or(Body::kinematic().velocity(riding));
            self.write_to_solver(entity, dt);
        }
    }

    /// Comes after the colliders, which give the mass.
    pub(super) fn apply_impulses(&mut self, changes: &BodyChanges) {
        for (entity, _, body) in &changes.changed {
            let body = body.filter(|it| it.impulse != Vec2::ZERO || it.angular_impulse != 0.0);
            let (Some(body), Some(tracked)) = (body, self.bodies.get(*entity)) else { continue };
            let solved = &mut self.world.bodies[tracked.handle];
            solved.recompute_mass_properties_from_colliders(&self.world.colliders);
            solved.apply_impulse(to_solver(body.impulse), true);
            solved.apply_torque_impulse(body.angular_impulse, true);
        }
    }

    /// The solver puts to sleep whatever is slow, even if nothing would ever stop it.
    pub(super) fn keep_awake(&mut self, gravity: Vec2) {
        let drifts = |Body { kind, velocity, spin, gravity_scale, damping, .. }: Body| {
            let is_free = damping == 0.0 && gravity * gravity_scale == Vec2::ZERO;
            is_free && kind == BodyKind::Dynamic && (velocity != Vec2::ZERO || spin != 0.0)
        };
        let drifting = self.bodies.iter().map(|(_, it)| it).filter(|it| drifts(it.body));
        let driven = self.joints.iter().flat_map(|(_, joint)| joint.driven());
        for tracked in drifting.chain(driven.filter_map(|entity| self.bodies.get(entity))) {
            self.world.bodies[tracked.handle].wake_up(true);
        }
    }

    pub(super) fn write_bodies(&mut self, entities: &mut Entities) {
        for (entity, transform, body) in entities.query_mut::<(Entity, &mut Transform, &mut Body)>()
        {
            let Some(tracked) = self.bodies.get_mut(entity) else { continue };
            let solved = &self.world.bodies[tracked.handle];
            tracked.begin_step();
            tracked.pose = solved.position().into();
            if tracked.pose.turn != tracked.before.turn {
                tracked.rotation = solved.rotation().angle();
            }
            (transform.position, transform.rotation) = (tracked.pose.position, tracked.rotation);

            (body.velocity, body.spin) = (from_solver(solved.linvel()), solved.angvel());
            (body.impulse, body.angular_impulse) = (Vec2::ZERO, 0.0);
            (body.is_asleep, tracked.approach) = (solved.is_sleeping(), body.velocity);
            let has_arrived = body.target.take().is_some();
            tracked.body = *body;
            if has_arrived {
                body.velocity = Vec2::ZERO;
            }
        }
    }

    /// Changes only what differs, since any change wakes the body and its neighbours.
    pub(super) fn write_to_solver(&mut self, entity: Entity, dt: f32) {
        let Some(tracked) = self.bodies.get_mut(entity) else { return };
        tracked.begin_step();
        let TrackedBody { handle, body, pose, .. } = *tracked;
        let kind = match body.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
            BodyKind::Fixed => RigidBodyType::Fixed,
        };
        let velocity = velocity_of(&body, pose, dt);
        let solved = &mut self.world.bodies[handle];
        solved.set_body_type(kind, true);
        solved.set_position(pose.into(), true);
        solved.set_linvel(to_solver(velocity), true);
        solved.set_angvel(body.spin, true);
        solved.set_gravity_scale(body.gravity_scale, true);
        solved.lock_rotations(body.is_upright, true);
        solved.set_linear_damping(body.damping);
        solved.set_angular_damping(body.damping);
        solved.enable_ccd(body.is_fast);
    }
}

pub(super) fn is_movable(entities: &Entities, entity: Entity) -> bool {
    entities.has::<Body>(entity) || entities.has::<Character>(entity)
}

pub(super) fn check_transform(transform: &Transform) -> Result<(), Flaw> {
    check::vector("its position", transform.position, MAX_VALUE)?;
    check::number("its rotation", transform.rotation, MAX_VALUE)
}

pub(super) fn no_transform(entity: Entity) -> PhysicsError {
    Flaw::new("it has no `Transform`", "spawn it with `Transform::at(position)`").of(entity)
}

/// One with a target gets there in a step.
fn velocity_of(body: &Body, pose: Pose, dt: f32) -> Vec2 {
    body.target.map_or(body.velocity, |it| (it - pose.position) / dt)
}

fn track(handle: RigidBodyHandle, pose: Pose, rotation: f32) -> TrackedBody {
    TrackedBody {
        handle,
        body: Body::fixed(),
        is_character: false,
        pose,
        rotation,
        before: pose,
        rotation_before: rotation,
        approach: Vec2::ZERO,
        radius: 0.0,
        reach: Rect::EMPTY,
    }
}

/// The transform of something that moves, which must be its place in the world.
#[inline]
fn placed<'a>(
    entities: &Entities,
    entity: Entity,
    transform: Option<&'a Transform>,
) -> Result<&'a Transform, PhysicsError> {
    if entities.parent(entity).is_some() {
        let help = "detach it and use a `Joint`, or leave it only its `Collider`";
        return Err(Flaw::new("it moves by itself, but has a parent", help).of(entity));
    }
    transform.ok_or_else(|| no_transform(entity))
}

fn check_company(entities: &Entities, character: Entity) -> Result<(), Flaw> {
    if entities.has::<Body>(character) {
        Err(Flaw::new("it has both a `Character` and a `Body`", "remove one of them"))
    } else if !entities.has::<Collider>(character) {
        Err(Flaw::new("it has a `Character` but no `Collider`", "give it a box or a capsule"))
    } else {
        Ok(())
    }
}
