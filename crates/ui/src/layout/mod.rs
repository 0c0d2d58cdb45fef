//! From a tree of widgets to a list of placed parts: sizes go up the tree, and areas come down.

mod arrange;
mod overflow;
mod size;

use std::ops::RangeFrom;

use glam::Vec2;
use greenroom_canvas::TextStyle;
use greenroom_media::Rect;
use overflow::Popup;
use size::{FIELD_SHARE, spacing};

use crate::{
    Theme, Ui, Widget,
    control::{self, Control},
    placed::{Button, Id, Label, Part, Placed, Within, inset, mirror},
    rows::Rows,
    surface::Surface,
    widget::{Flow, Kind, Role},
};

/// Gives the size of some text, as [`CanvasCache::measure_text`](greenroom_canvas::CanvasCache::measure_text) does.
pub type Measure<'m> = dyn Fn(&str, TextStyle) -> Vec2 + 'm;

pub(crate) struct Layout<'a, 'm, C> {
    ui: &'m Ui,
    surface: Surface,
    measure: &'m Measure<'m>,
    /// In the row of a list, text does not wrap and nothing scrolls.
    is_row: bool,
    within: Within,
    placed: Vec<Placed<'a, C>>,
    popup: Option<Popup<'a, C>>,
    buttons: RangeFrom<u32>,
    lists: RangeFrom<u32>,
    panels: RangeFrom<u32>,
}

impl<'a, 'm, C> Layout<'a, 'm, C> {
    pub(crate) fn new(ui: &'m Ui, surface: Surface, measure: &'m Measure<'m>) -> Self {
        let within = Within { is_mirrored: surface.is_mirrored, ..Within::default() };
        let (placed, popup, buttons, lists, panels) = (Vec::new(), None, 0.., 0.., 0..);
        Self { ui, surface, measure, is_row: false, within, placed, popup, buttons, lists, panels }
    }

    pub(crate) fn of_menu(mut self, root: Widget<'a, C>) -> Vec<Placed<'a, C>> {
        let theme = root.options.theme.unwrap_or(&Theme::DARK);
        self.within.is_mirrored = root.options.is_mirrored.unwrap_or(self.within.is_mirrored);
        self.place_within(root, inset(self.surface.bounds, Vec2::splat(theme.margin)), theme);
        if let Some(popup) = self.popup.take() {
            self.place_popup(popup);
        }
        self.placed
    }

    pub(crate) fn of_row(
        mut self,
        row: Widget<'a, C>,
        area: Rect,
        theme: &'a Theme,
    ) -> Vec<Placed<'a, C>> {
        self.is_row = true;
        self.place(row, area, theme);
        self.placed
    }

    fn add(&mut self, area: Rect, theme: &'a Theme, part: Part<'a, C>) {
        self.placed.push(Placed { area, theme, part, within: self.within, is_covered: false });
    }

    fn place(&mut self, widget: Widget<'a, C>, area: Rect, theme: &'a Theme) {
        let (theme, outer) = (widget.options.theme.unwrap_or(theme), self.within);
        self.within.is_mirrored = widget.options.is_mirrored.unwrap_or(outer.is_mirrored);
        let area = Rect { min: (area.min + 0.5).floor(), max: (area.max + 0.5).floor() };
        self.place_parts(widget, area, theme);
        self.within = outer;
    }

    fn place_parts(&mut self, widget: Widget<'a, C>, area: Rect, theme: &'a Theme) {
        let is_mirrored = self.within.is_mirrored;
        let dial = self.dial_width(&widget, theme).map(|width| control::dial(area, width, theme));
        let style = widget.text_style(theme).align(widget.align_for(is_mirrored));
        let (padding, gap) = spacing(&widget, theme);
        let scrolls = self.scrolls_in(&widget, area.size(), theme);
        let Widget { kind, options } = widget;
        let id = |counter: &mut RangeFrom<u32>, nth: fn(u32) -> Id| {
            options.id.map_or_else(|| nth(counter.next().unwrap_or(0)), Id::Named)
        };
        match kind {
            Kind::Text { text, .. } => self.add(area, theme, Part::Text(Label { text, style })),
            Kind::Progress(value) => self.add(area, theme, Part::Progress(value)),
            Kind::Drawn { painter, .. } => self.add(area, theme, Part::Drawn(painter)),
            Kind::Button { label, mut control } => {
                let (id, is_enabled) = (id(&mut self.buttons, Id::Button), !options.is_disabled);
                if let Control::DropDown { rows, .. } = &mut control
                    && is_enabled
                    && self.ui.open == Some(id)
                {
                    let popup = |rows| Popup { button: area, rows, theme, is_mirrored };
                    self.popup = rows.take().map(popup);
                }
                let dial = match control {
                    Control::Tabs { .. } => Some(area),
                    Control::Field(_) if label.is_empty() => {
                        Some(inset(area, Vec2::X * (theme.button_padding.y / 2.0).ceil()))
                    }
                    Control::Field(_) => dial.map(|dial| {
                        let width = dial.size().x.min(area.size().x * FIELD_SHARE).floor();
                        mirror(control::dial(area, width, theme), area, is_mirrored)
                    }),
                    _ => dial.map(|dial| mirror(dial, area, is_mirrored)),
                };
                let (label, detail, painter) =
                    (Label { text: label, style }, options.detail, options.painter);
                let button = Button { id, label, control, detail, dial, painter, is_enabled };
                self.add(area, theme, Part::Button(button));
            }
            Kind::List(rows) => {
                let (id, row_height) =
                    (id(&mut self.lists, Id::List), self.row_height(&rows, theme));
                self.add(area, theme, Part::Background(options.skin.unwrap_or(theme.list)));
                self.add(area, theme, Part::List { id, rows, row_height });
            }
            Kind::Group { flow, role, mut children } => {
                if role == Role::Dialog {
                    self.popup = None;
                    self.cover(theme.veil, theme);
                }
                if let Some(skin) = options.skin.or(role.is_framed().then_some(theme.panel)) {
                    self.add(area, theme, Part::Background(skin));
                }
                let room = inset(area, Vec2::splat(padding));
                if scrolls {
                    let group = (id(&mut self.panels, Id::Panel), children);
                    return self.place_scrolling(group, flow, (room, gap, padding), theme);
                } else if matches!(flow, Flow::Along(0)) {
                    // Each column of a row that is too tall scrolls by itself.
                    children.iter_mut().for_each(|it| it.options.is_squeezed = options.is_squeezed);
                }
                self.place_children(children, flow, (room, gap), theme);
            }
        }
    }

    fn row_height(&self, rows: &Rows<C>, theme: &Theme) -> f32 {
        theme.row_height.max(if rows.choice.is_some() { self.surface.min_target } else { 0.0 })
    }
}
