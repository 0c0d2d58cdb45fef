//! A panel that the game has published as plain data.

use egui::{ProgressBar, Ui};
use greenroom_abstractions::{Panel, PanelRow, Result, describe};

use crate::{
    palette::Transcript,
    theme::{CHOSEN, GREEN, RED, TEXT},
    widgets::{faint, heading, mono, row, shortened},
};

const MAX_ROWS: usize = 500;

pub(super) fn show(ui: &mut Ui, panel: Result<Panel>, commands: &mut Transcript) {
    match panel {
        Ok(panel) => show_rows(ui, &panel.rows, commands),
        Err(error) => _ = ui.label(mono(describe(error.as_ref()), RED)),
    }
}

fn show_rows(ui: &mut Ui, rows: &[PanelRow], commands: &mut Transcript) {
    let is_button = |row: &PanelRow| matches!(row, PanelRow::Button { .. });
    for group in rows[..rows.len().min(MAX_ROWS)].chunk_by(|a, b| is_button(a) && is_button(b)) {
        if is_button(&group[0]) {
            ui.horizontal_wrapped(|ui| group.iter().for_each(|it| show_row(ui, it, commands)));
        } else {
            show_row(ui, &group[0], commands);
        }
    }
    if rows.len() > MAX_ROWS {
        ui.label(faint(format!("and {} more rows", rows.len() - MAX_ROWS)));
    }
}

fn show_row(ui: &mut Ui, panel_row: &PanelRow, commands: &mut Transcript) {
    match panel_row {
        PanelRow::Heading(text) => heading(ui, &shortened(text)),
        PanelRow::Text(text) => _ = ui.label(shortened(text)),
        PanelRow::Value { label, value } => row(ui, faint(label), |ui| {
            ui.add(egui::Label::new(mono(value, TEXT)).truncate());
        }),
        PanelRow::Meter { label, value, most } => {
            row(ui, faint(label), |ui| _ = ui.label(mono(format!("{value} / {most}"), TEXT)));
            let fraction = Some(value / most).filter(|it| it.is_finite()).unwrap_or_default();
            let bar = ProgressBar::new(fraction).desired_height(6.0).corner_radius(3);
            ui.add(bar.fill(CHOSEN.lerp_to_gamma(GREEN, 0.6)));
        }
        PanelRow::Button { label, command } => {
            let button = ui.button(shortened(label)).on_hover_text(mono(command, TEXT));
            if button.clicked() {
                commands.run(command);
            }
        }
        _ => {}
    }
}
