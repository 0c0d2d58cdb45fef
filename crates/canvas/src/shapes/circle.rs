use glam::{UVec2, Vec2, vec2};
use greenroom_media::{Color, Rect};

use super::{Paint, covered};
use crate::{
    Canvas,
    glyph_atlas::{Bitmap, Key, PixelGrid},
};

/// Up to this radius in pixels, a circle is one bitmap. A larger one is drawn row by row, so that
/// growing it does not fill the cache.
const MAX_BITMAP_RADIUS: f32 = 32.0;
/// Strokes, and radii below `FINE`, are rounded to this part of a pixel.
const STEPS: f32 = 4.0;
const FINE: f32 = 8.0;
/// A bitmap has this many pixels to each one of the target, or a circle between pixels would blur.
const DETAIL: f32 = 2.0;

/// A disc with a hole, in pixels. Without one, `hole` is negative.
#[derive(Clone, Copy)]
struct Ring {
    radius: f32,
    hole: f32,
}

impl Ring {
    fn new(radius: f32, stroke: f32) -> Self {
        Self { radius, hole: if stroke < radius { radius - stroke } else { -1.0 } }
    }

    fn coverage(self, from_center: Vec2) -> f32 {
        let distance = from_center.length();
        covered(self.radius - distance) - covered(self.hole - distance)
    }
}

impl Canvas<'_> {
    /// Draws a smooth circle. It stays round under a view that stretches.
    pub fn circle(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        let Paint { color, stroke, .. } = paint.into();
        let center = self.transform.transform_point2(center);
        let [radius, stroke] =
            [radius, stroke.unwrap_or(radius)].map(|it| it * self.magnification());
        let reach = Rect { min: center - radius - 1.0, max: center + radius + 1.0 };
        if !(radius > 0.0 && stroke > 0.0 && reach.overlaps(self.visible())) {
            return;
        }
        if radius <= MAX_BITMAP_RADIUS {
            self.bitmap_circle(center, radius, stroke.min(radius), color);
        } else {
            self.scan_circle(center, Ring::new(radius, stroke), color);
        }
    }

    fn bitmap_circle(&mut self, center: Vec2, radius: f32, stroke: f32, color: Color) {
        // What is smaller than a pixel is fainter instead.
        let tint = color.with_alpha(color.a * radius.min(1.0) * stroke.min(1.0));
        let (radius, stroke) = (radius.max(1.0), stroke.max(1.0));
        let rasterised =
            if radius < FINE { (radius * STEPS).ceil() / STEPS } else { radius.ceil() };
        let zoom = radius / rasterised;
        let stroke = (stroke / zoom * STEPS).round();

        let key = Key::Circle { radius: (rasterised * STEPS) as u16, stroke: stroke as u16 };
        let (ring, side) =
            (Ring::new(rasterised, stroke / STEPS), 2 * rasterised.ceil() as u32 + 2);
        // With an odd side, a circle on a pixel's corner or middle needs no blending at all.
        let size = UVec2::splat(side * DETAIL as u32 + 1);
        let make = || Bitmap::from_fn(size, |at| ring.coverage(at / DETAIL));
        let Some(source) = self.open_shape(key, make) else { return };
        let size = source.size() * zoom / DETAIL;
        self.push_tinted(Rect::new(center - size / 2.0, size), source, tint);
    }

    /// Each row in view has a sprite for each pixel on an edge, and for each stretch between edges.
    fn scan_circle(&mut self, center: Vec2, ring: Ring, color: Color) {
        let solid = || Bitmap::from_fn(UVec2::ONE, |_| 1.0);
        let key = Key::Corners { radius: 0, stroke: 0 };
        let Some(source) = self.open_shape(key, solid) else { return };
        let view = self.visible();
        let first = (center - ring.radius - 1.0).floor().max(view.min);
        let end = (center + ring.radius + 1.0).ceil().min(view.max);
        for y in first.y as u32..end.y as u32 {
            let mut at = vec2(first.x, y as f32);
            while at.x < end.x {
                let from_center = at + 0.5 - center;
                let length = even_stretch(ring, from_center).min(end.x - at.x);
                let tint = color.with_alpha(color.a * ring.coverage(from_center));
                if tint.a > 0.0 {
                    self.push_tinted(Rect::new(at, vec2(length, 1.0)), source, tint);
                }
                at.x += length;
            }
        }
    }

    fn push_tinted(&mut self, area: Rect, source: Rect, tint: Color) {
        let tint = tint.premultiplied().to_bytes();
        self.list.sprites.push(PixelGrid::TARGET.sprite(area, source, tint));
    }
}

/// How many pixels, from this one to the right, are covered alike.
fn even_stretch(ring: Ring, from_center: Vec2) -> f32 {
    let Vec2 { x, y } = from_center;
    let half_chord = |radius: f32| ((radius - y.abs()).max(0.0) * (radius + y.abs())).sqrt();
    let crossed = [ring.radius, ring.hole].into_iter().filter(|edge| edge + 0.5 > y.abs());
    let blurred = crossed.flat_map(|edge| {
        let (outer, inner) = (half_chord(edge + 0.5), half_chord(edge - 0.5));
        [-outer..-inner, inner..outer]
    });
    let ahead = blurred.filter(|span| span.end > x);
    ahead.map(|span| (span.start - x).ceil()).fold(f32::INFINITY, f32::min).max(1.0)
}
