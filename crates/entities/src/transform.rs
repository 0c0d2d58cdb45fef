use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

use crate::Component;

/// Where an entity is: in the world, or within its [parent](crate::Entities::set_parent).
/// It needs no registering.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    /// Where its origin is.
    pub position: Vec2,
    /// How far it is turned, in radians. With y pointing down, that is clockwise.
    pub rotation: f32,
    /// How far it is stretched along its own axes.
    pub scale: Vec2,
}

impl Transform {
    /// At the origin, neither turned nor stretched.
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: 0.0, scale: Vec2::ONE };

    /// At a position, neither turned nor stretched.
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..Self::IDENTITY }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[must_use]
    pub fn with_scale(self, scale: impl Into<Vec2>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// The matrix that scales, then turns, then moves.
    pub fn to_affine(self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation, self.position)
    }

    /// The position, rotation and scale of a matrix. A slant is lost.
    pub fn from_affine(affine: Affine2) -> Self {
        let (scale, rotation, position) = affine.to_scale_angle_translation();
        Self { position, rotation, scale }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Component for Transform {}
