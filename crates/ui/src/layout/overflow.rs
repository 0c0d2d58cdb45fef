//! Groups that are too tall for their room, and the list of a drop-down.

use glam::{Vec2, vec2};
use greenroom_media::{Color, Rect};

use super::{
    Layout,
    size::{flexes, spacing, total},
};
use crate::{
    Theme, Widget,
    placed::{Id, Part, Within, inset, mirror},
    rows::Rows,
    scroll::bar_width,
    widget::{Flow, Kind, Role},
};

/// A drop-down shows at most this many rows.
const POPUP_ROWS: usize = 8;

/// A drop-down that is open. Its list is placed last, to be in front.
pub(super) struct Popup<'a, C> {
    pub(super) button: Rect,
    pub(super) rows: Rows<'a, C>,
    pub(super) theme: &'a Theme,
    pub(super) is_mirrored: bool,
}

impl<'a, C> Layout<'a, '_, C> {
    /// Whether these widgets need more height than there is, even if those that can give way do.
    fn overflows(
        &self,
        children: &[Widget<C>],
        flow: Flow,
        (room, gap): (Vec2, f32),
        theme: &Theme,
    ) -> bool {
        let mut sizes = self.sizes(children, flow, room.x, gap, theme);
        for (size, child) in sizes.iter_mut().zip(children) {
            if matches!(flow, Flow::Along(1)) && flexes(child, 1) {
                size.y = size.y.min(theme.row_height);
            }
        }
        total(&sizes, flow, gap).y > room.y + 0.5
    }

    /// Whether a widget is a group that has to scroll at this size.
    pub(super) fn scrolls_in(&self, widget: &Widget<C>, size: Vec2, theme: &Theme) -> bool {
        let Kind::Group { flow: flow @ (Flow::Along(1) | Flow::Grid(_)), role, children } =
            &widget.kind
        else {
            return false;
        };
        let theme = widget.options.theme.unwrap_or(theme);
        let (padding, gap) = spacing(widget, theme);
        // A menu that only reaches into its padding, or a bare one into the margin, still shows whole.
        let slack = match role {
            _ if self.is_row => return false,
            Role::Scroll => 0.0,
            _ if !widget.options.is_squeezed => return false,
            Role::Plain => padding + theme.margin,
            Role::Panel | Role::Dialog => padding,
        };
        let room = (size - 2.0 * padding).max(Vec2::ZERO) + Vec2::Y * slack;
        self.overflows(children, *flow, (room, gap), theme)
    }

    /// Places a group's widgets in a view that scrolls. Its bar goes in the padding if it fits there.
    pub(super) fn place_scrolling(
        &mut self,
        (id, children): (Id, Vec<Widget<'a, C>>),
        flow: Flow,
        (room, gap, padding): (Rect, f32, f32),
        theme: &'a Theme,
    ) {
        let (outer, bar) = (self.within, bar_width(theme));
        let view = Rect { max: room.max + Vec2::X * padding.min(bar), ..room };
        let width = (view.size().x - bar).max(0.0);
        let height = total(&self.sizes(&children, flow, width, gap, theme), flow, gap).y;
        let offset = self.ui.scroll(id).offset.min(f64::from(height - room.size().y)).max(0.0);
        let contents = Rect::new(room.min - Vec2::Y * offset.round() as f32, vec2(width, height));
        let [view, contents] = [view, contents].map(|it| mirror(it, room, outer.is_mirrored));

        let index = self.placed.len();
        self.add(view, theme, Part::Panel { id, height, is_stop: false });
        let clip = outer.clip.map_or(view, |clip| clip.intersection(view));
        self.within = Within { panel: Some(index), clip: Some(clip), ..outer };
        self.place_children(children, flow, (contents, gap), theme);
        self.within = outer;
        let is_stop = self.placed[index..].iter().all(|it| it.stop().is_none());
        self.placed[index].part = Part::Panel { id, height, is_stop };
    }

    /// Puts a veil over all that has been placed.
    pub(super) fn cover(&mut self, color: Color, theme: &'a Theme) {
        self.placed.iter_mut().for_each(|it| it.is_covered = true);
        self.within = Within { is_mirrored: self.within.is_mirrored, ..Within::default() };
        self.add(self.surface.bounds, theme, Part::Veil(color));
    }

    /// Below its button, or else above it, or else over it.
    pub(super) fn place_popup(&mut self, Popup { button, rows, theme, is_mirrored }: Popup<'a, C>) {
        let room = inset(self.surface.bounds, Vec2::splat(theme.margin));
        let row_height = self.row_height(&rows, theme);
        let wanted = rows.count.min(POPUP_ROWS) as f32 * row_height + 2.0 * theme.list_padding;
        let height = wanted.ceil().min(room.size().y);
        let top =
            if button.max.y + height <= room.max.y { button.max.y } else { button.min.y - height };
        let top = top.min(room.max.y - height).max(room.min.y).round();
        let area = Rect::new(button.min.with_y(top), button.size().with_y(height));

        self.within.is_mirrored = is_mirrored;
        self.cover(Color::TRANSPARENT, theme);
        self.add(area, theme, Part::Background(theme.list));
        self.add(area, theme, Part::List { id: Id::Popup, rows, row_height });
    }
}
