use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};
use greenroom_entities::Component;
use greenroom_state::Schema;
use rapier3d::math::{Pose, Rotation, Vector};
use serde::{Deserialize, Serialize};

use super::geometry::Convert;
use crate::shared::check::{self, Flaw, MAX_SIZE, MAX_VALUE};

/// Where an entity is in a 3D world, or within its parent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform3d {
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How far it is stretched along its own axes. Of colliders, only one from a model follows this.
    pub scale: Vec3,
}

impl Component for Transform3d {
    fn schema() -> Schema {
        Schema::new("transform3d", 1)
    }
}

impl Transform3d {
    /// At the origin, neither turned nor stretched.
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// At a position, neither turned nor stretched.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..Self::IDENTITY }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same, upright and turned about +Y by so many radians: to the left, as it faces.
    #[must_use]
    pub fn with_yaw(self, yaw: f32) -> Self {
        let (sine, cosine) = libm::sincosf(yaw / 2.0);
        self.with_rotation(Quat::from_xyzw(0.0, sine, 0.0, cosine))
    }

    /// The same with another scale.
    #[must_use]
    pub fn with_scale(self, scale: impl Into<Vec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Turns it about +Y, by at most `max_angle`, until its +Z faces along a direction. That is a
    /// glTF model's front. It ends upright. A direction with no level part leaves it alone.
    pub fn turn_towards(&mut self, direction: Vec3, max_angle: f32) {
        if direction.x == 0.0 && direction.z == 0.0 {
            return;
        }
        let front = self.pose().rotation * Vector::Z;
        let (yaw, goal) = (libm::atan2f(front.x, front.z), libm::atan2f(direction.x, direction.z));
        let lack = (goal - yaw + PI).rem_euclid(TAU) - PI;
        let yaw = if lack.abs() <= max_angle { goal } else { yaw + max_angle.copysign(lack) };
        *self = self.with_yaw(yaw);
    }

    /// The matrix that scales, then turns, then moves.
    pub fn to_affine(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    pub(crate) fn pose(&self) -> Pose {
        let rotation: Rotation = self.rotation.convert();
        Pose::from_parts(self.position.convert(), rotation.normalize())
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::vector("its position", self.position, MAX_VALUE)?;
        check::vector("its scale", self.scale, MAX_SIZE)?;
        check_rotation("its rotation", self.rotation)
    }
}

impl Default for Transform3d {
    fn default() -> Self {
        Self::IDENTITY
    }
}

pub(crate) fn check_rotation(what: &str, rotation: Quat) -> Result<(), Flaw> {
    if (0.98..=1.02).contains(&rotation.convert().length_squared()) {
        return Ok(());
    }
    Err(Flaw::new(format!("{what} is {rotation}"), "a quaternion must be of length 1"))
}
