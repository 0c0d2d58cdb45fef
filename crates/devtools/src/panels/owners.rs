//! The Frame panel's tables of what each scene, system and model costs.

use egui::Ui;
use greenroom_abstractions::describe;
use greenroom_state::Snapshot;

use super::{
    assets::size,
    frame::{BAR_WIDTH, bar},
};
use crate::{
    Inspect, Millis, TimeRow, snapshot_parts,
    theme::{FAINT, RED, TEXT},
    widgets::{heading, mono, row},
};

pub(super) fn show_times(ui: &mut Ui, times: &[TimeRow]) {
    let total = |it: &TimeRow| [it.update, it.draw].iter().flatten().map(|it| it.mean).sum::<f64>();
    let slowest = times.iter().map(total).fold(0.1, f64::max);
    heading(ui, "Scenes and systems");
    row(ui, mono("mean ms", FAINT), |ui| {
        ui.add_space(BAR_WIDTH + ui.spacing().item_spacing.x);
        ui.label(mono(format!("{:>8}{:>8}", "update", "draw"), FAINT));
    });
    let text = |millis: Option<Millis>| millis.map_or("-".into(), |it| format!("{:.3}", it.mean));
    for owner in times {
        row(ui, mono(&owner.name, TEXT), |ui| {
            bar(ui, total(owner) / slowest);
            ui.label(mono(format!("{:>8}{:>8}", text(owner.update), text(owner.draw)), TEXT));
        });
    }
}

pub(super) fn show_sizes(ui: &mut Ui, game: &dyn Inspect) {
    let mut snapshot = Snapshot::default();
    if let Err(error) = game.capture(&mut snapshot) {
        ui.label(mono(describe(error.as_ref()), RED));
        return;
    }
    let whole = snapshot.as_bytes().len();
    heading(ui, &format!("Snapshot of {}", size(whole)));
    for (path, bytes) in snapshot_parts(&snapshot) {
        row(ui, mono(path, TEXT), |ui| {
            bar(ui, bytes as f64 / whole as f64);
            ui.label(mono(size(bytes), TEXT));
        });
    }
}
