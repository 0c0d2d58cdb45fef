//! 3D physics that comes through a reload, a save and a rewind.
//!
//! [`Physics`] is a field of a scene, beside its entities. A [`Transform3d`] places an entity, a
//! [`Collider`] gives it a shape, a [`Body`] or a [`Character`] moves it, and a [`Joint`] ties two
//! together. Lengths are in metres, with +Y up.
//!
//! ```
//! use greenroom_entities::Entities;
//! use greenroom_physics::physics3d::{Body, Character, Collider, Physics, Transform3d};
//!
//! let (mut world, mut physics) = (Entities::new(), Physics::new([0.0, -9.81, 0.0]));
//! world.spawn((Transform3d::at([0.0, -0.5, 0.0]), Collider::cuboid([40.0, 1.0, 40.0])));
//! let (hero, capsule) = (Character::new(), Collider::capsule(0.3, 1.8));
//! let hero = world.spawn((Transform3d::at([0.0, 1.0, 0.0]), hero, capsule));
//! let (chest, cube) = (Body::dynamic(), Collider::cuboid([1.0; 3]));
//! let chest = world.spawn((Transform3d::at([1.5, 0.5, 0.0]), chest, cube));
//!
//! for _ in 0..120 {
//!     world.get_mut::<Character>(hero)?.walk([2.0, 0.0, 0.0]);
//!     physics.step(&mut world, 1.0 / 60.0)?;
//! }
//! assert!(world.get::<Character>(hero)?.is_on_ground());
//! assert!(world.get::<Transform3d>(chest)?.position.x > 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod character;
mod collider;
mod contact;
mod draw;
mod follow_camera;
mod geometry;
mod joint;
mod models;
mod mover;
mod physics;
mod query;
mod shape;
mod solver;
mod touching;
mod transform;

pub use body::Body;
pub use character::Character;
pub use collider::Collider;
pub use contact::{Contact, Touch};
pub use follow_camera::FollowCamera;
pub use joint::{Joint, JointKind};
pub use physics::Physics;
pub use query::Hit;
pub use shape::{ModelPart, Shape};
pub use transform::Transform3d;

pub use crate::shared::{BodyKind, Motor, PhysicsError, Targets};
