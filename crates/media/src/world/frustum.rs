use glam::{Mat4, Vec3, Vec4};

use crate::Bounds;

/// The six planes round what a projection sees, facing inwards.
pub(super) struct Frustum([Vec4; 6]);

impl Frustum {
    pub(super) fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, w + z, w - z])
    }

    /// Whether some of the box may be inside. A box that is not a number is not.
    #[inline]
    pub(super) fn touches(&self, bounds: Bounds) -> bool {
        self.0.iter().all(|plane| {
            let normal = plane.truncate();
            let deepest = Vec3::select(normal.cmpgt(Vec3::ZERO), bounds.max, bounds.min);
            normal.dot(deepest) + plane.w >= 0.0
        })
    }

    pub(super) fn touches_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.0
            .iter()
            .all(|plane| plane.dot(center.extend(1.0)) >= -radius * plane.truncate().length())
    }
}
