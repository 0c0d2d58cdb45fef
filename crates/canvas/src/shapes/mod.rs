//! Rectangles, lines and circles. They are made of bitmaps in the glyph atlas, so they batch with text.

mod circle;
mod line;
mod nine_slice;
mod rect;

use greenroom_media::Color;

/// How a rectangle or a circle is drawn. A bare colour converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Paint {
    color: Color,
    radius: f32,
    stroke: Option<f32>,
}

impl Paint {
    /// All of it.
    pub const fn fill(color: Color) -> Self {
        Self { color, radius: 0.0, stroke: None }
    }

    /// A line of this width, just inside its edge.
    pub const fn outline(color: Color, width: f32) -> Self {
        Self { color, radius: 0.0, stroke: Some(width) }
    }

    /// Rounds a rectangle's corners.
    /// At half of the shorter side, or more, its ends are half circles.
    pub const fn rounded(self, radius: f32) -> Self {
        Self { radius, ..self }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::fill(color)
    }
}

/// How much of a pixel a shape covers, when the pixel's middle is this deep inside it.
fn covered(depth: f32) -> f32 {
    (depth + 0.5).clamp(0.0, 1.0)
}
