use glam::Vec3;
use greenroom_entities::Entity;
use serde::{Deserialize, Serialize};

use crate::shared::Pair;

/// The ground, wall or ceiling of a [`Character`](crate::physics3d::Character).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    /// The entity whose collider it is.
    pub other: Entity,
    /// Where they meet.
    pub point: Vec3,
    /// The way that it faces there, towards the character.
    pub normal: Vec3,
    /// How fast it moves there, as a platform does.
    pub velocity: Vec3,
}

/// An entity that touches or overlaps another. Each of the two has one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// The entity whose collider it is.
    pub entity: Entity,
    /// What it touches.
    pub other: Entity,
    /// Where they meet.
    pub point: Vec3,
    /// From the other towards the entity: it points up if the entity is on top.
    pub normal: Vec3,
    /// How fast they were closing, in metres a second.
    pub speed: f32,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    /// Whether they were apart before this step.
    pub is_new: bool,
}

impl Pair for Contact {
    type Other = Entity;

    fn pair(&self) -> (Entity, Entity) {
        (self.entity, self.other)
    }

    fn reversed(&self) -> Option<Self> {
        Some(Self { entity: self.other, other: self.entity, normal: -self.normal, ..*self })
    }

    fn with_is_new(self, is_new: bool) -> Self {
        Self { is_new, ..self }
    }
}
