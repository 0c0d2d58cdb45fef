//! Entities and components that are plain state.
//!
//! [`Entities`] is a field of a scene or a model, so it reloads, saves, rewinds and replays with them.
//! A [`Component`] is any serde type, and has its own schema and migrations.
//!
//! ```
//! use glam::{Vec2, vec2};
//! use greenroom_entities::{Changes, Component, Entities, Entity, Transform};
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Serialize, Deserialize)]
//! struct Velocity(Vec2);
//! impl Component for Velocity {}
//!
//! let mut world = Entities::new();
//! let slow = world.spawn((Transform::at(Vec2::ZERO), Velocity(vec2(1.0, 0.0))));
//! let fast = world.spawn((Transform::at(Vec2::ZERO), Velocity(vec2(500.0, 0.0))));
//!
//! let mut changes = Changes::new();
//! for (entity, at, velocity) in world.query_mut::<(Entity, &mut Transform, &Velocity)>() {
//!     at.position += velocity.0;
//!     if at.position.x > 100.0 {
//!         changes.despawn(entity);
//!     }
//! }
//! world.apply(changes);
//!
//! assert_eq!(world.get::<Transform>(slow)?.position, vec2(1.0, 0.0));
//! assert!(!world.contains(fast));
//! # Ok::<(), greenroom_entities::EntityError>(())
//! ```

mod changes;
mod component;
mod entity;
mod error;
mod map;
mod query;
mod registry;
mod storage;
mod store;
mod transform;

pub use changes::Changes;
pub use component::{Component, Components};
pub use entity::Entity;
pub use error::{EntityError, RegistryError, SpawnError};
pub use glam;
pub use greenroom_media as media;
pub use greenroom_state as state;
pub use map::Spawner;
pub use miette;
pub use query::{Fetch, Matches, MatchesMut, ReadOnly};
pub use registry::Registry;
pub use store::Entities;
pub use transform::Transform;
