use std::borrow::Cow;

use glam::Vec2;
use greenroom_entities::Component;
use greenroom_state::Schema;
use serde::{Deserialize, Serialize};

use crate::physics2d::{
    Shape,
    check::{self, Flaw, MAX_SIZE},
    surface::Surface,
};

/// The component that gives an entity a shape to collide with.
///
/// It moves with the [`Body`](crate::physics2d::Body) or [`Character`](crate::physics2d::Character) of its entity, or of
/// that entity's topmost parent. Without one it is fixed. A transform's scale does not stretch it,
/// but a negative one mirrors it.
///
/// ```
/// # use glam::vec2;
/// # use greenroom_physics::physics2d::Collider;
/// let ball = Collider::circle(6.0).bounce(0.8);
/// let coin = Collider::circle(4.0).sensor();
/// let ledge = Collider::rect(vec2(48.0, 4.0)).one_way();
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collider {
    /// Its form.
    pub shape: Shape,
    /// Where the shape lies from the entity's position.
    pub offset: Vec2,
    /// Mass for each square unit. The default is 1.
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
    /// Whether it only stops what comes down onto its top.
    pub is_one_way: bool,
    /// Whether its [contacts](crate::physics2d::Physics::contacts) are listed. Those of sensors and characters
    /// always are.
    pub reports_contacts: bool,
}

impl Component for Collider {
    fn schema() -> Schema {
        Schema::new("physics.collider", 1)
    }
}

impl Collider {
    /// A solid collider with the defaults.
    pub fn new(shape: Shape) -> Self {
        let Surface { friction, bounce, layers, mask, is_sensor, is_one_way } = Surface::DEFAULT;
        Self {
            shape,
            offset: Vec2::ZERO,
            density: 1.0,
            friction,
            bounce,
            layers,
            mask,
            is_sensor,
            is_one_way,
            reports_contacts: false,
        }
    }

    /// A [box](Shape::Rect) of this width and height.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::new(Shape::Rect(size.into()))
    }

    /// A [circle](Shape::Circle).
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::Circle(radius))
    }

    /// A [capsule](Shape::Capsule) of this width and height.
    pub fn capsule(size: impl Into<Vec2>) -> Self {
        Self::new(Shape::Capsule(size.into()))
    }

    /// A [closed outline](Shape::Polygon).
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Shape::Polygon(points.into_iter().collect()))
    }

    /// An [open path](Shape::Chain).
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Shape::Chain(points.into_iter().collect()))
    }

    /// Sets [`offset`](field@Self::offset).
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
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

    /// Makes it [one-way](Self::is_one_way).
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Has its [contacts listed](Self::reports_contacts).
    #[must_use]
    pub fn report_contacts(self) -> Self {
        Self { reports_contacts: true, ..self }
    }

    pub(crate) fn surface(&self) -> Surface {
        let Self { friction, bounce, layers, mask, is_sensor, is_one_way, .. } = *self;
        Surface { friction, bounce, layers, mask, is_sensor, is_one_way }
    }

    /// Itself as it lies under a scale of these signs.
    pub(crate) fn mirrored(&self, signs: Vec2) -> Cow<'_, Self> {
        if signs == Vec2::ONE {
            return Cow::Borrowed(self);
        }
        let mut mirrored = self.clone().offset(self.offset * signs);
        if let Shape::Polygon(points) | Shape::Chain(points) = &mut mirrored.shape {
            points.iter_mut().for_each(|point| *point *= signs);
        }
        Cow::Owned(mirrored)
    }

    /// Checks all but the shape.
    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::vector("the collider's `offset`", self.offset, MAX_SIZE)?;
        check::within("the collider's `density`", self.density, 1e-6..=1e6)?;
        self.surface().check()
    }
}
