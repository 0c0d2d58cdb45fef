//! 2D physics that comes through a reload, a save and a rewind.
//!
//! [`Physics`] is a field of a scene, beside its entities. A [`Collider`] gives an entity a shape, a
//! [`Body`] or a [`Character`] moves it, and a [`Joint`] ties two together. Lengths are in the game's
//! own units, usually pixels, with y down.
//!
//! ```
//! use greenroom_entities::{Entities, Transform};
//! use greenroom_physics::physics2d::{Body, Character, Collider, Physics};
//!
//! let (mut world, mut physics) = (Entities::new(), Physics::new([0.0, 900.0]));
//! world.spawn((Transform::at([0.0, 110.0]), Collider::rect([400.0, 20.0])));
//! let (hero, barrel) = (Character::platformer(), Body::dynamic());
//! let hero = world.spawn((Transform::at([0.0, 0.0]), hero, Collider::rect([12.0, 20.0])));
//! let barrel = world.spawn((Transform::at([30.0, 0.0]), barrel, Collider::rect([16.0, 16.0])));
//!
//! for _ in 0..120 {
//!     world.get_mut::<Character>(hero)?.velocity.x = 40.0;
//!     physics.step(&mut world, 1.0 / 60.0)?;
//! }
//! assert!(world.get::<Character>(hero)?.is_on_ground());
//! assert!(world.get::<Transform>(barrel)?.position.x > 70.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod character;
mod collider;
mod contact;
mod draw;
mod geometry;
mod joint;
mod mover;
mod physics;
mod query;
mod scale;
mod shape;
mod solver;
mod surface;
mod terrain;
mod touching;

pub use body::Body;
pub use character::Character;
pub use collider::Collider;
pub use contact::{Collidable, Contact, Touch};
pub use glam;
pub use greenroom_canvas as canvas;
pub use greenroom_entities as entities;
pub use joint::{Joint, JointKind};
pub use physics::Physics;
pub use query::Hit;
pub use shape::Shape;

use crate::shared::check;
pub use crate::shared::{BodyKind, Motor, PhysicsError, Targets};
