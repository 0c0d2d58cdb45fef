//! The picture of a track: a lane for each kind of mark.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Response, Sense, Stroke, Ui, pos2, vec2};

use crate::{
    MarkKind::{self, Edit, Event, Input, Load, Reload, Switch},
    Track,
    theme::{AMBER, BLUE, CHOSEN, EDGE, FAINT, GREEN, RAISED, RED, TEXT, WELL},
};

const KINDS: [MarkKind; 6] = [Input, Switch, Load, Edit, Reload, Event];
const LANE: f32 = 15.0;
/// The width of the lanes' names.
pub(super) const NAMES: f32 = 46.0;
/// Keeps the two ends easy to hit.
const MARGIN: f32 = 6.0;

/// A kind's name and colour.
pub(super) fn style(kind: MarkKind) -> (&'static str, Color32) {
    match kind {
        Input => ("input", FAINT),
        Switch => ("switch", GREEN),
        Load => ("load", BLUE),
        Edit => ("edit", AMBER),
        Reload => ("reload", Color32::from_rgb(205, 160, 255)),
        Event => ("event", RED),
    }
}

pub(super) struct Lanes {
    ground: Rect,
    shown: Range<u64>,
}

impl Lanes {
    pub(super) fn allocate(ui: &mut Ui, shown: Range<u64>) -> (Self, Response) {
        let (id, whole) = ui.allocate_space(vec2(ui.available_width(), LANE * KINDS.len() as f32));
        let ground = whole.with_min_x(whole.min.x + NAMES);
        (Self { ground, shown }, ui.interact(ground, id, Sense::click_and_drag()))
    }

    pub(super) fn position_at(&self, at: Pos2) -> u64 {
        let along = (at.x - self.ground.min.x - MARGIN) / self.length();
        self.shown.start + (along.clamp(0.0, 1.0) * self.ticks() as f32).round() as u64
    }

    pub(super) fn paint(&self, ui: &Ui, track: &Track, looped: Option<Range<u64>>) {
        let (painter, ground) = (ui.painter(), self.ground);
        let band = |from, to| Rect::from_x_y_ranges(self.x(from)..=self.x(to), ground.y_range());
        painter.rect_filled(ground, 4, WELL);
        painter.rect_filled(band(track.first, track.now), 0, RAISED);
        if let Some(Range { start, end }) = looped {
            painter.rect_filled(band(start, end), 0, CHOSEN);
        }
        let mut marks = Mesh::default();
        for (lane, kind) in KINDS.into_iter().enumerate() {
            let ((name, color), y) = (style(kind), ground.min.y + LANE * (lane as f32 + 0.5));
            let at = pos2(ground.min.x - NAMES, y);
            painter.text(at, Align2::LEFT_CENTER, name, FontId::proportional(11.5), FAINT);
            if lane > 0 {
                painter.hline(ground.x_range(), y - LANE / 2.0, Stroke::new(1.0, EDGE));
            }
            let positions = track.marks.iter().filter(|it| it.kind == kind).map(|it| it.position);
            let seen = positions.filter(|it| (self.shown.start..=self.shown.end).contains(it));
            let mut columns = Vec::from_iter(seen.map(|it| self.x(it).round()));
            columns.dedup();
            for x in columns {
                marks.add_colored_rect(Rect::from_center_size(pos2(x, y), vec2(2.0, 9.0)), color);
            }
        }
        painter.vline(self.x(track.now), ground.y_range().expand(2.0), Stroke::new(1.0, TEXT));
        painter.add(marks);
    }

    fn x(&self, position: u64) -> f32 {
        let along = position.clamp(self.shown.start, self.shown.end) - self.shown.start;
        self.ground.min.x + MARGIN + self.length() * along as f32 / self.ticks().max(1) as f32
    }

    fn ticks(&self) -> u64 {
        self.shown.end - self.shown.start
    }

    fn length(&self) -> f32 {
        (self.ground.width() - 2.0 * MARGIN).max(1.0)
    }
}
