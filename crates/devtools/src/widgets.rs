//! The few pieces that the cards are made of.

use std::borrow::Cow;

use egui::{
    Color32, Frame, Label, Rect, RichText, ScrollArea, Sides, Stroke, TextEdit, Ui, UiBuilder,
    text::{LayoutJob, TextFormat},
};

use crate::theme::{self, FAINT, TEXT};

/// The most characters of one text that are laid out.
const MAX_CHARS: usize = 12_000;

/// A card as wide as `room`, and as tall as it needs to be from the top. Gives its place.
pub(crate) fn card(
    ui: &mut Ui,
    id: &str,
    room: Rect,
    edge: Color32,
    fill: impl FnOnce(&mut Ui),
) -> Rect {
    let mut ui = ui.new_child(UiBuilder::new().id_salt(id).max_rect(room));
    ui.set_clip_rect(room);
    let frame = Frame::new().fill(theme::CARD).stroke(Stroke::new(1.0, edge));
    let shown = frame.corner_radius(8).inner_margin(10).show(&mut ui, |ui| {
        ui.take_available_width();
        fill(ui);
    });
    shown.response.rect.intersect(room)
}

/// Notes a height that the layout depends on, and has the pass run again if it was another.
pub(crate) fn remeasure(ui: &Ui, known: &mut f32, found: f32) {
    if (std::mem::replace(known, found) - found).abs() > 0.5 {
        ui.ctx().request_discard("a height has changed");
    }
}

/// Scrolls only if the card has run out of room.
pub(crate) fn scrolling(id: &str) -> ScrollArea {
    ScrollArea::vertical().id_salt(id).auto_shrink([false, true]).min_scrolled_height(0.0)
}

/// A darker ground, for a report or a plot.
pub(crate) fn well(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    Frame::new().fill(theme::WELL).corner_radius(5).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        fill(ui);
    });
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).small().extra_letter_spacing(1.0).color(FAINT));
}

pub(crate) fn faint(text: impl AsRef<str>) -> RichText {
    RichText::new(shortened(text.as_ref())).color(FAINT)
}

pub(crate) fn mono(text: impl AsRef<str>, color: Color32) -> RichText {
    RichText::new(shortened(text.as_ref())).monospace().color(color)
}

/// Fixed-width text in several colours.
pub(crate) fn spans<'a>(parts: impl IntoIterator<Item = (&'a str, Color32)>) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, color) in parts {
        job.append(&shortened(text), 0.0, TextFormat::simple(theme::MONO, color));
    }
    job
}

/// One line: `right` at the right edge, and `left` in the room that remains.
pub(crate) fn row(ui: &mut Ui, left: impl Into<egui::WidgetText>, right: impl FnOnce(&mut Ui)) {
    let left = |ui: &mut Ui| ui.add(Label::new(left).truncate());
    Sides::new().height(16.0).shrink_left().truncate().show(ui, left, right);
}

/// Large figures side by side, each over its name.
pub(crate) fn figures<const N: usize>(ui: &mut Ui, figures: [(String, &str); N]) {
    ui.add_space(4.0);
    ui.columns(N, |columns| {
        for (ui, (figure, name)) in columns.iter_mut().zip(figures) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(figure).heading().color(TEXT)).extend());
            ui.add(Label::new(faint(name).small()).truncate());
        }
    });
    ui.add_space(4.0);
}

/// A field that narrows a list. Gives a test for the list's rows: each word must be in them.
pub(crate) fn filter(
    ui: &mut Ui,
    text: &mut String,
    hint: &'static str,
) -> impl Fn(&str) -> bool + use<> {
    let field = TextEdit::singleline(text).id_salt(hint).hint_text(hint).char_limit(200);
    ui.add(field.desired_width(f32::INFINITY).margin(5));
    let words: Vec<_> = text.split_whitespace().map(str::to_lowercase).collect();
    move |row| words.iter().all(|word| row.to_lowercase().contains(word))
}

/// The start of a text that would take too long to lay out whole.
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}… ({} more bytes)", &text[..end], text.len() - end).into(),
        None => text.into(),
    }
}
