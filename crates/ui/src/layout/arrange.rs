//! Where a group puts its widgets.

use glam::vec2;
use greenroom_media::Rect;

use super::{
    Layout,
    size::{cell, flexes, spacing, total},
};
use crate::{
    Theme, Widget,
    placed::mirror,
    scroll::bar_width,
    widget::{Flow, Kind, Role},
};

impl<'a, C> Layout<'a, '_, C> {
    pub(super) fn place_children(
        &mut self,
        children: Vec<Widget<'a, C>>,
        flow: Flow,
        (room, gap): (Rect, f32),
        theme: &'a Theme,
    ) {
        match flow {
            Flow::Along(main) => self.place_along(children, main, (room, gap), theme),
            Flow::Grid(columns) => self.place_in_grid(children, columns, (room, gap), theme),
            Flow::Stacked => children.into_iter().for_each(|it| self.place_within(it, room, theme)),
        }
    }

    /// Places a widget by its anchor, as a stack and the window do.
    pub(super) fn place_within(&mut self, mut widget: Widget<'a, C>, room: Rect, theme: &'a Theme) {
        let mut size = self.size(&widget, room.size().x, theme);
        widget.options.is_squeezed = size.y > room.size().y;
        if widget.options.size[0].is_none()
            && !matches!(widget.kind, Kind::Group { role: Role::Scroll, .. })
            && self.scrolls_in(&widget, size.min(room.size()), theme)
        {
            let theme = widget.options.theme.unwrap_or(theme);
            size.x += (bar_width(theme) - spacing(&widget, theme).0).max(0.0);
        }
        size = size.min(room.size());
        for axis in (0..2).filter(|&axis| widget.options.size[axis].is_none()) {
            if widget.options.grows {
                size[axis] = room.size()[axis];
            }
        }
        let spare = (room.size() - size) * widget.options.anchor.unwrap_or_default().share();
        self.place_in(widget, Rect::new((room.min + spare).round(), size), room, theme);
    }

    fn place_along(
        &mut self,
        children: Vec<Widget<'a, C>>,
        main: usize,
        (room, gap): (Rect, f32),
        theme: &'a Theme,
    ) {
        let (flow, cross) = (Flow::Along(main), 1 - main);
        let sizes = self.sizes(&children, flow, room.size().x, gap, theme);
        let flexible = children.iter().filter(|child| flexes(child, main)).count();
        let share = (room.size() - total(&sizes, flow, gap))[main] / flexible as f32;
        let mut pen = room.min;
        for (child, mut size) in children.into_iter().zip(sizes) {
            if flexes(&child, main) {
                size[main] = (size[main] + share).max(0.0);
            }
            let anchor = child.options.anchor;
            if anchor.is_none() && child.options.size[cross].is_none() {
                size[cross] = room.size()[cross];
            }
            let mut corner = pen;
            corner[cross] += ((room.size() - size) * anchor.unwrap_or_default().share())[cross];
            self.place_in(child, Rect::new(corner, size), room, theme);
            pen[main] += size[main] + gap;
        }
    }

    fn place_in_grid(
        &mut self,
        children: Vec<Widget<'a, C>>,
        columns: usize,
        (room, gap): (Rect, f32),
        theme: &'a Theme,
    ) {
        let rows = children.len().div_ceil(columns);
        let size = vec2(cell(room.size().x, columns, gap), cell(room.size().y, rows, gap));
        for (index, child) in children.into_iter().enumerate() {
            let place = vec2((index % columns) as f32, (index / columns) as f32);
            self.place_in(child, Rect::new(room.min + place * (size + gap), size), room, theme);
        }
    }

    /// Places a widget in an area of `room` that was worked out from left to right.
    fn place_in(&mut self, widget: Widget<'a, C>, area: Rect, room: Rect, theme: &'a Theme) {
        self.place(widget, mirror(area, room, self.within.is_mirrored), theme);
    }
}
