use std::{
    f32::consts::{PI, TAU},
    fmt,
    sync::Arc,
};

use glam::{Affine2, Vec2};
use greenroom_entities::{Entities, Entity, EntityError, Transform};
use greenroom_media::TileMap;
use serde::{Deserialize, Serialize};

use crate::physics2d::{
    Contact, PhysicsError,
    check::{self, Flaw, MAX_VALUE},
    mover,
    scale::Scale,
    solver::{Solver, Step},
    terrain::Terrain,
    touching,
};
use crate::shared::{Cache, Contacts};

/// A simulation of one store's entities. It is plain state, for a field of a scene or a model.
///
/// Its positions and velocities are in the entities' components. What the solver remembers besides
/// is saved as a cache, with which a restored game goes on exactly. Another version drops the cache
/// and goes on from the components.
#[derive(Serialize, Deserialize)]
pub struct Physics {
    /// In units a second squared.
    pub gravity: Vec2,
    pub(crate) meter: Scale,
    pub(crate) contacts: Contacts<Contact>,
    #[serde(default)]
    pub(crate) cache: Cache<Solver>,
    #[serde(skip)]
    pub(crate) terrain: Arc<Terrain>,
}

impl Physics {
    /// A simulation with this gravity, such as `[0.0, 900.0]`, or zero for a game seen from above.
    pub fn new(gravity: impl Into<Vec2>) -> Self {
        Self { gravity: gravity.into(), ..Self::default() }
    }

    /// Says how many units make a metre: about the height of a person. Only tolerances depend on
    /// it. The default of 32 suits bodies of 4 to 200 units.
    #[must_use]
    pub fn meter(self, units: f32) -> Self {
        Self { meter: Scale(units), ..self }
    }

    /// Takes the fixed colliders from a map. They are not state, so call this in `rebuild`, and again
    /// after an edit of its tiles. Only what has changed is made anew.
    pub fn set_map(&mut self, map: &TileMap) -> Result<(), PhysicsError> {
        if self.terrain.follow(map)? {
            self.cache.doubt_edges();
        }
        Ok(())
    }

    /// Takes the map's colliders away.
    pub fn clear_map(&mut self) {
        self.terrain = Arc::default();
        self.cache.doubt_edges();
    }

    /// Moves the bodies and then the characters by `dt` seconds, and finds the contacts. With a `dt`
    /// of 0, as in a pause, nothing moves, and no contact begins or ends.
    pub fn step(&mut self, entities: &mut Entities, dt: f32) -> Result<(), PhysicsError> {
        self.check(dt).map_err(|flaw| flaw.in_call("step"))?;
        // The solver divides by `dt`.
        if dt < 1e-6 {
            self.cache.hold_still();
            self.contacts.hold_still();
            return Ok(());
        }
        let step = Step { dt, gravity: self.gravity, scale: self.meter, terrain: &self.terrain };
        self.cache.step(entities, step)?;
        self.contacts.replace(|found| {
            mover::move_characters(entities, &mut self.cache, step, found);
            touching::find(&self.cache, step, found);
        });
        Ok(())
    }

    /// All that touches after the last step, in the order of the entities and then of the others.
    /// A pair is listed if it has a sensor, a character, or a collider that
    /// [reports contacts](crate::physics2d::Collider::reports_contacts).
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
    ) -> Result<Transform, EntityError> {
        let lineage = std::iter::successors(Some(entity), |&child| entities.parent(child));
        let blended = |entity| Some(self.blend(entity, *entities.get(entity).ok()?, between));
        if entities.parent(entity).is_none() {
            return Ok(self.blend(entity, *entities.get(entity)?, between));
        }
        let matrices = lineage.filter_map(blended).map(Transform::to_affine);
        Ok(Transform::from_affine(matrices.fold(Affine2::IDENTITY, |inner, outer| outer * inner)))
    }

    fn blend(&self, entity: Entity, mut transform: Transform, between: f32) -> Transform {
        let Some(body) = self.cache.body(entity) else { return transform };
        let behind = 1.0 - between;
        if transform.position == body.pose.position {
            transform.position -= body.motion() * behind;
        }
        if transform.rotation == body.rotation {
            let turned = (body.rotation - body.rotation_before + PI).rem_euclid(TAU) - PI;
            transform.rotation -= turned * behind;
        }
        transform
    }

    fn check(&self, dt: f32) -> Result<(), Flaw> {
        check::within("`dt`", dt, 0.0..=10.0)?;
        check::vector("the gravity", self.gravity, MAX_VALUE)?;
        check::within("the length of a metre", self.meter.0, 1.0..=1e4)
    }
}

/// Without gravity.
impl Default for Physics {
    fn default() -> Self {
        Self {
            gravity: Vec2::ZERO,
            meter: Scale(32.0),
            contacts: Contacts::default(),
            cache: Cache::default(),
            terrain: Arc::default(),
        }
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Physics").field("gravity", &self.gravity).finish_non_exhaustive()
    }
}
