use egui::{Align2, FontId, Mesh, Rect, Stroke, Ui, pos2, vec2};

use super::owners;
use crate::{
    Inspect, JobRow,
    theme::{AMBER, CHOSEN, EDGE, FAINT, GREEN, RED, TEXT, WELL},
    widgets::{faint, figures, heading, mono, row, spans, well},
};

/// The milliseconds of a frame at 60 a second.
const BUDGET: f32 = 1000.0 / 60.0;
const PLOTTED: usize = 180;
pub(super) const BAR_WIDTH: f32 = 56.0;

pub(super) fn show(ui: &mut Ui, game: &dyn Inspect) {
    let frames = game.frames();
    let millis = &frames.millis[frames.millis.len().saturating_sub(PLOTTED)..];
    let mut sorted = millis.to_vec();
    sorted.sort_by(f32::total_cmp);
    let at = |index: usize| sorted.get(index).copied().unwrap_or_default();
    figures(
        ui,
        [
            (format!("{:.1}", at(sorted.len() / 2)), "median ms"),
            (format!("{:.1}", at(sorted.len().saturating_sub(1))), "worst ms"),
            (format!("{:.0}", frames.per_second), "frames/s"),
            (frames.draw_calls.to_string(), "draw calls"),
            (frames.textures.to_string(), "textures"),
        ],
    );
    // One slow frame must not flatten all the others.
    let top = (at(sorted.len() * 95 / 100) * 1.25).max(1.0).log2().ceil().exp2();
    well(ui, |ui| plot(ui, millis, top));
    ui.label(faint(&frames.device).small());

    ui.spacing_mut().item_spacing.y = 1.0;
    owners::show_times(ui, &game.times());
    owners::show_sizes(ui, game);
    for pipeline in frames.jobs.chunk_by(|_, next| next.depth > 0) {
        heading(ui, &format!("{} pipeline", pipeline[0].name));
        let slowest = pipeline.iter().filter_map(|job| job.micros).fold(100.0, f64::max);
        pipeline[1..].iter().for_each(|job| show_job(ui, job, slowest));
    }
}

/// A bar for each frame, the newest at the right, up to `top` milliseconds.
fn plot(ui: &mut Ui, millis: &[f32], top: f32) {
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), 84.0));
    let place = whole.with_min_x(whole.min.x + 44.0);
    let y = |millis: f32| place.max.y - (millis / top).min(1.0) * place.height();
    for (level, align) in
        [(top, Align2::LEFT_TOP), (top / 2.0, Align2::LEFT_CENTER), (0.0, Align2::LEFT_BOTTOM)]
    {
        ui.painter().hline(place.x_range(), y(level), Stroke::new(1.0, EDGE));
        let at = pos2(whole.min.x, y(level));
        ui.painter().text(at, align, format!("{level} ms"), FontId::proportional(11.5), FAINT);
    }

    let (mut bars, width) = (Mesh::default(), place.width() / PLOTTED as f32);
    for (age, &millis) in millis.iter().rev().enumerate() {
        let right = place.max.x - age as f32 * width;
        let color = [GREEN, AMBER, RED][((millis / BUDGET) as usize).min(2)];
        let bar = Rect::from_min_max(
            pos2(right - width, y(millis).min(place.max.y - 1.0)),
            pos2(right, place.max.y),
        );
        bars.add_colored_rect(bar, color.lerp_to_gamma(WELL, 0.2));
    }
    ui.painter().add(bars);
}

/// A small bar, of which this share is filled.
pub(super) fn bar(ui: &mut Ui, share: f64) {
    let (_, bar) = ui.allocate_space(vec2(BAR_WIDTH, 8.0));
    ui.painter().rect_filled(bar, 2, WELL);
    let filled = bar.with_max_x(bar.min.x + bar.width() * share as f32);
    ui.painter().rect_filled(filled, 2, CHOSEN.lerp_to_gamma(GREEN, 0.6));
}

fn show_job(ui: &mut Ui, job: &JobRow, slowest: f64) {
    let indent = "  ".repeat(job.depth - 1);
    let color = if job.micros.is_some() { TEXT } else { FAINT };
    let name = spans([
        (&*indent, color),
        (&*job.name, color),
        ("  ", color),
        (&*job.note, FAINT.gamma_multiply(0.7)),
    ]);
    row(ui, name, |ui| {
        let Some(micros) = job.micros else { return };
        bar(ui, micros / slowest);
        ui.label(mono(format!("{:.3} ms", micros / 1000.0), TEXT));
    });
}
