use std::ops::Range;

use glam::{Vec2, vec2};
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::{
    Theme,
    placed::{Id, mirror},
};

/// The room for a scroll bar, and the part of that which its thumb fills, in ems.
const BAR: f32 = 0.75;
const THUMB: f32 = 0.375;
const SHORTEST_THUMB: f32 = 1.75;
/// A flung list slows by this factor of e each second, and stops below this many ems a second.
const FRICTION: f32 = 4.0;
const SLOWEST: f32 = 1.0;

/// What lasts of a list or a scrolling panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scroll {
    /// From the top of the first row. An `f32` would lose whole pixels within a million rows.
    pub(crate) offset: f64,
    /// In pixels a second, after a fling.
    pub(crate) speed: f32,
    pub(crate) selected: usize,
    /// Whether the selected row has yet to be brought into view.
    pub(crate) reveal: bool,
    /// In a panel, the focus when it was last brought into view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) revealed: Option<Id>,
}

impl Scroll {
    /// The nearest state that suits the list as it is now.
    pub(crate) fn settled(mut self, list: &Viewport) -> Self {
        self.selected = self.selected.min(list.count.saturating_sub(1));
        if std::mem::take(&mut self.reveal) {
            let top = self.selected as f64 * list.row_height;
            self.offset = self.offset.max(top + list.row_height - list.height()).min(top);
            self.speed = 0.0;
        }
        let offset = self.offset.max(0.0).min(list.range());
        if offset != self.offset || !self.speed.is_finite() {
            (self.offset, self.speed) = (offset, 0.0);
        }
        self
    }

    pub(crate) fn coast(&mut self, dt: f32, list: &Viewport) {
        self.offset += f64::from(self.speed * dt);
        self.speed /= 1.0 + FRICTION * dt;
        if self.speed.abs() < SLOWEST * list.em {
            self.speed = 0.0;
        }
    }
}

/// The geometry of a list, or of a scrolling panel, which is one tall row.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    /// Where its rows and its scroll bar show.
    pub(crate) area: Rect,
    pub(crate) count: usize,
    pub(crate) row_height: f64,
    /// How far a key scrolls it.
    pub(crate) line: f64,
    pub(crate) selects: bool,
    /// The size of its text.
    pub(crate) em: f32,
    pub(crate) is_mirrored: bool,
}

/// The room that a layout leaves for a scroll bar, in whole units.
pub(crate) fn bar_width(theme: &Theme) -> f32 {
    (BAR * theme.text_size).ceil()
}

impl Viewport {
    /// The furthest that it scrolls.
    pub(crate) fn range(&self) -> f64 {
        (self.count as f64 * self.row_height - self.height()).max(0.0)
    }

    pub(crate) fn rows_in_view(&self, offset: f64) -> Range<usize> {
        let first = (offset / self.row_height) as usize;
        let most = (self.height() / self.row_height).ceil() as usize + 1;
        let end = ((offset + self.height()) / self.row_height).ceil() as usize;
        first..end.min(first.saturating_add(most)).min(self.count)
    }

    pub(crate) fn row_area(&self, row: usize, offset: f64) -> Rect {
        let top = (row as f64 * self.row_height - offset) as f32;
        let width = self.area.size().x - if self.range() > 0.0 { BAR * self.em } else { 0.0 };
        self.flip(Rect::new(self.area.min + vec2(0.0, top), vec2(width, self.row_height as f32)))
    }

    pub(crate) fn row_at(&self, point: Vec2, offset: f64) -> Option<usize> {
        let row = ((f64::from(point.y - self.area.min.y) + offset) / self.row_height) as usize;
        let is_on_it = self.area.contains(point) && !self.is_on_bar(point);
        (is_on_it && self.selects && row < self.count).then_some(row)
    }

    pub(crate) fn is_on_bar(&self, point: Vec2) -> bool {
        let x = self.flip(Rect::new(point, Vec2::ZERO)).min.x;
        self.range() > 0.0 && x >= self.area.max.x - BAR * self.em
    }

    /// The scroll bar's thumb, if the list is long enough to have one.
    pub(crate) fn thumb(&self, offset: f64) -> Option<Rect> {
        let top = (offset / self.range()) as f32 * self.thumb_travel();
        let width = THUMB * self.em;
        let corner = vec2(self.area.max.x - width - self.em / 16.0, self.area.min.y + top);
        (self.range() > 0.0).then(|| self.flip(Rect::new(corner, vec2(width, self.thumb_length()))))
    }

    /// The offset at which the top of the thumb is at `y`.
    pub(crate) fn offset_for_thumb(&self, y: f32) -> f64 {
        f64::from((y - self.area.min.y) / self.thumb_travel().max(1.0)) * self.range()
    }

    fn flip(&self, part: Rect) -> Rect {
        mirror(part, self.area, self.is_mirrored)
    }

    fn thumb_length(&self) -> f32 {
        let (track, shown) = (self.area.size().y, self.height() / (self.height() + self.range()));
        (track * shown as f32).max(SHORTEST_THUMB * self.em).min(track)
    }

    fn thumb_travel(&self) -> f32 {
        self.area.size().y - self.thumb_length()
    }

    fn height(&self) -> f64 {
        self.area.size().y.into()
    }
}
