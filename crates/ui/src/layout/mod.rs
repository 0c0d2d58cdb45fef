//! From a tree of widgets to a list of placed parts: sizes go up the tree, and areas come down.

mod size;

use glam::{Vec2, vec2};
use greenroom_canvas::TextStyle;
use greenroom_media::Rect;
use size::{cell, flexes, spacing, total};

use crate::{
    Theme, Widget, control,
    placed::{Button, Id, Label, Part, Placed, inset},
    widget::{Flow, Kind},
};

/// Gives the size of some text, as [`CanvasCache::measure_text`](greenroom_canvas::CanvasCache::measure_text) does.
pub type Measure<'m> = dyn Fn(&str, TextStyle) -> Vec2 + 'm;

pub(crate) struct Layout<'a, 'm, C> {
    measure: &'m Measure<'m>,
    /// Whether text wraps. In the rows of a list it does not.
    wraps: bool,
    placed: Vec<Placed<'a, C>>,
    buttons: std::ops::RangeFrom<u32>,
    lists: std::ops::RangeFrom<u32>,
}

impl<'a, 'm, C> Layout<'a, 'm, C> {
    pub(crate) fn of_screen(
        root: Widget<'a, C>,
        screen: Vec2,
        measure: &'m Measure<'m>,
    ) -> Vec<Placed<'a, C>> {
        let theme = root.options.theme.unwrap_or(&Theme::DARK);
        let mut layout = Self::new(measure, true);
        let room = inset(Rect::new(Vec2::ZERO, screen), Vec2::splat(theme.margin));
        layout.place_within(root, room, theme);
        layout.placed
    }

    pub(crate) fn of_row(
        row: Widget<'a, C>,
        area: Rect,
        theme: &'a Theme,
        measure: &'m Measure<'m>,
    ) -> Vec<Placed<'a, C>> {
        let mut layout = Self::new(measure, false);
        layout.place(row, area, theme);
        layout.placed
    }

    fn new(measure: &'m Measure<'m>, wraps: bool) -> Self {
        Self { measure, wraps, placed: Vec::new(), buttons: 0.., lists: 0.. }
    }

    /// Places a widget by its anchor, as a stack and the window do.
    fn place_within(&mut self, widget: Widget<'a, C>, room: Rect, theme: &'a Theme) {
        let mut size = self.size(&widget, room.size().x, theme).min(room.size());
        for axis in (0..2).filter(|&axis| widget.options.size[axis].is_none()) {
            if widget.options.grows {
                size[axis] = room.size()[axis];
            }
        }
        let spare = (room.size() - size) * widget.options.anchor.unwrap_or_default().share();
        self.place(widget, Rect::new((room.min + spare).round(), size), theme);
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
            self.place(child, Rect::new(corner, size), theme);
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
            self.place(child, Rect::new(room.min + place * (size + gap), size), theme);
        }
    }

    fn place(&mut self, widget: Widget<'a, C>, area: Rect, theme: &'a Theme) {
        let theme = widget.options.theme.unwrap_or(theme);
        let area = Rect { min: (area.min + 0.5).floor(), max: (area.max + 0.5).floor() };
        let dial = self.dial_width(&widget, theme).map(|width| control::dial(area, width, theme));
        let is_panel = matches!(widget.kind, Kind::Group { is_panel: true, .. });
        let ((padding, gap), style) = (spacing(&widget, is_panel, theme), widget.text_style(theme));
        let Widget { kind, options } = widget;
        let id = |counter: &mut std::ops::RangeFrom<u32>, nth: fn(u32) -> Id| {
            options.id.map_or_else(|| nth(counter.next().unwrap_or(0)), Id::Named)
        };
        let mut add = |part| self.placed.push(Placed { area, theme, part });
        match kind {
            Kind::Text { text, .. } => add(Part::Text(Label { text, style })),
            Kind::Button { label, control } => add(Part::Button(Button {
                id: id(&mut self.buttons, Id::Button),
                label: Label { text: label, style },
                control,
                detail: options.detail,
                dial,
                is_enabled: !options.is_disabled,
            })),
            Kind::List(rows) => {
                add(Part::Background(options.skin.unwrap_or(theme.list)));
                add(Part::List { id: id(&mut self.lists, Id::List), rows });
            }
            Kind::Group { flow, children, .. } => {
                if let Some(skin) = options.skin.or(is_panel.then_some(theme.panel)) {
                    add(Part::Background(skin));
                }
                let room = inset(area, Vec2::splat(padding));
                match flow {
                    Flow::Along(main) => self.place_along(children, main, (room, gap), theme),
                    Flow::Grid(columns) => {
                        self.place_in_grid(children, columns, (room, gap), theme)
                    }
                    Flow::Stacked => {
                        children.into_iter().for_each(|it| self.place_within(it, room, theme));
                    }
                }
            }
        }
    }
}
