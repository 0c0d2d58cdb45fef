//! Finds and checks what the game has done to its bodies and characters since the last step.

use greenroom_entities::{Entities, Entity};

use super::{Solver, TrackedBody};
use crate::{
    physics3d::{Body, BodyKind, Character, Collider, PhysicsError, Transform3d},
    shared::check::Flaw,
};

/// The bodies that the game has removed, and those that it has added or written to.
#[derive(Default)]
pub(super) struct BodyChanges {
    pub(super) gone: Vec<Entity>,
    /// A character has no `Body`.
    pub(super) changed: Vec<(Entity, Transform3d, Option<Body>)>,
    /// The platforms that have only been given another velocity or a target.
    pub(super) steered: Vec<(Entity, Body)>,
}

impl BodyChanges {
    /// Steering aside.
    pub(super) fn is_empty(&self) -> bool {
        self.gone.is_empty() && self.changed.is_empty()
    }
}

impl Solver {
    pub(super) fn changed_bodies(
        &mut self,
        entities: &Entities,
    ) -> Result<BodyChanges, PhysicsError> {
        let BodyChanges { mut changed, mut steered, .. } = std::mem::take(&mut self.last_changes);
        changed.clear();
        steered.clear();
        let mut seen = 0;
        for (entity, transform, body) in entities.query::<(Entity, Option<&Transform3d>, &Body)>() {
            let (transform, known) =
                (placed(entities, entity, transform)?, self.bodies.get(entity));
            seen += usize::from(known.is_some());
            let before = known.filter(|it| it.is_at(transform) && !it.is_character);
            if before.is_some_and(|it| it.body == *body) {
                continue;
            }
            transform.check().and(body.check()).map_err(|flaw| flaw.of(entity))?;
            let Body { velocity, target, .. } = *body;
            let is_steered = |it: &TrackedBody| Body { velocity, target, ..it.body } == *body;
            if body.kind == BodyKind::Kinematic && before.is_some_and(is_steered) {
                steered.push((entity, *body));
            } else {
                changed.push((entity, *transform, Some(*body)));
            }
        }
        let characters = entities.query::<(Entity, Option<&Transform3d>, &Character)>();
        for (entity, transform, character) in characters {
            let transform = placed(entities, entity, transform)?;
            let checked = transform.check().and(character.check());
            checked.and(check_company(entities, entity)).map_err(|flaw| flaw.of(entity))?;
            let known = self.bodies.get(entity);
            seen += usize::from(known.is_some());
            // To face another way is part of walking, and no teleport.
            if !known.is_some_and(|it| it.position() == transform.position && it.is_character) {
                changed.push((entity, *transform, None));
            }
        }
        let gone = self.bodies.gone(seen, |it| is_movable(entities, it));
        Ok(BodyChanges { gone, changed, steered })
    }
}

pub(super) fn is_movable(entities: &Entities, entity: Entity) -> bool {
    entities.has::<Body>(entity) || entities.has::<Character>(entity)
}

pub(super) fn no_transform(entity: Entity) -> PhysicsError {
    Flaw::new("it has no `Transform3d`", "spawn it with `Transform3d::at(position)`").of(entity)
}

/// The transform of something that moves, which must be its place in the world.
#[inline]
fn placed<'a>(
    entities: &Entities,
    entity: Entity,
    transform: Option<&'a Transform3d>,
) -> Result<&'a Transform3d, PhysicsError> {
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
        Err(Flaw::new("it has a `Character` but no `Collider`", "give it a capsule"))
    } else {
        Ok(())
    }
}
