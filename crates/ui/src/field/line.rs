use glam::vec2;
use greenroom_canvas::Carets;
use greenroom_media::Rect;

use crate::{Theme, placed::inset};

/// Between the side of a field's box and its text, in ems.
const INDENT: f32 = 0.375;

/// Where a field's text lies in its box.
pub(crate) struct Line {
    /// What shows of the text.
    pub(crate) view: Rect,
    pub(crate) carets: Carets,
    /// Where the text's own `x` is 0 while it has not been shifted.
    origin: f32,
    is_right_to_left: bool,
}

impl Line {
    /// Text begins at the side that it is read from, and no text at the side that the menu is.
    pub(crate) fn new(dial: Rect, carets: Carets, theme: &Theme, is_mirrored: bool) -> Self {
        let view = inset(dial, vec2((INDENT * theme.text_size).round(), 0.0));
        let is_right_to_left =
            if carets.stops().len() > 1 { carets.is_right_to_left() } else { is_mirrored };
        let extent = carets.extent();
        let origin =
            if is_right_to_left { view.max.x - extent.end } else { view.min.x - extent.start };
        Self { view, carets, origin, is_right_to_left }
    }

    /// The shift that is nearest to this one, shows the caret, and wastes no room.
    pub(crate) fn shift_for(&self, caret: usize, shift: f32) -> f32 {
        let (x, extent) = (self.origin + self.carets.x_of(caret), self.carets.extent());
        let hidden = (extent.end - extent.start - self.view.size().x).max(0.0);
        let shift = shift.max(self.view.min.x - x).min(self.view.max.x - x);
        if self.is_right_to_left { shift.min(hidden).max(0.0) } else { shift.max(-hidden).min(0.0) }
    }

    /// Where the text's own `x` is 0. A pixel font must start on a whole pixel.
    pub(crate) fn left(&self, shift: f32) -> f32 {
        (self.origin + shift).round()
    }
}
