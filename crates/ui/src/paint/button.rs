use std::borrow::Cow;

use glam::{Vec2, vec2};
use greenroom_canvas::{Align, Canvas};
use greenroom_media::Rect;

use super::{field::FieldView, pen::Pen};
use crate::{
    Look, Theme,
    control::{Control, label_padding},
    field::Editor,
    placed::{Button, Label, inset, mirror},
};

impl<C> Button<'_, C> {
    pub(super) fn draw(
        self,
        canvas: &mut Canvas,
        area: Rect,
        (look, editor): (Look, Option<&Editor>),
        theme: &Theme,
        is_mirrored: bool,
    ) {
        if let Control::Tabs { labels, selected, .. } = &self.control {
            return self.draw_tabs(canvas, area, (labels, *selected, look), theme, is_mirrored);
        }
        look.skin.draw(canvas, area);
        if let Some(painter) = &self.painter {
            canvas.clipped(area, |canvas| painter(canvas, area));
        }
        let (style, em) = (self.label.style.color(look.text), theme.text_size);
        let label = Label { style, ..self.label };
        let Some(dial) = self.dial else {
            let padding =
                label_padding(area.size().x, canvas.measure_text(&label.text, style).x, theme);
            return label.draw(canvas, inset(area, vec2(padding, 0.0)));
        };
        // Places are worked out from left to right, and then mirrored.
        let flip = |part| mirror(part, area, is_mirrored);
        let room = inset(area, theme.button_padding.with_y(0.0));
        label.draw(canvas, flip(Rect { max: room.max.with_x(flip(dial).min.x - em), ..room }));

        if let Control::Field(field) = &self.control {
            let (value, placeholder) = (&*field.value, self.detail.as_deref().unwrap_or_default());
            return FieldView { value, placeholder, style, editor }.draw(
                canvas,
                dial,
                theme,
                is_mirrored,
            );
        }
        let (pen, end) = (Pen::new(look, em), if is_mirrored { Align::Left } else { Align::Right });
        let detail =
            |align| Label { text: self.detail.unwrap_or_default(), style: style.align(align) };
        match self.control {
            Control::Press(_) => detail(end).draw_unwrapped(canvas, dial),
            Control::Check { is_on, .. } => pen.checkbox(canvas, dial.center(), is_on),
            Control::Stepper(_) => {
                pen.arrow(canvas, dial.center().with_x(dial.min.x + pen.width / 2.0), Vec2::X);
                pen.arrow(canvas, dial.center().with_x(dial.max.x - pen.width / 2.0), Vec2::NEG_X);
                detail(Align::Center).draw_unwrapped(canvas, inset(dial, vec2(em, 0.0)));
            }
            Control::Slider { value, .. } => pen.track(canvas, dial, value, is_mirrored),
            Control::DropDown { .. } => {
                let Rect { min, max } = flip(dial);
                let arrow = flip(Rect { min: min.with_x(max.x - 0.75 * em), max });
                pen.arrow(canvas, arrow.center() + Vec2::Y * 1.5 * pen.width, Vec2::NEG_Y);
                detail(end)
                    .draw_unwrapped(canvas, flip(Rect { min, max: max - Vec2::X * 1.25 * em }));
            }
            Control::Tabs { .. } | Control::Field(_) => {}
        }
    }

    fn draw_tabs(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (labels, selected, look): (&[Cow<str>], usize, Look),
        theme: &Theme,
        is_mirrored: bool,
    ) {
        let edge =
            |nth: usize| (area.min.x + area.size().x * nth as f32 / labels.len() as f32).round();
        for (nth, text) in labels.iter().enumerate() {
            let tab = Rect { min: area.min.with_x(edge(nth)), max: area.max.with_x(edge(nth + 1)) };
            let tab = mirror(tab, area, is_mirrored);
            let look = if nth == selected || !self.is_enabled { look } else { theme.button };
            look.skin.draw(canvas, tab);
            if nth == selected {
                Pen::new(look, theme.text_size).underline(canvas, tab);
            }
            let style = self.label.style.color(look.text);
            Label { text: Cow::Borrowed(text), style }.draw_unwrapped(canvas, tab);
        }
    }
}
