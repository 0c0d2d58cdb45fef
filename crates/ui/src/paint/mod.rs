mod button;
mod field;
mod pen;

use glam::{Vec2, vec2};
use greenroom_canvas::{Canvas, Screen};
use greenroom_media::Rect;

use crate::{
    Look, Theme, Ui, Widget,
    layout::Layout,
    placed::{Button, Id, Label, Part, Placed, inset, mirror},
    pointer::Capture,
    rows::Rows,
    scroll::Viewport,
    surface::Surface,
};

/// Between the side of a list's row and what it holds, in ems.
const ROW_INDENT: f32 = 0.625;

impl Ui {
    /// Draws a menu on its theme's [screen](Theme::screen), whatever the canvas's view and clip are.
    pub fn draw<C>(&self, canvas: &mut Canvas, menu: Widget<C>) {
        let surface = Surface::new(&menu, canvas.window(), canvas.is_right_to_left());
        let placed = Layout::new(self, surface, &|text, style| canvas.measure_text(text, style))
            .of_menu(menu);
        let focus = self.focus_among(&placed);
        canvas.scoped(|canvas| {
            canvas.set_screen(surface.screen);
            let mut clip = None;
            for it in placed {
                if it.within.clip.is_some_and(|clip| !clip.overlaps(it.area)) {
                    continue;
                } else if std::mem::replace(&mut clip, it.within.clip) != clip {
                    canvas.set_clip(clip.or(Some(surface.bounds)));
                }
                self.draw_part(canvas, it, focus, surface);
            }
        });
    }

    fn draw_part<C>(
        &self,
        canvas: &mut Canvas,
        it: Placed<C>,
        focus: Option<Id>,
        surface: Surface,
    ) {
        let viewport = it.viewport();
        let Placed { area, theme, part, within, .. } = it;
        match part {
            Part::Background(skin) => skin.draw(canvas, area),
            Part::Veil(color) => canvas.scoped(|canvas| {
                canvas.set_screen(Screen::WINDOW);
                canvas.rect(Rect::new(Vec2::ZERO, canvas.size()), color);
            }),
            Part::Text(label) => label.draw(canvas, area),
            Part::Progress(value) => {
                theme.list.draw(canvas, area);
                let done = Rect::new(area.min, (area.size() * vec2(value, 1.0)).round());
                // The skin keeps its shape, and is uncovered as the value grows.
                let done = mirror(done, area, within.is_mirrored);
                canvas.clipped(done, |canvas| theme.focused.skin.draw(canvas, area));
            }
            Part::Drawn(painter) => canvas.clipped(area, |canvas| painter(canvas, area)),
            Part::Button(button) => {
                let look = self.look(&button, area, focus, theme);
                let editor = self.editor.as_ref().filter(|it| it.id == button.id);
                button.draw(canvas, area, (look, editor), theme, within.is_mirrored);
            }
            Part::List { id, rows, .. } => {
                let surface = surface.mirrored(within.is_mirrored);
                if let Some((_, list)) = &viewport {
                    self.draw_rows(canvas, (id, focus == Some(id)), (list, &rows), theme, surface);
                }
            }
            Part::Panel { .. } => {}
        }
        if let Some((id, list)) = viewport
            && let Some(thumb) = list.thumb(self.scroll(id).settled(&list).offset)
        {
            // With no selected row to show the focus, the thumb does.
            let is_lit = focus == Some(id) && !list.selects;
            if is_lit { theme.focused.skin } else { theme.thumb }.draw(canvas, thumb);
        }
    }

    fn look<C>(&self, button: &Button<C>, area: Rect, focus: Option<Id>, theme: &Theme) -> Look {
        let is_under_pointer = self.pointer.is_some_and(|at| area.contains(at));
        let is_clicked = self.capture == Some(Capture::Button(button.id)) && is_under_pointer;
        match focus == Some(button.id) {
            _ if !button.is_enabled => theme.disabled,
            _ if self.is_editing_in(button.id) => theme.focused,
            _ if is_clicked => theme.pressed,
            true if self.is_confirming => theme.pressed,
            true => theme.focused,
            false => theme.button,
        }
    }

    fn draw_rows<C>(
        &self,
        canvas: &mut Canvas,
        (id, has_focus): (Id, bool),
        (list, rows): (&Viewport, &Rows<C>),
        theme: &Theme,
        surface: Surface,
    ) {
        let scroll = self.scroll(id).settled(list);
        // Rows that moved by parts of a pixel would jostle, as each rounded its own way.
        let offset = scroll.offset.round();
        canvas.clipped(list.area, |canvas| {
            for row in list.rows_in_view(offset) {
                let area = list.row_area(row, offset);
                if list.selects && row == scroll.selected {
                    let skin = if has_focus { theme.focused_row } else { theme.selected_row };
                    skin.draw(canvas, area);
                }
                let room = inset(area, vec2(theme.text_size * ROW_INDENT, 0.0));
                let placed =
                    Layout::new(self, surface, &|text, style| canvas.measure_text(text, style))
                        .of_row(rows.row.at(row), room, theme);
                for it in placed {
                    match it.part {
                        Part::Text(label) => label.draw_unwrapped(canvas, it.area),
                        // A row can make no choice, so these could never be used.
                        Part::Button(_) | Part::List { .. } | Part::Veil(_) => {}
                        _ => self.draw_part(canvas, it, None, surface),
                    }
                }
            }
        });
    }
}

impl Label<'_> {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let style = self.style.wrap(area.size().x);
        // A pixel font must start on one of the screen's pixels.
        let top = (area.center().y - canvas.measure_text(&self.text, style).y / 2.0).round();
        canvas.text(&self.text, style.moved_to(area.min.with_y(top)));
    }

    /// Text that is too long for its area is cut off, and does not run into its neighbour.
    fn draw_unwrapped(&self, canvas: &mut Canvas, area: Rect) {
        let width = canvas.measure_text(&self.text, self.style).x;
        if width <= area.size().x {
            return self.draw(canvas, area);
        }
        let whole = Rect::new(area.min, area.size().with_x(width));
        canvas.clipped(area, |canvas| self.draw(canvas, whole));
    }
}
