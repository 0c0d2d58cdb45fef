use glam::vec2;
use greenroom_canvas::{Align, Canvas, TextStyle};
use greenroom_media::Rect;

use crate::{
    Theme,
    field::{BLINK, Editor, Line},
    placed::{Label, inset},
};

/// A field's box and what it shows.
pub(super) struct FieldView<'v> {
    pub(super) value: &'v str,
    pub(super) placeholder: &'v str,
    pub(super) style: TextStyle<'static>,
    pub(super) editor: Option<&'v Editor>,
}

impl FieldView<'_> {
    pub(super) fn draw(self, canvas: &mut Canvas, dial: Rect, theme: &Theme, is_mirrored: bool) {
        let frame = inset(dial, vec2(0.0, (theme.button_padding.y / 2.0).ceil()));
        theme.list.draw(canvas, frame);
        let (text, marked, caret) =
            self.editor.map_or((self.value.into(), 0..0, 0), |it| it.shown(self.value));
        let style = self.style.color(theme.text).align(Align::Left);
        let line = Line::new(dial, canvas.carets(&text, style), theme, is_mirrored);
        if text.is_empty() {
            let style = self.style.color(theme.disabled.text);
            Label { text: self.placeholder.into(), style }.draw_unwrapped(canvas, line.view);
        }
        let left = line.left(self.editor.map_or(0.0, |it| line.shift_for(caret, it.shift)));
        let height = canvas.measure_text("x", style).y;
        let (top, pen) =
            ((dial.center().y - height / 2.0).round(), (theme.text_size / 8.0).round().max(1.0));
        let span = |from: f32, to: f32| Rect {
            min: vec2((left + from).round(), top),
            max: vec2((left + to).round(), top + height.round()),
        };
        let is_composing = self.editor.is_some_and(|it| !it.composition.is_empty());
        canvas.clipped(inset(frame, vec2(pen, 0.0)), |canvas| {
            for area in line.carets.selection(marked).map(|it| span(it.start, it.end)) {
                match is_composing {
                    true => canvas
                        .rect(Rect { min: area.min.with_y(area.max.y - pen), ..area }, theme.text),
                    false => canvas.rect(area, theme.text.with_alpha(0.3)),
                }
            }
            canvas.text(&text, style.moved_to(vec2(left, top)));
            if self.editor.is_some_and(|it| it.blink < BLINK / 2.0) {
                let x = line.carets.x_of(caret) - pen / 2.0;
                canvas.rect(span(x, x + pen), theme.text);
            }
        });
    }
}
