use std::ops::Mul;

use glam::{Vec2, vec2};
use rapier2d::math;
use serde::{Deserialize, Serialize};

/// A position and a rotation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) position: Vec2,
    /// The rotation's cosine and sine.
    pub(crate) turn: Vec2,
}

impl Pose {
    pub(crate) const IDENTITY: Self = Self::at(Vec2::ZERO);

    pub(crate) const fn at(position: Vec2) -> Self {
        Self { position, turn: Vec2::X }
    }

    pub(crate) fn new(position: Vec2, angle: f32) -> Self {
        Self { position, turn: direction(angle) }
    }

    /// The rotation alone.
    pub(crate) fn turned(self) -> Self {
        Self { position: Vec2::ZERO, ..self }
    }

    /// From the pose's own coordinates to those that it is measured in.
    pub(crate) fn point(self, own: Vec2) -> Vec2 {
        self.position + self.turn.rotate(own)
    }

    /// How far a point has been carried by something that came here from `before`.
    pub(crate) fn carried(self, before: Self, point: Vec2) -> Vec2 {
        let shift = self.position - before.position;
        if self.turn == before.turn {
            return shift;
        }
        let arm = point - before.position;
        shift + self.turn.rotate((before.turn * vec2(1.0, -1.0)).rotate(arm)) - arm
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { position: self.point(inner.position), turn: self.turn.rotate(inner.turn) }
    }
}

impl From<Pose> for math::Pose {
    fn from(Pose { position, turn }: Pose) -> Self {
        let rotation = math::Rotation::from_cos_sin_unchecked(turn.x, turn.y);
        Self::from_parts(to_solver(position), rotation)
    }
}

impl From<&math::Pose> for Pose {
    fn from(pose: &math::Pose) -> Self {
        let turn = vec2(pose.rotation.re, pose.rotation.im);
        Self { position: from_solver(pose.translation), turn }
    }
}

/// An angle's cosine and sine. Unlike the standard library's, they are the same on every platform.
pub(crate) fn direction(angle: f32) -> Vec2 {
    let rotation = math::Rotation::new(angle);
    vec2(rotation.re, rotation.im)
}

// rapier has another version of glam.
pub(crate) fn to_solver(vector: Vec2) -> math::Vector {
    math::Vector::new(vector.x, vector.y)
}

pub(crate) fn from_solver(vector: math::Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}
