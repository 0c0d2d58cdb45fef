mod button;

use glam::vec2;
use greenroom_canvas::Canvas;
use greenroom_media::Rect;

use crate::{
    Look, RowWidget, Theme, Ui, Widget,
    layout::Layout,
    placed::{Button, Id, Label, Part, Placed, inset},
    pointer::Capture,
    scroll::Viewport,
    widget::Rows,
};

/// Between the side of a list's row and what it holds, in ems.
const ROW_INDENT: f32 = 0.625;

impl Ui {
    /// Draws a menu on its theme's [screen](Theme::screen), whatever the canvas's view and clip are.
    pub fn draw<C>(&self, canvas: &mut Canvas, menu: Widget<C>) {
        let screen = menu.screen();
        let size = screen.size(canvas.window());
        let placed = Layout::of_screen(menu, size, &|text, style| canvas.measure_text(text, style));
        let focus = self.focus_among(&placed);
        canvas.scoped(|canvas| {
            canvas.set_screen(screen);
            for Placed { area, theme, part } in placed {
                match part {
                    Part::Background(skin) => skin.draw(canvas, area),
                    Part::Text(label) => label.draw(canvas, area),
                    Part::Button(button) => {
                        let look = self.look(&button, area, focus, theme);
                        button.draw(canvas, area, look, theme);
                    }
                    Part::List { id, rows } => {
                        let list = Viewport::new(area, &rows, theme);
                        self.draw_list(canvas, (id, focus == Some(id)), &list, &rows, theme);
                    }
                }
            }
        });
    }

    fn look<C>(&self, button: &Button<C>, area: Rect, focus: Option<Id>, theme: &Theme) -> Look {
        let is_under_pointer = self.pointer.is_some_and(|at| area.contains(at));
        let is_clicked = self.capture == Some(Capture::Button(button.id)) && is_under_pointer;
        match focus == Some(button.id) {
            _ if !button.is_enabled => theme.disabled,
            _ if is_clicked => theme.pressed,
            true if self.is_confirming => theme.pressed,
            true => theme.focused,
            false => theme.button,
        }
    }

    fn draw_list<C>(
        &self,
        canvas: &mut Canvas,
        (id, has_focus): (Id, bool),
        list: &Viewport,
        rows: &Rows<C>,
        theme: &Theme,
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
                draw_row(canvas, rows.row.at(row), room, theme);
            }
        });
        if let Some(thumb) = list.thumb(scroll.offset) {
            // With no selected row to show the focus, the thumb does.
            let skin = if has_focus && !list.selects { theme.focused.skin } else { theme.thumb };
            skin.draw(canvas, thumb);
        }
    }
}

fn draw_row(canvas: &mut Canvas, row: RowWidget, room: Rect, theme: &Theme) {
    let placed = Layout::of_row(row, room, theme, &|text, style| canvas.measure_text(text, style));
    for Placed { area, part, .. } in placed {
        match part {
            Part::Background(skin) => skin.draw(canvas, area),
            Part::Text(label) => label.draw_unwrapped(canvas, area),
            // A row can make no choice, so these could never be used.
            Part::Button(_) | Part::List { .. } => {}
        }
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
