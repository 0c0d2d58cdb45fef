use egui::{Slider, Ui};
use greenroom_abstractions::{Phase, Result, describe};
use greenroom_state::{Snapshot, Value};

use super::tree::{self, Machine};
use crate::{
    Inspect, Journal,
    palette::Transcript,
    theme::{AMBER, FAINT, GREEN, RED, TEXT},
    widgets::{faint, heading, mono, row},
};

const MAX_MACHINES: usize = 50;
/// Each kind of section in a snapshot, by the start of its keys, and whether its trees start open.
const KINDS: [(&str, bool); 4] =
    [("models", true), ("scenes", false), ("systems", false), ("commands", false)];

#[derive(Default)]
pub(super) struct StatePanel {
    snapshot: Snapshot,
    sections: Vec<Section>,
    /// The tick to which the slider was last moved.
    wanted: Option<u64>,
}

struct Section {
    key: String,
    checksum: Option<u32>,
    value: Value,
    machines: Vec<Machine>,
}

impl StatePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, game: &dyn Inspect, commands: &mut Transcript) {
        show_journal(ui, game.journal());
        self.show_rewind(ui, game, commands);
        if let Err(error) = self.read(game) {
            ui.label(mono(describe(error.as_ref()), RED));
            return;
        }
        self.show_machines(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (kind, is_open) in KINDS {
            let sections = self.sections.iter();
            let named = sections.filter_map(|it| Some((it.key.strip_prefix(kind)?.get(1..)?, it)));
            for (index, (name, section)) in named.enumerate() {
                if index == 0 {
                    heading(ui, kind);
                    ui.add_space(3.0);
                }
                ui.push_id(&section.key, |ui| tree::show(ui, name, &section.value, is_open));
            }
        }
        for section in self.sections.iter().filter(|section| !section.key.contains('/')) {
            ui.add_space(8.0);
            tree::show(ui, &section.key, &section.value, false);
        }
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
                tree::find_machines(&mut name.to_owned(), &value, &mut machines);
                self.sections.push(Section { key: key.into(), checksum, value, machines });
            }
        }
        Ok(())
    }

    fn show_rewind(&mut self, ui: &mut Ui, game: &dyn Inspect, commands: &mut Transcript) {
        let (now, timeline) = (game.status().tick, game.timeline());
        let (first, last) = (now.saturating_sub(timeline.behind), now + timeline.ahead);
        heading(ui, "Rewind");
        ui.spacing_mut().slider_width = ui.available_width();
        let mut tick = self.wanted.unwrap_or(now);
        let slider = Slider::new(&mut tick, first..=last).show_value(false).smart_aim(false);
        let response = ui.add_enabled(first < last, slider.trailing_fill(true));
        if response.changed() && self.wanted != Some(tick) {
            // Forwards, the input that was rewound is played again.
            commands.run_quietly(format!("step({})", tick.saturating_sub(now)));
            if tick < now {
                commands.run_quietly(format!("rewind({})", now - tick));
            }
        }
        self.wanted = response.is_pointer_button_down_on().then_some(tick);
        row(ui, mono(format!("tick {first}"), FAINT), |ui| {
            _ = ui.label(mono(format!("tick {last}"), FAINT))
        });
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
