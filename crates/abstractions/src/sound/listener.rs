use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Where placed sounds are heard from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct AudioListener {
    /// Where it is.
    pub position: Vec3,
    /// The direction of its right ear, with a length of 1.
    pub right: Vec3,
    /// See [`range`](Self::range()).
    pub range: [f32; 2],
}

impl AudioListener {
    /// One in a 2D world, with a [range](Self::range()) of 200 to 1,000 pixels.
    pub const fn at(position: Vec2) -> Self {
        let position = Vec3::new(position.x, position.y, 0.0);
        Self { position, right: Vec3::X, range: [200.0, 1000.0] }
    }

    /// One in a 3D world, such as at a camera's `transform`, with a [range](Self::range()) of 2 to
    /// 50 metres. Its right is its own X.
    pub fn at_3d(transform: Affine3A) -> Self {
        let right = transform.transform_vector3(Vec3::X).normalize_or_zero();
        Self { position: transform.translation.into(), right, range: [2.0, 50.0] }
    }

    /// A sound has its full volume within `near`, and is silent beyond `far`. In between it falls
    /// with the inverse of its distance, tapered to nothing.
    pub const fn range(self, near: f32, far: f32) -> Self {
        Self { range: [near, far], ..self }
    }
}
