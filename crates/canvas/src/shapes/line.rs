use glam::{Vec2, uvec2, vec2};
use greenroom_media::{Color, Rect, SpriteInstance};

use super::covered;
use crate::{
    Canvas,
    glyph_atlas::{Bitmap, Key},
};

/// A line wider than this many pixels is enlarged from a thinner one.
const MAX_WIDTH: f32 = 256.0;
/// Widths are rounded to this part of a pixel.
const STEPS: f32 = 4.0;

impl Canvas<'_> {
    /// Draws a smooth line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let [from, to] = [from, to].map(|point| self.transform.transform_point2(point));
        let width = width * self.magnification();
        if !(width > 0.0 && width.is_finite() && from.distance(to).is_finite()) {
            return;
        }
        // What is thinner than a pixel is fainter instead.
        let tint = color.with_alpha(color.a * width.min(1.0)).premultiplied().to_bytes();
        let zoom = (width / MAX_WIDTH).max(1.0);
        let steps = (width.clamp(1.0, MAX_WIDTH) * STEPS).round();

        let (key, make) = (Key::Line { width: steps as u16 }, || capsule(steps / STEPS));
        let Some(Rect { min, max }) = self.open_shape(key, make) else { return };
        let (cap, height) = ((max.x - min.x - 1.0) / 2.0, max.y - min.y);
        let along = (to - from).normalize_or(Vec2::X) * zoom;
        let down = along.perp() * height;
        let places = [from - along * cap, from, to, to + along * cap].map(|at| at - down / 2.0);
        let columns = [min.x, min.x + cap, max.x - cap, max.x];
        for part in 0..3 {
            let source = [columns[part], min.y, columns[part + 1] - columns[part], height];
            let (origin, across) = (places[part], places[part + 1] - places[part]);
            let source = source.map(|side| side as u16);
            self.list.sprites.push(SpriteInstance { origin, across, down, source, tint });
        }
    }
}

/// A line that is one pixel long between its ends, in a clear border.
fn capsule(width: f32) -> Bitmap {
    let radius = width / 2.0;
    let size = uvec2(2 * radius.ceil() as u32 + 3, width.ceil() as u32 + 2);
    Bitmap::from_fn(size, |at| covered(radius - vec2((at.x.abs() - 0.5).max(0.0), at.y).length()))
}
