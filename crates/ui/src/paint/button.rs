use glam::{Vec2, vec2};
use greenroom_canvas::{Align, Canvas, Paint};
use greenroom_media::{Color, Rect};

use crate::{
    Look, Skin, Theme,
    control::{Control, label_padding},
    placed::{Button, Label, inset},
};

impl<C> Button<'_, C> {
    pub(super) fn draw(self, canvas: &mut Canvas, area: Rect, look: Look, theme: &Theme) {
        look.skin.draw(canvas, area);
        let (style, em) = (self.label.style.color(look.text), theme.text_size);
        let label = Label { style, ..self.label };
        let Some(dial) = self.dial else {
            let padding =
                label_padding(area.size().x, canvas.measure_text(&label.text, style).x, theme);
            return label.draw(canvas, inset(area, vec2(padding, 0.0)));
        };
        let room = inset(area, theme.button_padding.with_y(0.0));
        label.draw(canvas, Rect { max: room.max.with_x(dial.min.x - em), ..room });

        let is_smooth = matches!(look.skin, Skin::Plain { radius, .. } if radius > 0.0);
        let pen = Pen { color: look.text, width: (em / 8.0).round().max(1.0), is_smooth };
        let detail =
            |align| Label { text: self.detail.unwrap_or_default(), style: style.align(align) };
        match self.control {
            Control::Press(_) => detail(Align::Right).draw_unwrapped(canvas, dial),
            Control::Stepper(_) => {
                pen.arrow(canvas, dial.center().with_x(dial.min.x + pen.width / 2.0), 1.0);
                pen.arrow(canvas, dial.center().with_x(dial.max.x - pen.width / 2.0), -1.0);
                detail(Align::Center).draw_unwrapped(canvas, inset(dial, vec2(em, 0.0)));
            }
            Control::Slider { value, .. } => pen.track(canvas, dial, value),
        }
    }
}

/// Draws a dial to suit its button: smooth on a rounded one, and otherwise in whole pixels.
#[derive(Clone, Copy)]
struct Pen {
    color: Color,
    width: f32,
    is_smooth: bool,
}

impl Pen {
    fn arrow(self, canvas: &mut Canvas, tip: Vec2, inward: f32) {
        if self.is_smooth {
            for arm in [vec2(inward, -1.0), vec2(inward, 1.0)] {
                canvas.line(tip, tip + arm * 2.4 * self.width, self.width, self.color);
            }
        } else {
            for step in [0.0, 1.0, 2.0] {
                let middle = tip + Vec2::X * inward * step * self.width;
                canvas.rect(self.block(middle, vec2(1.0, 1.0 + 2.0 * step)), self.color);
            }
        }
    }

    fn track(self, canvas: &mut Canvas, dial: Rect, value: f32) {
        let track = self.block(dial.center(), vec2(dial.size().x / self.width, 2.0));
        let knob = track.center().with_x((track.min.x + track.size().x * value).round());
        let paint =
            |color| Paint::fill(color).rounded(if self.is_smooth { self.width } else { 0.0 });
        canvas.rect(track, paint(self.color.with_alpha(self.color.a * 0.25)));
        canvas.rect(Rect { max: track.max.with_x(knob.x), ..track }, paint(self.color));
        if self.is_smooth {
            canvas.circle(knob, 3.5 * self.width, self.color);
        } else {
            canvas.rect(self.block(knob, vec2(2.0, 6.0)), self.color);
        }
    }

    /// An area on whole pixels, with its size in widths of the pen.
    fn block(self, middle: Vec2, size: Vec2) -> Rect {
        Rect::new((middle - size * self.width / 2.0).floor(), size * self.width)
    }
}
