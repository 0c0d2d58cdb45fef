//! From a tree of widgets to a list of placed parts: sizes go up the tree, and areas come down.

use glam::{Vec2, vec2};
use greenroom_canvas::TextStyle;
use greenroom_media::Rect;

use crate::{
    Theme, Widget,
    control::{self, Control, DIAL_EMS},
    placed::{Button, Id, Label, Part, Placed, inset},
    widget::{Flow, Kind},
};

/// A list that is given no size is this many ems wide, and shows at most this many rows.
const LIST_EMS: f32 = 15.0;
const LIST_ROWS: usize = 6;

/// Gives the size of some text, as [`TextCache::measure`](greenroom_canvas::TextCache::measure) does.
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

    /// The size that a widget wants, when it can be this wide.
    fn size(&self, widget: &Widget<C>, room: f32, theme: &Theme) -> Vec2 {
        let theme = widget.options.theme.unwrap_or(theme);
        let [width, height] = widget.options.size;
        let room = width.map_or(room, |width| width.min(room)).max(0.0).floor();
        let text = |text: &str, room: f32| {
            let wrap = if self.wraps { room } else { f32::INFINITY };
            (self.measure)(text, widget.text_style(theme).wrap(wrap)).ceil()
        };
        let natural = match &widget.kind {
            Kind::Text { text: words, .. } => text(words, room),
            Kind::Button { label, .. } => {
                let dial = self.dial_width(widget, theme).map_or(0.0, |it| it + theme.text_size);
                let around = 2.0 * theme.button_padding + vec2(dial, 0.0);
                text(label, room - around.x) + around
            }
            Kind::List(rows) => {
                let shown = rows.count.clamp(1, LIST_ROWS) as f32;
                vec2(
                    LIST_EMS * theme.text_size,
                    shown * theme.row_height + 2.0 * theme.list_padding,
                )
            }
            Kind::Group { flow, is_panel, children } => {
                let (padding, gap) = spacing(widget, *is_panel, theme);
                let sizes = self.sizes(children, *flow, room - 2.0 * padding, gap, theme);
                total(&sizes, *flow, gap) + 2.0 * padding
            }
        };
        vec2(width.unwrap_or(natural.x).min(room), height.unwrap_or(natural.y)).ceil()
    }

    /// The room that a button needs for its detail or its value.
    fn dial_width(&self, widget: &Widget<C>, theme: &Theme) -> Option<f32> {
        let Kind::Button { control, .. } = &widget.kind else { return None };
        let (detail, em) = (widget.options.detail.as_ref(), theme.text_size);
        let detail = detail.map(|text| (self.measure)(text, widget.text_style(theme)).x.ceil());
        match control {
            Control::Press(_) => detail,
            Control::Stepper(_) => Some((detail? + 2.0 * em).max(DIAL_EMS * em)),
            Control::Slider { .. } => Some(DIAL_EMS * em),
        }
    }

    fn sizes(
        &self,
        children: &[Widget<C>],
        flow: Flow,
        room: f32,
        gap: f32,
        theme: &Theme,
    ) -> Vec<Vec2> {
        let Flow::Along(0) = flow else {
            let room = if let Flow::Grid(columns) = flow { cell(room, columns, gap) } else { room };
            return children.iter().map(|child| self.size(child, room, theme)).collect();
        };
        // In a row, those that grow divide what the others leave, the narrowest first.
        let mut left = room - gap * children.len().saturating_sub(1) as f32;
        let mut sizes: Vec<_> = children.iter().map(|it| self.size(it, left, theme)).collect();
        let mut order: Vec<_> = (0..children.len()).collect();
        let rank = |&index: &usize| (flexes(&children[index], 0), sizes[index].x as u32);
        order.sort_by_key(rank);
        let rigid = children.iter().filter(|child| !flexes(child, 0)).count();
        for (done, &index) in order.iter().enumerate() {
            let share = if done < rigid { left } else { left / (order.len() - done) as f32 };
            if sizes[index].x > share {
                sizes[index] = self.size(&children[index], share, theme);
            }
            left -= sizes[index].x;
        }
        sizes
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

/// A group's padding and gap.
fn spacing<C>(group: &Widget<C>, is_panel: bool, theme: &Theme) -> (f32, f32) {
    let padding = if is_panel { theme.padding } else { 0.0 };
    (group.options.padding.unwrap_or(padding), group.options.gap.unwrap_or(theme.gap))
}

/// Whether a widget gives and takes room along an axis. A list does, because it can scroll.
fn flexes<C>(widget: &Widget<C>, axis: usize) -> bool {
    let is_list = matches!(widget.kind, Kind::List(_));
    (widget.options.grows || is_list) && widget.options.size[axis].is_none()
}

/// The size of a group of widgets that have these sizes.
fn total(sizes: &[Vec2], flow: Flow, gap: f32) -> Vec2 {
    let mut total = sizes.iter().copied().fold(Vec2::ZERO, Vec2::max);
    match flow {
        Flow::Along(axis) => {
            let gaps = gap * sizes.len().saturating_sub(1) as f32;
            total[axis] = sizes.iter().map(|size| size[axis]).sum::<f32>() + gaps;
        }
        Flow::Grid(columns) => {
            let cells = vec2(columns as f32, sizes.len().div_ceil(columns) as f32);
            total = ((total + gap) * cells - gap).max(Vec2::ZERO);
        }
        Flow::Stacked => {}
    }
    total
}

/// The length of each of `count` cells that share some room.
fn cell(room: f32, count: usize, gap: f32) -> f32 {
    ((room + gap) / count as f32 - gap).max(0.0)
}
