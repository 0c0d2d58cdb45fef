use glam::{Quat, Vec3};
use greenroom_entities::{Component, Entity};
use greenroom_state::Schema;
use serde::{Deserialize, Serialize};

use super::transform::check_rotation;
use crate::shared::{
    Motor,
    check::{self, Flaw, MAX_SIZE},
};

/// How a [`Joint`] lets its second body move against its first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum JointKind {
    /// It turns about an `axis` of the first body, through the anchors, which stay together.
    Hinge { axis: Vec3 },
    /// It turns every way about the anchors, which stay together.
    Ball,
    /// It slides along an `axis` of the first body, and does not turn.
    Slider { axis: Vec3 },
    /// It does not move.
    Weld,
    /// The anchors are at most `length` apart.
    Rope { length: f32 },
    /// The anchors spring to `length` apart, `frequency` times a second whatever the masses. With
    /// a `damping` of 0 they swing on, and with 1 they settle without overshooting.
    Spring { length: f32, frequency: f32, damping: f32 },
}

/// The component that ties two entities together, each of which is a [`Body`](crate::physics3d::Body) or a
/// [`Character`](crate::physics3d::Character). It may be on either, or on an entity of its own, and does
/// nothing once one of them is despawned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joint {
    /// How they may move.
    pub kind: JointKind,
    /// The two entities.
    pub bodies: [Entity; 2],
    /// Where it holds each, in that entity's own coordinates.
    pub anchors: [Vec3; 2],
    /// How the second is turned against the first in a weld or a slider, or at a hinge's 0.
    pub rotation: Quat,
    /// The least and the most that a hinge turns, or a slider slides.
    pub limits: Option<[f32; 2]>,
    /// What drives a hinge or a slider.
    pub motor: Option<Motor>,
    /// Whether the two still collide. By default they do on a rope or a spring.
    pub bodies_collide: bool,
}

impl Component for Joint {
    fn schema() -> Schema {
        Schema::new("physics3d.joint", 1)
    }
}

impl Joint {
    /// A joint that is anchored at both entities' positions.
    pub const fn new(kind: JointKind, first: Entity, second: Entity) -> Self {
        Self {
            kind,
            bodies: [first, second],
            anchors: [Vec3::ZERO; 2],
            rotation: Quat::IDENTITY,
            limits: None,
            motor: None,
            bodies_collide: matches!(kind, JointKind::Rope { .. } | JointKind::Spring { .. }),
        }
    }

    /// A [hinge](JointKind::Hinge).
    pub const fn hinge(first: Entity, second: Entity, axis: Vec3) -> Self {
        Self::new(JointKind::Hinge { axis }, first, second)
    }

    /// A [ball and socket](JointKind::Ball).
    pub const fn ball(first: Entity, second: Entity) -> Self {
        Self::new(JointKind::Ball, first, second)
    }

    /// A [slider](JointKind::Slider).
    pub const fn slider(first: Entity, second: Entity, axis: Vec3) -> Self {
        Self::new(JointKind::Slider { axis }, first, second)
    }

    /// A [weld](JointKind::Weld).
    pub const fn weld(first: Entity, second: Entity) -> Self {
        Self::new(JointKind::Weld, first, second)
    }

    /// A [rope](JointKind::Rope).
    pub const fn rope(first: Entity, second: Entity, length: f32) -> Self {
        Self::new(JointKind::Rope { length }, first, second)
    }

    /// A [spring](JointKind::Spring), with a damping of 0.2.
    pub const fn spring(first: Entity, second: Entity, length: f32, frequency: f32) -> Self {
        Self::new(JointKind::Spring { length, frequency, damping: 0.2 }, first, second)
    }

    /// Sets [`anchors`](field@Self::anchors).
    #[must_use]
    pub fn anchors(self, first: impl Into<Vec3>, second: impl Into<Vec3>) -> Self {
        Self { anchors: [first.into(), second.into()], ..self }
    }

    /// Sets [`limits`](field@Self::limits).
    #[must_use]
    pub const fn limits(self, least: f32, most: f32) -> Self {
        Self { limits: Some([least, most]), ..self }
    }

    /// Sets [`motor`](field@Self::motor).
    #[must_use]
    pub const fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some(Motor { speed, max_force }), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::ends(self.bodies)?;
        self.anchors.iter().try_for_each(|&it| check::vector("an anchor", it, MAX_SIZE))?;
        check_rotation("the joint's `rotation`", self.rotation)?;
        check::limits(self.limits)?;
        self.motor.map_or(Ok(()), Motor::check)?;
        match self.kind {
            JointKind::Hinge { axis } | JointKind::Slider { axis } => {
                check::size("the length of the `axis`", axis.length())
            }
            _ if self.limits.is_some() || self.motor.is_some() => Err(Flaw::new(
                "this kind of joint takes no limits and no motor",
                "use a hinge or a slider",
            )),
            JointKind::Ball | JointKind::Weld => Ok(()),
            JointKind::Rope { length } => check::size("the rope's `length`", length),
            JointKind::Spring { length, frequency, damping } => {
                check::spring(length, frequency, damping)
            }
        }
    }
}
