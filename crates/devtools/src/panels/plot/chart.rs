use egui::{Align2, FontId, Mesh, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};
use serde_json::Value;

use crate::{
    HistoryPoint, ValueHistory,
    theme::{AMBER, BLUE, EDGE, FAINT, GREEN, TEXT},
};

/// With more points than this, they get no dots.
const MAX_DOTS: usize = 60;

/// The point that is nearest to the pointer.
#[derive(Clone, Copy)]
pub(super) struct Pointed {
    pub(super) index: usize,
    pub(super) is_clicked: bool,
}

/// A flag is 0 or 1.
pub(super) fn number(point: &HistoryPoint) -> Option<f64> {
    match point.value.as_ref()? {
        Value::Bool(flag) => Some(u8::from(*flag).into()),
        other => other.as_f64(),
    }
}

/// Draws the numbers as steps, and a line where the game is `now`.
pub(super) fn show(ui: &mut Ui, history: &ValueHistory, now: Option<u64>) -> Option<Pointed> {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::click());
    let (place, points) = (whole.with_min_x(whole.min.x + 52.0).shrink(3.0), &history.points);
    let numbers = || points.iter().filter_map(number);
    let (low, high) = (numbers().reduce(f64::min)?, numbers().reduce(f64::max)?);
    let x = |played: u64| place.min.x + place.width() * played as f32 / history.ticks.max(1) as f32;
    // Halved, no two numbers are infinitely far apart.
    let share = |value: f64| (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0);
    let y =
        |value| place.max.y - place.height() * if low < high { share(value) as f32 } else { 0.5 };

    let painter = ui.painter();
    for level in [high, low].into_iter().take(1 + usize::from(low < high)) {
        painter.hline(place.x_range(), y(level), Stroke::new(1.0, EDGE));
        let at = pos2(whole.min.x, y(level));
        painter.text(at, Align2::LEFT_CENTER, short(level), FontId::proportional(11.5), FAINT);
    }

    let mut steps = Mesh::default();
    for (index, point) in points.iter().enumerate() {
        let next = points.get(index + 1);
        let across = Rangef::new(x(point.played), x(next.map_or(history.ticks, |it| it.played)));
        let is_gap = next.is_some_and(|next| next.follows_gap);
        if is_gap {
            let unknown = Rect::from_x_y_ranges(across, place.y_range());
            steps.add_colored_rect(unknown, AMBER.gamma_multiply(0.12));
        }
        let Some(level) = number(point).map(y) else { continue };
        if !is_gap {
            let rise = next.and_then(number).map_or(level, y);
            let corner = pos2(across.max, level);
            for end in [pos2(across.min, level), pos2(across.max, rise)] {
                steps.add_colored_rect(Rect::from_two_pos(corner, end).expand(0.6), BLUE);
            }
        }
        if points.len() <= MAX_DOTS || point.follows_gap {
            let dot = Rect::from_center_size(pos2(across.min, level), vec2(4.0, 4.0));
            steps.add_colored_rect(dot, if point.follows_gap { AMBER } else { BLUE });
        }
    }
    painter.add(steps);
    if let Some(now) = now.filter(|&now| now <= history.ticks) {
        painter.vline(x(now), whole.y_range(), Stroke::new(1.0, GREEN));
    }

    let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
    let at = |point: &HistoryPoint| pos2(x(point.played), number(point).map_or(place.max.y, y));
    // The height only parts the points of one tick.
    let distance = |point: &HistoryPoint| ((at(point) - pointer) * vec2(1.0, 0.05)).length();
    let (index, point) =
        points.iter().enumerate().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
    painter.circle_stroke(at(point), 4.5, Stroke::new(1.5, TEXT));
    Some(Pointed { index, is_clicked: response.clicked() })
}

/// A number that fits beside the chart.
fn short(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        0.001..1e6 => {
            let text = format!("{number:.*}", if number.abs() < 100.0 { 3 } else { 1 });
            text.trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => format!("{number:.1e}"),
    }
}
