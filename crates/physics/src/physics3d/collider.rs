use glam::Vec3;
use greenroom_abstractions::Handle;
use greenroom_entities::Component;
use greenroom_media::{Model3d, Name};
use greenroom_state::Schema;
use serde::{Deserialize, Serialize};

use super::{ModelPart, Shape};
use crate::shared::check::{self, Flaw, MAX_SIZE};

/// The component that gives an entity a shape to collide with.
///
/// It moves with the [`Body`](super::Body) or [`Character`](super::Character) of its entity, or of
/// that entity's topmost parent. Without one it is fixed.
///
/// ```
/// # use greenroom_abstractions::Handle;
/// # use greenroom_physics::physics3d::Collider;
/// let ball = Collider::ball(0.2).bounce(0.8);
/// let coin = Collider::ball(0.3).sensor();
/// let walls = Collider::mesh(Handle::new("castle.glb"), "wall*");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collider {
    /// Its form.
    pub shape: Shape,
    /// Where the shape lies from the entity's position.
    pub offset: Vec3,
    /// Mass for each cubic metre. The default is 1.
    pub density: f32,
    /// From 0, which is ice. Two surfaces use the geometric mean of theirs. The default is 0.5.
    pub friction: f32,
    /// How much speed a bounce keeps, from 0 to 1. The bouncier surface counts. The default is 0.
    pub bounce: f32,
    /// The layers that it is on, as bits. The default is the first alone.
    pub layers: u32,
    /// The layers that it meets. Each of two colliders must meet the other. The default is all.
    pub mask: u32,
    /// Whether it stops nothing, and only reports what overlaps it.
    pub is_sensor: bool,
    /// Whether its [contacts](crate::physics3d::Physics::contacts) are listed. Those of sensors and characters
    /// always are.
    pub reports_contacts: bool,
}

impl Component for Collider {
    fn schema() -> Schema {
        Schema::new("physics3d.collider", 1)
    }
}

impl Collider {
    /// A solid collider with the defaults.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            offset: Vec3::ZERO,
            density: 1.0,
            friction: 0.5,
            bounce: 0.0,
            layers: 1,
            mask: u32::MAX,
            is_sensor: false,
            reports_contacts: false,
        }
    }

    /// A [box](Shape::Cuboid) of this width, height and depth.
    pub fn cuboid(size: impl Into<Vec3>) -> Self {
        Self::new(Shape::Cuboid(size.into()))
    }

    /// A [ball](Shape::Ball).
    pub fn ball(radius: f32) -> Self {
        Self::new(Shape::Ball(radius))
    }

    /// An upright [capsule](Shape::Capsule), whose height counts its round ends.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Shape::Capsule { radius, height })
    }

    /// An upright [cylinder](Shape::Cylinder).
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::new(Shape::Cylinder { radius, height })
    }

    /// The [convex hull](Shape::Hull) of some points.
    pub fn hull(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::new(Shape::Hull(points.into_iter().collect()))
    }

    /// The [triangles](Shape::Mesh) of a model's [`nodes`](ModelPart::nodes), for a level.
    pub fn mesh(model: Handle<Model3d>, nodes: &str) -> Self {
        Self::new(Shape::Mesh(ModelPart { model, nodes: Name::intern(nodes) }))
    }

    /// The [convex hull](Shape::HullOf) of a model's [`nodes`](ModelPart::nodes), for a prop.
    pub fn hull_of(model: Handle<Model3d>, nodes: &str) -> Self {
        Self::new(Shape::HullOf(ModelPart { model, nodes: Name::intern(nodes) }))
    }

    /// Sets [`offset`](field@Self::offset).
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec3>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets [`density`](field@Self::density).
    #[must_use]
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets [`friction`](field@Self::friction).
    #[must_use]
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets [`bounce`](field@Self::bounce).
    #[must_use]
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// Sets [`layers`](field@Self::layers).
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`mask`](field@Self::mask).
    #[must_use]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Makes it a [sensor](Self::is_sensor).
    #[must_use]
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// Has its [contacts listed](Self::reports_contacts).
    #[must_use]
    pub fn report_contacts(self) -> Self {
        Self { reports_contacts: true, ..self }
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }

    /// Checks all but the shape.
    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::vector("the collider's `offset`", self.offset, MAX_SIZE)?;
        check::within("the collider's `density`", self.density, 1e-6..=1e6)?;
        check::material(self.friction, self.bounce)
    }
}
