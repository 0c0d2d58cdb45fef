use egui::{Color32, Label, Rect, RichText, Ui};

use crate::{
    Trouble,
    theme::{AMBER, BLUE, FAINT, RED, TEXT},
    widgets::{card, faint, remeasure, row, scrolling, shortened, spans},
};

/// How much of the window's height it may take.
const SHARE: f32 = 0.55;
const MAX_WIDTH: f32 = 900.0;

/// The card at the bottom that shows what is wrong, whether or not the overlay is open.
/// Gives its place, if there are any troubles.
///
/// `height` is as it was last laid out. It has to be known before the card can be placed.
pub(crate) fn show(
    ui: &mut Ui,
    height: &mut f32,
    room: Rect,
    troubles: &[Trouble],
    is_open: bool,
) -> Option<Rect> {
    let first = troubles.first()?;
    let size = egui::vec2(room.width().min(MAX_WIDTH), (room.height() * SHARE).round());
    let room = Rect::from_min_size(egui::pos2(room.min.x, room.max.y - *height), size);
    let title = |trouble: &Trouble| RichText::new(trouble.title).size(15.0).color(RED);
    let place = card(ui, "troubles", room, RED, |ui| {
        row(ui, title(first), |ui| {
            let more = (troubles.len() > 1).then(|| format!("{} troubles", troubles.len()));
            let hint = (!is_open).then(|| "Backquote opens the overlay".to_owned());
            ui.label(faint(Vec::from_iter(more.into_iter().chain(hint)).join(" · ")));
        });
        scrolling("reports").show(ui, |ui| {
            for (index, trouble) in troubles.iter().enumerate() {
                if index > 0 {
                    ui.separator();
                    ui.label(title(trouble));
                }
                report(ui, trouble.report);
            }
        });
    });
    remeasure(ui, height, place.height());
    Some(place)
}

/// A diagnostic from the compiler or the runtime.
pub(crate) fn report(ui: &mut Ui, text: &str) {
    let text = shortened(text.trim_end());
    ui.add(Label::new(spans(text.split_inclusive('\n').map(|line| (line, color(line))))).wrap());
}

fn color(line: &str) -> Color32 {
    let starts = |starts: &[&str]| starts.iter().any(|start| line.trim_start().starts_with(start));
    if starts(&["error", "×"]) {
        RED
    } else if starts(&["help:", "= help:"]) {
        AMBER
    } else if starts(&["--> ", "╭─["]) {
        BLUE
    } else if starts(&["greenroom::"]) {
        FAINT
    } else {
        TEXT
    }
}
