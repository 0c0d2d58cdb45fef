use egui::{
    Color32, Frame, Label, Margin, Sense, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use greenroom_abstractions::Signature;

use super::{
    Mode, Palette,
    complete::{Completion, Suggestion},
    line_id,
};
use crate::{
    Inspect,
    theme::{CHOSEN, FAINT, GREEN, TEXT},
    widgets::{faint, mono, spans},
};

const MAX_LINE: usize = 1000;
const VISIBLE_SUGGESTIONS: usize = 8;

impl Palette {
    pub(crate) fn show(&mut self, ui: &mut Ui, game: &dyn Inspect, has_keyboard: bool) {
        // The results leave the lower part of the game in sight.
        let results_height = (ui.available_height() * 0.45).max(120.0);
        self.show_line(ui, has_keyboard);
        let Completion { inside, suggestions } = self.completion(game);
        if inside.is_some() || !suggestions.is_empty() {
            ui.separator();
        }
        if let Some((command, argument)) = inside {
            show_usage(ui, &command, argument);
        }
        if !suggestions.is_empty() {
            self.show_suggestions(ui, &suggestions);
        }
        self.transcript.show(ui, results_height);
    }

    fn show_line(&mut self, ui: &mut Ui, has_keyboard: bool) {
        let id = line_id();
        ui.memory_mut(|memory| match memory.focused() {
            None if has_keyboard => memory.request_focus(id),
            Some(focused) if !has_keyboard => memory.surrender_focus(focused),
            _ => {}
        });
        if std::mem::take(&mut self.is_replaced) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let end = CCursor::new(self.line.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ui.ctx(), id);
        }
        let hint = match has_keyboard {
            true => "Tab lists commands · ↑ recalls · Esc returns to the game",
            false => "The game has the keys · click to type",
        };
        ui.horizontal_top(|ui| {
            ui.label(mono("›", if has_keyboard { GREEN } else { FAINT }).size(14.0));
            let line = TextEdit::singleline(&mut self.line)
                .id(id)
                .font(egui::FontId::monospace(14.0))
                .hint_text(faint(hint).size(13.5).family(egui::FontFamily::Proportional))
                .frame(Frame::NONE)
                .margin(0)
                .char_limit(MAX_LINE)
                .desired_width(f32::INFINITY);
            if ui.add(line).changed() {
                self.mode = Mode::Typing;
            }
        });
    }

    fn show_suggestions(&mut self, ui: &mut Ui, suggestions: &[Suggestion]) {
        let chosen = if let Mode::Choosing(index) = self.mode { index } else { 0 };
        let first = (chosen + 1).saturating_sub(VISIBLE_SUGGESTIONS);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, it) in suggestions.iter().enumerate().skip(first).take(VISIBLE_SUGGESTIONS)
            {
                if show_suggestion(ui, it, index == chosen) {
                    self.replace(it.line.clone());
                }
            }
        });
        if let more @ 1.. = suggestions.len().saturating_sub(first + VISIBLE_SUGGESTIONS) {
            ui.label(faint(format!("  and {more} more")).small());
        }
    }
}

fn show_usage(ui: &mut Ui, command: &Signature, argument: usize) {
    let names = command.parameters.iter().enumerate().flat_map(|(index, parameter)| {
        [(", ", FAINT), (&*parameter.name, if index == argument { GREEN } else { FAINT })]
    });
    let usage = [(&*command.id, TEXT), ("(", FAINT)].into_iter().chain(names.skip(1));
    let kind = command.parameters.get(argument).map(|it| [("  ", FAINT), (&*it.kind, GREEN)]);
    ui.label(spans(usage.chain([(")", FAINT)]).chain(kind.into_iter().flatten())));
    ui.label(faint(&command.help));
}

/// Says whether it was clicked.
fn show_suggestion(ui: &mut Ui, suggestion: &Suggestion, is_chosen: bool) -> bool {
    let Suggestion { label, matched, help, .. } = suggestion;
    let letters = label.char_indices().enumerate().map(|(index, (at, c))| {
        (&label[at..at + c.len_utf8()], if matched.contains(&index) { GREEN } else { TEXT })
    });
    let frame = Frame::new().corner_radius(4).inner_margin(Margin::symmetric(6, 2));
    let shown = frame.fill(if is_chosen { CHOSEN } else { Color32::TRANSPARENT }).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal(|ui| {
            let width = ui.add(Label::new(spans(letters)).truncate()).rect.width();
            if !help.is_empty() && ui.available_width() > 160.0 {
                ui.add_space((160.0 - width).max(0.0));
                ui.add(Label::new(faint(help)).truncate());
            }
        });
    });
    shown.response.interact(Sense::CLICK).clicked()
}
