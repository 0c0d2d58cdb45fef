use glam::{Affine2, Vec2};
use greenroom_media::{Rect, SpriteInstance};

/// Some coordinates, scaled until their unit is a pixel of the target. Unless the view is turned
/// askew or stretched, whole numbers here lie exactly between the target's pixels.
pub(crate) struct PixelGrid {
    /// Pixels to a unit of the coordinates.
    pub(crate) scale: f32,
    to_target: Affine2,
    /// The part of a pixel by which the coordinates' origin misses the grid.
    remainder: Vec2,
}

impl PixelGrid {
    /// The target's own pixels.
    pub(crate) const TARGET: Self =
        Self { scale: 1.0, to_target: Affine2::IDENTITY, remainder: Vec2::ZERO };

    /// The grid under a transform to the target, if that has a size.
    pub(crate) fn new(transform: Affine2) -> Option<Self> {
        let Affine2 { matrix2, translation } = transform;
        let scale = matrix2.x_axis.length().max(matrix2.y_axis.length());
        let to_target = Affine2::from_mat2_translation(matrix2 / scale, translation.round());
        let remainder = to_target.inverse().transform_point2(translation);
        remainder.is_finite().then_some(Self { scale, to_target, remainder })
    }

    /// The whole pixel that is nearest to a point of the coordinates.
    pub(crate) fn snap(&self, point: Vec2) -> Vec2 {
        (point * self.scale + self.remainder + 0.5).floor()
    }

    /// Shows part of an image in an area of the grid.
    pub(crate) fn sprite(&self, area: Rect, source: Rect, tint: [u8; 4]) -> SpriteInstance {
        let (size, extent, axes) = (area.size(), source.size(), self.to_target.matrix2);
        SpriteInstance {
            origin: self.to_target.transform_point2(area.min),
            across: axes.x_axis * size.x,
            down: axes.y_axis * size.y,
            source: [source.min.x, source.min.y, extent.x, extent.y].map(|side| side as u16),
            tint,
        }
    }
}
