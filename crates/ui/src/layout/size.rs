//! The sizes that widgets want.

use glam::{Vec2, vec2};

use super::Layout;
use crate::{
    Theme, Widget,
    control::{Control, DIAL_EMS, label_padding},
    scroll::bar_width,
    widget::{Flow, Kind, Role},
};

/// A list that is given no size is this many ems wide, and shows at most this many rows.
const LIST_EMS: f32 = 15.0;
const LIST_ROWS: usize = 6;
/// A field's box is this many ems wide, but leaves its label some of a narrow row.
const FIELD_EMS: f32 = 12.0;
pub(super) const FIELD_SHARE: f32 = 0.55;
/// A progress bar that is given no size, in ems.
const PROGRESS_EMS: Vec2 = vec2(9.0, 1.0);

impl<C> Layout<'_, '_, C> {
    /// The size that a widget wants, when it can be this wide.
    pub(super) fn size(&self, widget: &Widget<C>, room: f32, theme: &Theme) -> Vec2 {
        let theme = widget.options.theme.unwrap_or(theme);
        let [width, height] = widget.options.size;
        let is_target = matches!(widget.kind, Kind::Button { .. });
        let least = if is_target { self.surface.min_target } else { 0.0 };
        let room = width.map_or(room, |width| width.max(least).min(room)).max(0.0).floor();
        let text = |text: &str, room: f32| {
            let wrap = if self.is_row { f32::INFINITY } else { room };
            (self.measure)(text, widget.text_style(theme).wrap(wrap)).ceil()
        };
        let natural = match &widget.kind {
            Kind::Text { text: words, .. } => text(words, room),
            Kind::Progress(_) => PROGRESS_EMS * theme.text_size,
            // A picture that is too wide keeps its shape.
            Kind::Drawn { size, .. } => *size * (room / size.x).min(1.0),
            Kind::Button { control: Control::Tabs { labels, .. }, .. } => {
                let sizes = labels.iter().map(|label| text(label, f32::INFINITY));
                let tab = sizes.fold(Vec2::ZERO, Vec2::max) + 2.0 * theme.button_padding;
                tab.with_x(tab.x.max(least) * labels.len() as f32)
            }
            Kind::Button { label, control: Control::Field(_) } => {
                let around = 2.0 * theme.button_padding + Vec2::X * theme.text_size;
                let dial = self.dial_width(widget, theme).unwrap_or(0.0);
                let label = text(label, room - around.x - dial.min(room * FIELD_SHARE).floor());
                label.with_y(label.y.max(text("x", room).y)) + around + Vec2::X * dial
            }
            Kind::Button { label, .. } => {
                let around = match self.dial_width(widget, theme) {
                    Some(dial) => 2.0 * theme.button_padding.x + theme.text_size + dial,
                    None => 2.0 * label_padding(room, text(label, f32::INFINITY).x, theme),
                };
                text(label, room - around) + vec2(around, 2.0 * theme.button_padding.y)
            }
            Kind::List(rows) => {
                let shown = rows.count.clamp(1, LIST_ROWS) as f32;
                let height = shown * self.row_height(rows, theme) + 2.0 * theme.list_padding;
                vec2(LIST_EMS * theme.text_size, height)
            }
            Kind::Group { flow, role, children } => {
                let (padding, gap) = spacing(widget, theme);
                let bar = if *role == Role::Scroll { bar_width(theme) } else { 0.0 };
                let sizes = self.sizes(children, *flow, room - 2.0 * padding, gap, theme);
                total(&sizes, *flow, gap) + 2.0 * padding + Vec2::X * bar
            }
        };
        let size =
            vec2(width.unwrap_or(natural.x), height.unwrap_or(natural.y)).max(Vec2::splat(least));
        size.with_x(size.x.min(room)).ceil()
    }

    /// The room that a button needs for its detail or its value.
    pub(super) fn dial_width(&self, widget: &Widget<C>, theme: &Theme) -> Option<f32> {
        let Kind::Button { control, .. } = &widget.kind else { return None };
        let (detail, em) = (widget.options.detail.as_ref(), theme.text_size);
        let detail = detail.map(|text| (self.measure)(text, widget.text_style(theme)).x.ceil());
        match control {
            Control::Press(_) => detail,
            Control::Stepper(_) => Some((detail? + 2.0 * em).max(DIAL_EMS * em)),
            Control::Slider { .. } => Some(DIAL_EMS * em),
            Control::Field(_) => Some(FIELD_EMS * em),
            Control::Check { .. } => Some(em),
            Control::DropDown { .. } => Some(detail? + (1.25 * em).ceil()),
            Control::Tabs { .. } => None,
        }
    }

    pub(super) fn sizes(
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
        let rank = |index: usize| (flexes(&children[index], 0), sizes[index].x as u32, index);
        let mut order: Vec<_> = (0..children.len()).map(rank).collect();
        order.sort_unstable();
        let rigid = children.iter().filter(|child| !flexes(child, 0)).count();
        for (done, &(.., index)) in order.iter().enumerate() {
            let share = if done < rigid { left } else { left / (order.len() - done) as f32 };
            if sizes[index].x > share {
                sizes[index] = self.size(&children[index], share, theme);
            }
            left -= sizes[index].x;
        }
        sizes
    }
}

/// A group's padding and gap.
pub(super) fn spacing<C>(group: &Widget<C>, theme: &Theme) -> (f32, f32) {
    let is_framed = matches!(group.kind, Kind::Group { role, .. } if role.is_framed());
    let padding = if is_framed { theme.padding } else { 0.0 };
    (group.options.padding.unwrap_or(padding), group.options.gap.unwrap_or(theme.gap))
}

/// Whether a widget gives and takes room along an axis. What can scroll does.
pub(super) fn flexes<C>(widget: &Widget<C>, axis: usize) -> bool {
    let scrolls = matches!(widget.kind, Kind::List(_) | Kind::Group { role: Role::Scroll, .. });
    (widget.options.grows || scrolls) && widget.options.size[axis].is_none()
}

/// The size of a group of widgets that have these sizes.
pub(super) fn total(sizes: &[Vec2], flow: Flow, gap: f32) -> Vec2 {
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
pub(super) fn cell(room: f32, count: usize, gap: f32) -> f32 {
    ((room + gap) / count as f32 - gap).max(0.0)
}
