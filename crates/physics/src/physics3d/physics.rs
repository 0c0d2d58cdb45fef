use std::{fmt, sync::Arc};

use glam::{Affine3A, Vec3};
use greenroom_abstractions::Handle;
use greenroom_entities::{Entities, Entity, EntityError};
use greenroom_media::Model3d;
use serde::{Deserialize, Serialize};

use super::{
    Contact, PhysicsError, Transform3d,
    geometry::Convert,
    models::Models,
    mover,
    solver::{Solver, Step},
    touching,
};
use crate::shared::{
    Cache, Contacts,
    check::{self, MAX_VALUE},
};

/// A simulation of one store's entities. It is plain state, for a field of a scene or a model.
///
/// Its positions and velocities are in the entities' components. What the solver remembers besides
/// is saved as a cache, with which a restored game goes on exactly. Another version drops the cache
/// and goes on from the components. The default has no gravity.
#[derive(Default, Serialize, Deserialize)]
pub struct Physics {
    /// In metres a second squared.
    pub gravity: Vec3,
    contacts: Contacts<Contact>,
    #[serde(default)]
    pub(crate) cache: Cache<Solver>,
    #[serde(skip)]
    pub(crate) models: Models,
}

impl Physics {
    /// A simulation with this gravity, such as `[0.0, -9.81, 0.0]`.
    pub fn new(gravity: impl Into<Vec3>) -> Self {
        Self { gravity: gravity.into(), ..Self::default() }
    }

    /// Gives it a model that colliders name. That is not state, so call this in `rebuild`. Colliders
    /// follow a new version, unless one of them can make no shape from it: then the old one stays.
    pub fn set_model(
        &mut self,
        handle: Handle<Model3d>,
        model: &Arc<Model3d>,
    ) -> Result<(), PhysicsError> {
        if !self.models.has(handle, model) {
            let source = self.cache.follow(handle, model);
            self.models.insert(source.map_err(|flaw| flaw.in_model(handle.name()))?);
        }
        Ok(())
    }

    /// Moves the bodies and then the characters by `dt` seconds, and finds the contacts. With a `dt`
    /// of 0, as in a pause, nothing moves, and no contact begins or ends.
    pub fn step(&mut self, entities: &mut Entities, dt: f32) -> Result<(), PhysicsError> {
        check::within("`dt`", dt, 0.0..=10.0)
            .and(check::vector("the gravity", self.gravity, MAX_VALUE))
            .map_err(|flaw| flaw.in_call("step"))?;
        // The solver divides by `dt`.
        if dt < 1e-6 {
            self.cache.hold_still();
            self.contacts.hold_still();
            return Ok(());
        }
        let step = Step { dt, gravity: self.gravity.convert() };
        self.cache.step(entities, &mut self.models, step)?;
        self.contacts.replace(|found| {
            mover::move_characters(entities, &mut self.cache, step, found);
            touching::find(&self.cache, found);
        });
        Ok(())
    }

    /// All that touches after the last step, in the order of the entities and then of the others.
    /// A pair is listed if it has a sensor, a character, or a collider that
    /// [reports contacts](super::Collider::reports_contacts).
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.touching()
    }

    /// Those of the [`contacts`](Self::contacts) that are one entity's.
    pub fn contacts_of(&self, entity: Entity) -> &[Contact] {
        self.contacts.of(entity)
    }

    /// Those of the [`contacts`](Self::contacts) that began in the last step.
    pub fn began(&self) -> impl Iterator<Item = &Contact> {
        self.contacts().iter().filter(|contact| contact.is_new)
    }

    /// The contacts that ended in the last step, as they last were. Their entities may be gone.
    pub fn ended(&self) -> impl Iterator<Item = &Contact> {
        self.contacts.ended().iter()
    }

    /// The mass of a body or a character, once it has been through a step.
    pub fn mass(&self, entity: Entity) -> Option<f32> {
        self.cache.mass(entity)
    }

    /// Where to draw an entity in the world, given `ctx.between()`: on its way through the last step.
    /// A child follows its parent, and what was teleported is only ever shown where it is.
    pub fn drawn(
        &self,
        entities: &Entities,
        entity: Entity,
        between: f32,
    ) -> Result<Affine3A, EntityError> {
        if entities.parent(entity).is_none() {
            return Ok(self.blend(entity, *entities.get(entity)?, between));
        }
        let lineage = std::iter::successors(Some(entity), |&child| entities.parent(child));
        let matrices =
            lineage.filter_map(|it| Some(self.blend(it, *entities.get(it).ok()?, between)));
        Ok(matrices.fold(Affine3A::IDENTITY, |inner, outer| outer * inner))
    }

    fn blend(&self, entity: Entity, mut transform: Transform3d, between: f32) -> Affine3A {
        if let Some(body) = self.cache.body(entity) {
            if transform.position == body.position() {
                transform.position -= body.motion().convert() * (1.0 - between);
            }
            if transform.rotation == body.rotation {
                transform.rotation =
                    body.before.rotation.lerp(body.pose.rotation, between).convert();
            }
        }
        transform.to_affine()
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Physics").field("gravity", &self.gravity).finish_non_exhaustive()
    }
}
