use egui::Ui;
use glam::Vec2;
use greenroom_abstractions::{Phase, Result, describe};
use greenroom_state::{Snapshot, Value};

use super::{
    editor::Editor,
    machines::{Machine, find_machines},
    tree::Tree,
};
use crate::{
    Inspect, Journal,
    palette::Transcript,
    theme::{AMBER, FAINT, GREEN, RED, TEXT},
    widgets::{faint, heading, mono, row},
};

const MAX_MACHINES: usize = 50;
/// A node that has just opened has its height, and so can be scrolled to, only a pass later.
const REVEAL_PASSES: u8 = 3;
/// Each kind of section in a snapshot, by the start of its keys, and whether its trees start open.
const KINDS: [(&str, bool); 4] =
    [("models", true), ("scenes", false), ("systems", false), ("commands", false)];

#[derive(Default)]
pub(crate) struct StatePanel {
    snapshot: Snapshot,
    sections: Vec<Section>,
    editor: Editor,
    /// The path whose history has just been asked for.
    pub(super) plotted: Option<String>,
    /// Where the game has just been clicked, and the path of the entity that a click last found.
    clicked: Option<Vec2>,
    picked: Option<String>,
    /// For how many more passes the trees open to that entity.
    reveals: u8,
    is_paused: bool,
}

struct Section {
    key: String,
    checksum: Option<u32>,
    value: Value,
    machines: Vec<Machine>,
}

impl StatePanel {
    /// Looks for an entity at a point. Says whether the click is only for that, as it is in a pause,
    /// where it would reach the game long afterwards.
    pub(crate) fn click_game(&mut self, point: Vec2) -> bool {
        self.clicked = Some(point);
        self.is_paused
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.editor.is_open()
    }

    pub(crate) fn stop_editing(&mut self) {
        self.editor.close();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, game: &dyn Inspect, commands: &mut Transcript) {
        show_journal(ui, game.journal());
        self.show_picked(ui, game);
        if let Err(error) = self.read(game) {
            ui.label(mono(describe(error.as_ref()), RED));
            return;
        }
        self.show_machines(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (picked, reveals) = (self.picked.as_deref(), self.reveals > 0);
        let mut tree = Tree { editor: &mut self.editor, game, commands, picked, reveals };
        for (kind, is_open) in KINDS {
            let sections = self.sections.iter();
            let named = sections.filter_map(|it| Some((it.key.strip_prefix(kind)?.get(1..)?, it)));
            for (index, (name, section)) in named.enumerate() {
                if index == 0 {
                    heading(ui, kind);
                    ui.add_space(3.0);
                }
                let path = &format!("{kind}.{name}");
                ui.push_id(path, |ui| tree.show(ui, name, path, &section.value, is_open));
            }
        }
        for section in self.sections.iter().filter(|section| !section.key.contains('/')) {
            ui.add_space(8.0);
            tree.show(ui, &section.key, &section.key, &section.value, false);
        }
        self.plotted = self.plotted.take().or(self.editor.plotted.take());
    }

    /// Capturing is cheap and building a tree is not, so only a changed section gets a new one.
    fn read(&mut self, game: &dyn Inspect) -> Result {
        game.capture(&mut self.snapshot)?;
        let mut old = std::mem::take(&mut self.sections);
        for key in self.snapshot.keys() {
            let checksum = self.snapshot.checksum(key);
            if let Some(same) = old.iter().position(|it| it.key == key && it.checksum == checksum) {
                self.sections.push(old.swap_remove(same));
            } else if let Some(value) = self.snapshot.value(key)? {
                let (name, mut machines) = (key.split_once('/').map_or(key, |it| it.1), Vec::new());
                find_machines(&mut name.to_owned(), &value, &mut machines);
                self.sections.push(Section { key: key.into(), checksum, value, machines });
            }
        }
        Ok(())
    }

    fn show_picked(&mut self, ui: &mut Ui, game: &dyn Inspect) {
        self.is_paused = game.timeline().is_paused;
        self.reveals = self.reveals.saturating_sub(1);
        if let Some(point) = self.clicked.take() {
            // A click that finds nothing may be meant for the game, so the choice stays.
            if let Ok(Some(path)) = game.pick(point) {
                (self.picked, self.reveals) = (Some(path), REVEAL_PASSES);
            }
        }
        if self.reveals > 0 {
            ui.ctx().request_repaint();
        }
        let (text, color) =
            self.picked.as_ref().map_or(("click one in the game", FAINT), |it| (it, AMBER));
        row(ui, faint("Entity"), |ui| _ = ui.label(mono(text, color)));
    }

    fn show_machines(&self, ui: &mut Ui) {
        let machines = || self.sections.iter().flat_map(|section| &section.machines);
        let count = machines().count();
        if count > 0 {
            heading(ui, "State machines");
        }
        for Machine { path, state, seconds } in machines().take(MAX_MACHINES) {
            row(ui, mono(path, TEXT), |ui| {
                ui.label(mono(format!("{seconds:5.1} s"), FAINT));
                ui.label(state.as_ref().map_or(faint("not started"), |state| mono(state, GREEN)));
            });
        }
        if count > MAX_MACHINES {
            ui.label(faint(format!("and {} more, in the trees below", count - MAX_MACHINES)));
        }
    }
}

fn show_journal(ui: &mut Ui, Journal { phase, reload, .. }: &Journal) {
    let color = if *phase == Phase::Ready { GREEN } else { AMBER };
    row(ui, faint("Phase"), |ui| _ = ui.label(mono(phase.to_string(), color)));
    let when = reload.as_ref().map(|it| format!("build {} at tick {}", it.stamp, it.tick));
    row(ui, faint("Last reload"), |ui| _ = ui.label(mono(when.as_deref().unwrap_or("none"), TEXT)));
    for migration in reload.iter().flat_map(|reload| &reload.migrations) {
        ui.label(mono(format!("  migrated {migration}"), AMBER));
    }
}
