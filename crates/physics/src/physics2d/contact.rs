use std::cmp::Ordering;

use glam::{IVec2, Vec2};
use greenroom_entities::Entity;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::shared::Pair;

/// Something that can be touched or hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Collidable {
    /// The entity that has the [`Collider`](crate::physics2d::Collider).
    Entity(Entity),
    /// The map's tile on a `layer`, at the column and row of `cell`.
    Tile { layer: Name, cell: IVec2 },
    /// The map's object of this id.
    Object(u32),
}

impl Collidable {
    /// The entity, if it is one.
    pub const fn entity(self) -> Option<Entity> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }
}

/// Entities come first, then tiles by layer, row and column, then objects.
impl Ord for Collidable {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |it: &Self| match *it {
            Self::Entity(entity) => (None, None, Some(entity)),
            Self::Tile { layer, cell } => (None, Some((layer, cell.y, cell.x)), None),
            Self::Object(id) => (Some(id), None, None),
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Collidable {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Entity> for Collidable {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

/// The ground, wall or ceiling of a [`Character`](crate::physics2d::Character).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    /// What it is.
    pub other: Collidable,
    /// Where they meet.
    pub point: Vec2,
    /// The way that it faces there, towards the character.
    pub normal: Vec2,
    /// How fast it moves there, as a platform does.
    pub velocity: Vec2,
}

/// An entity that touches or overlaps something. Between two entities there is one for each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// The entity whose collider it is.
    pub entity: Entity,
    /// What it touches.
    pub other: Collidable,
    /// Where they meet.
    pub point: Vec2,
    /// From the other towards the entity: it points up if the entity is on top.
    pub normal: Vec2,
    /// How fast they were closing, in units a second.
    pub speed: f32,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    /// Whether they were apart before this step.
    pub is_new: bool,
}

impl Pair for Contact {
    type Other = Collidable;

    fn pair(&self) -> (Entity, Collidable) {
        (self.entity, self.other)
    }

    fn reversed(&self) -> Option<Self> {
        let entity = self.other.entity()?;
        Some(Self { entity, other: self.entity.into(), normal: -self.normal, ..*self })
    }

    fn with_is_new(self, is_new: bool) -> Self {
        Self { is_new, ..self }
    }
}
