//! The card with the tabs. Only the chosen panel looks at the game.

mod assets;
mod editor;
mod events;
mod frame;
mod game;
mod machines;
mod owners;
mod plot;
mod scenes;
mod state;
mod timeline;
mod tree;

use egui::{Button, Ui};

use crate::{
    Inspect,
    paint::Previews,
    palette::Transcript,
    theme::{AMBER, FAINT},
    widgets::{faint, mono, row, scrolling},
};

pub(crate) const BUILT_IN: [&str; 6] = ["Scenes", "Assets", "Events", "Frame", "State", "Timeline"];

#[derive(Default)]
pub(crate) struct Panels {
    chosen: Tab,
    /// Whether only the tabs are shown, to see more of the game.
    is_folded: bool,
    assets: assets::AssetsPanel,
    event_filter: String,
    state: state::StatePanel,
    timeline: timeline::TimelinePanel,
    plot: plot::Plot,
}

#[derive(Clone, Default, PartialEq)]
enum Tab {
    #[default]
    Scenes,
    Assets,
    Events,
    Frame,
    State,
    Timeline,
    Game(String),
}

fn built_in() -> impl Iterator<Item = (String, Tab)> {
    let tabs = [Tab::Scenes, Tab::Assets, Tab::Events, Tab::Frame, Tab::State, Tab::Timeline];
    BUILT_IN.map(String::from).into_iter().zip(tabs)
}

impl Panels {
    pub(crate) fn select(&mut self, title: &str) {
        let known = built_in().find(|(other, _)| other == title);
        self.chosen = known.map_or_else(|| Tab::Game(title.into()), |(_, tab)| tab);
        self.is_folded = false;
    }

    pub(crate) fn shows_times(&self) -> bool {
        self.chosen == Tab::Frame && !self.is_folded
    }

    /// The State panel, if it is the one that shows.
    pub(crate) fn shown_state(&mut self) -> Option<&mut state::StatePanel> {
        (self.chosen == Tab::State && !self.is_folded).then_some(&mut self.state)
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        game: &mut dyn Inspect,
        commands: &mut Transcript,
        previews: &mut Previews,
    ) {
        let tools = game.tools();
        self.show_tabs(ui, &tools.panels);
        if self.is_folded {
            return;
        }
        show_transport(ui, game, commands);
        ui.separator();
        if self.chosen == Tab::State {
            self.state.plotted.take().into_iter().for_each(|path| self.plot.open(path, game));
            self.plot.show(ui, game, commands);
        }
        match &self.chosen {
            Tab::Scenes => scrolled(ui, "scenes", |ui| scenes::show(ui, game, &tools, commands)),
            Tab::Assets => self.assets.show(ui, &game.assets(), commands, previews),
            Tab::Events => events::show(ui, &mut self.event_filter, &game.events()),
            Tab::Frame => scrolled(ui, "frame", |ui| frame::show(ui, game)),
            Tab::State => scrolled(ui, "state", |ui| self.state.show(ui, game, commands)),
            Tab::Timeline => {
                scrolled(ui, "timeline", |ui| self.timeline.show(ui, &game.track(), commands));
            }
            Tab::Game(title) => scrolled(ui, title, |ui| match tools.panels.contains(title) {
                true => game::show(ui, game.panel(title), commands),
                false => _ = ui.label(faint(format!("No scene or component offers {title} now."))),
            }),
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui, own: &[String]) {
        let own = own.iter().map(|title| (title.clone(), Tab::Game(title.clone())));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (title, tab) in built_in().chain(own) {
                let is_shown = tab == self.chosen && !self.is_folded;
                if ui.add(Button::selectable(is_shown, title)).clicked() {
                    (self.chosen, self.is_folded) = (tab, is_shown);
                }
            }
        });
    }
}

fn scrolled(ui: &mut Ui, id: &str, fill: impl FnOnce(&mut Ui)) {
    scrolling(id).show(ui, fill);
}

fn show_transport(ui: &mut Ui, game: &dyn Inspect, commands: &mut Transcript) {
    let tick = game.status().tick;
    let (text, label, command) = match game.timeline().is_paused {
        true => (mono(format!("paused at tick {tick}"), AMBER), "Resume", "resume"),
        false => (mono(format!("tick {tick}"), FAINT), "Pause", "pause"),
    };
    row(ui, text, |ui| {
        for (label, command) in [("Step", "step(1)"), (label, command)] {
            if ui.small_button(label).clicked() {
                commands.run_quietly(command);
            }
        }
    });
}
