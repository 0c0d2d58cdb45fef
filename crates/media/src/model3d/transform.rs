use glam::{Affine3A, Quat, Vec3};

use super::{Placement, portable_quat};

/// Where a posed node is within its parent: scaled, then rotated, then translated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names explain themselves")]
pub struct LocalTransform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl LocalTransform {
    /// Exactly where the parent is.
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The transform at `t` on the way to `other`.
    #[inline]
    pub fn blend(self, other: Self, t: f32) -> Self {
        Self {
            translation: mix(self.translation, other.translation, t),
            rotation: portable_quat::slerp(self.rotation, other.rotation, t),
            scale: mix(self.scale, other.scale, t),
        }
    }

    /// From the node's space to its parent's.
    #[inline]
    pub fn to_affine(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// This, changed by `weight` of the difference from `reference` to `other`.
    pub(super) fn plus(self, other: Self, reference: Self, weight: f32) -> Self {
        let turn = portable_quat::mul(reference.rotation.conjugate(), other.rotation);
        let turn = portable_quat::slerp(Quat::IDENTITY, turn, weight);
        let growth = other.scale / reference.scale;
        let growth = Vec3::select(growth.is_finite_mask(), growth, Vec3::ONE);
        Self {
            translation: self.translation + (other.translation - reference.translation) * weight,
            rotation: portable_quat::normalize(portable_quat::mul(self.rotation, turn)),
            scale: self.scale * mix(Vec3::ONE, growth, weight),
        }
    }
}

/// Unlike `Vec3::lerp`, this is exact where both ends are equal.
#[inline]
pub(super) fn mix(from: Vec3, to: Vec3, t: f32) -> Vec3 {
    from + (to - from) * t
}

impl Default for LocalTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A matrix loses its shear, and its rotation too if it is flat.
impl From<Placement> for LocalTransform {
    fn from(placement: Placement) -> Self {
        let (scale, rotation, translation) = match placement {
            Placement::Parts(scale, rotation, translation) => (scale, rotation, translation),
            Placement::Matrix(matrix) => {
                let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
                (scale, portable_quat::normalize(rotation), translation)
            }
        };
        Self { translation, rotation, scale }
    }
}
