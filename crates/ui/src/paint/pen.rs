use glam::{Vec2, vec2};
use greenroom_canvas::{Canvas, Paint};
use greenroom_media::{Color, Rect};

use crate::{Look, Skin, placed::mirror};

/// Draws a dial to suit its button: smooth on a rounded one, and otherwise in whole pixels.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    color: Color,
    pub(super) width: f32,
    is_smooth: bool,
}

impl Pen {
    pub(super) fn new(look: Look, em: f32) -> Self {
        let is_smooth = matches!(look.skin, Skin::Plain { radius, .. } if radius > 0.0);
        Self { color: look.text, width: (em / 8.0).round().max(1.0), is_smooth }
    }

    /// An arrow whose arms lie `inward` from its tip.
    pub(super) fn arrow(self, canvas: &mut Canvas, tip: Vec2, inward: Vec2) {
        let across = inward.perp().abs();
        if self.is_smooth {
            for arm in [inward - across, inward + across] {
                canvas.line(tip, tip + arm * 2.4 * self.width, self.width, self.color);
            }
        } else {
            for step in [0.0, 1.0, 2.0] {
                let middle = tip + inward * step * self.width;
                canvas.rect(self.block(middle, 1.0 + across * 2.0 * step), self.color);
            }
        }
    }

    pub(super) fn track(self, canvas: &mut Canvas, dial: Rect, value: f32, is_mirrored: bool) {
        let track = self.block(dial.center(), vec2(dial.size().x / self.width, 2.0));
        let end = (track.min.x + track.size().x * value).round();
        let filled = mirror(Rect { max: track.max.with_x(end), ..track }, track, is_mirrored);
        let knob = track.center().with_x(if is_mirrored { filled.min.x } else { filled.max.x });
        canvas.rect(track, self.round(Paint::fill(self.color.with_alpha(self.color.a * 0.25))));
        canvas.rect(filled, self.round(Paint::fill(self.color)));
        if self.is_smooth {
            canvas.circle(knob, 3.5 * self.width, self.color);
        } else {
            canvas.rect(self.block(knob, vec2(2.0, 6.0)), self.color);
        }
    }

    pub(super) fn checkbox(self, canvas: &mut Canvas, middle: Vec2, is_on: bool) {
        let frame = self.block(middle, Vec2::splat(8.0));
        canvas.rect(frame, self.round(Paint::outline(self.color, self.width)));
        if is_on {
            canvas.rect(self.block(frame.center(), Vec2::splat(4.0)), self.color);
        }
    }

    pub(super) fn underline(self, canvas: &mut Canvas, area: Rect) {
        let middle = area.center().with_y(area.max.y - 1.5 * self.width);
        canvas.rect(self.block(middle, vec2(area.size().x / self.width / 2.0, 1.0)), self.color);
    }

    fn round(self, paint: Paint) -> Paint {
        paint.rounded(if self.is_smooth { self.width } else { 0.0 })
    }

    /// An area on whole pixels, with its size in widths of the pen.
    fn block(self, middle: Vec2, size: Vec2) -> Rect {
        Rect::new((middle - size * self.width / 2.0).floor(), size * self.width)
    }
}
