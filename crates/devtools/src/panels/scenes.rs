use egui::{ProgressBar, Ui};
use greenroom_abstractions::{SceneState, SceneStatus, Tools};

use crate::{
    Inspect, Transition, banner,
    palette::Transcript,
    theme::{AMBER, CHOSEN, FAINT, GREEN, RED, TEXT},
    widgets::{faint, heading, mono, row, well},
};

pub(super) fn show(ui: &mut Ui, game: &dyn Inspect, tools: &Tools, commands: &mut Transcript) {
    heading(ui, "Stack, from the top");
    show_stack(ui, &game.scenes());

    heading(ui, "Transition");
    let journal = game.journal();
    match journal.transition.filter(|_| game.status().is_switching) {
        Some(transition) => _ = ui.label(mono(route(transition), AMBER)),
        None => _ = ui.label(faint("None is running.")),
    }
    if let Some((_, progress)) = tools.loading {
        let text = format!("{} of {} assets", progress.loaded, progress.total);
        ui.add(ProgressBar::new(progress.fraction()).fill(CHOSEN).corner_radius(4).text(text));
    }

    heading(ui, "Last rollback");
    match &journal.rollback {
        Some(rollback) => {
            let when = mono(format!("tick {}", rollback.tick), FAINT);
            row(ui, mono(route(rollback.transition), RED), |ui| _ = ui.label(when));
            well(ui, |ui| banner::report(ui, rollback.report.as_ref().unwrap_or(&rollback.cause)));
        }
        None => _ = ui.label(faint("No switch has failed.")),
    }

    if !tools.scenes.is_empty() {
        heading(ui, "Go to");
        ui.horizontal_wrapped(|ui| {
            for scene in &tools.scenes {
                if ui.button(scene.as_str()).clicked() {
                    commands.run(format!("scene.goto({scene})"));
                }
            }
        });
    }
}

fn show_stack(ui: &mut Ui, scenes: &[SceneStatus]) {
    if scenes.is_empty() {
        ui.label(faint("There is no scene yet."));
    }
    let top = scenes.iter().rposition(|scene| scene.state == SceneState::Ready);
    for (index, SceneStatus { owner, state }) in scenes.iter().enumerate().rev() {
        let is_covered = top.is_some_and(|top| index < top);
        row(ui, mono(owner.to_string(), if is_covered { FAINT } else { TEXT }), |ui| {
            ui.label(mono(
                state.to_string(),
                if *state == SceneState::Ready { GREEN } else { AMBER },
            ));
            if is_covered {
                ui.label(faint("covered"));
            }
        });
    }
}

fn route(Transition { id, from, to }: Transition) -> String {
    let from = from.map_or("start", |name| name.as_str());
    format!("#{id}  {from} → {}", to.map_or("the scene below", |name| name.as_str()))
}
