//! A snapshot's value as a tree.

use std::{borrow::Cow, ops::Range};

use egui::{Align, CollapsingHeader, Color32, Label, Response, Sense, Ui, text::LayoutJob};
use greenroom_state::{RowId, Value};

use super::editor::Editor;
use crate::{
    Inspect,
    palette::Transcript,
    theme::{AMBER, BLUE, FAINT, GREEN, MONO, TEXT},
    widgets::spans,
};

/// How many of a node's children are shown together. More are shown in ranges.
const PAGE: usize = 100;
/// A few plain values, such as a vector, stay on one line.
const INLINE: usize = 4;

/// What the rows of a tree share.
pub(super) struct Tree<'a> {
    pub(super) editor: &'a mut Editor,
    pub(super) game: &'a dyn Inspect,
    pub(super) commands: &'a mut Transcript,
    /// The path of the entity that was last clicked in the game.
    pub(super) picked: Option<&'a str>,
    /// Whether to open the way to it, and scroll there.
    pub(super) reveals: bool,
}

impl Tree<'_> {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        path: &str,
        value: &Value,
        is_open: bool,
    ) {
        let (kind, parts) = open(value);
        let (count, inside) = (len(parts), path_of_parts(path, value));
        let is_plain = |index| len(open(child(parts, index).1).1) == 0;
        let is_named = matches!(parts, Value::Struct(_) | Value::Map(_));
        if count == 0 || (!is_named && count <= INLINE && (0..count).all(is_plain)) {
            return self.show_line(ui, name, path, value);
        }
        let size =
            if matches!(parts, Value::Struct(_)) { String::new() } else { format!("[{count}]") };
        let is_picked = self.picked == Some(path);
        let color = if is_picked { AMBER } else { TEXT };
        let title = spans([
            (&*fitted(ui, name, 1 + kind.len() + size.len()), color),
            (" ", TEXT),
            (kind, GREEN),
            (&*size, FAINT),
        ]);
        // The picked entity's components open with it.
        let is_component =
            path.strip_suffix(name).and_then(|it| it.strip_suffix('.')) == self.picked;
        let is_revealed = self.leads_to_picked(path) || (self.reveals && is_component);
        let header = CollapsingHeader::new(title).id_salt(name).default_open(is_open);
        let shown = header.open(is_revealed.then_some(true)).show(ui, |ui| {
            if !kind.is_empty() {
                let row = indented(ui, |ui| label(ui, spans([("variant ", FAINT), (kind, GREEN)])));
                self.editor.follow(&row, path, value, self.commands);
            }
            self.editor.show(ui, path, self.game, self.commands);
            match parts {
                Value::Map(entries) if entries.iter().all(is_entity) => {
                    self.show_entities(ui, &inside, parts, entries)
                }
                _ => self.show_children(ui, &inside, parts, 0..count),
            }
        });
        if shown.body_response.is_none() {
            self.editor.show(ui, path, self.game, self.commands);
        }
        if shown.header_response.secondary_clicked() {
            self.editor.toggle(path, value);
        }
        if is_picked && self.reveals {
            shown
                .header_response
                .scroll_to_me_animation(Some(Align::TOP), egui::style::ScrollAnimation::none());
        }
    }

    /// Gives each set of components a node. The entities that share one are listed together.
    fn show_entities(
        &mut self,
        ui: &mut Ui,
        path: &str,
        store: &Value,
        entities: &[(Value, Value)],
    ) {
        let mut start = 0;
        for alike in entities.chunk_by(|one, next| components(one).eq(components(next))) {
            let names = Vec::from_iter(components(&alike[0])).join(", ");
            let names = if names.is_empty() { "no components" } else { &names };
            let count = format!(" [{}]", alike.len());
            let title = spans([(&*fitted(ui, names, count.len()), GREEN), (&*count, FAINT)]);
            let range = start..start + alike.len();
            start = range.end;
            let header = CollapsingHeader::new(title).id_salt(names);
            let header = header.open(self.opens(path, store, range.clone()));
            header.show(ui, |ui| self.show_children(ui, path, store, range));
        }
    }

    fn show_children(&mut self, ui: &mut Ui, path: &str, parts: &Value, range: Range<usize>) {
        if range.len() <= PAGE {
            for (name, value) in range.map(|index| child(parts, index)) {
                self.show(ui, &name, &format!("{path}.{name}"), value, false);
            }
            return;
        }
        let step = PAGE.pow((range.len() - 1).ilog(PAGE));
        for start in range.clone().step_by(step) {
            let end = range.end.min(start + step);
            let title = spans([(&*format!("{start} to {}", end - 1), FAINT)]);
            let header = CollapsingHeader::new(title).open(self.opens(path, parts, start..end));
            header.id_salt(start).show(ui, |ui| self.show_children(ui, path, parts, start..end));
        }
    }

    /// One value, or a few that can each be changed.
    fn show_line(&mut self, ui: &mut Ui, name: &str, path: &str, value: &Value) {
        let ((kind, parts), inside) = (open(value), path_of_parts(path, value));
        let items = match len(parts) {
            0 if kind.is_empty() => Vec::new(),
            0 => vec![(inside, parts)],
            _ => Vec::from_iter(parts.children().map(|(key, it)| (format!("{inside}.{key}"), it))),
        };
        indented(ui, |ui| {
            let (text, color) = match items.is_empty() {
                true => self.text(path, value),
                false => (kind.into(), GREEN),
            };
            let gap = if text.is_empty() { "" } else { " " };
            let row = label(ui, spans([(name, FAINT), (gap, FAINT), (&*text, color)]));
            self.editor.follow(&row, path, value, self.commands);
            for (path, item) in &items {
                let (text, color) = self.text(path, item);
                let row = label(ui, spans([(&*text, color)]));
                self.editor.follow(&row, path, item, self.commands);
            }
        });
        for path in [path].into_iter().chain(items.iter().map(|it| &*it.0)) {
            self.editor.show(ui, path, self.game, self.commands);
        }
    }

    fn text(&self, path: &str, value: &Value) -> (String, Color32) {
        match value.unwrapped() {
            _ if let Some(number) = self.editor.dragged(path) => (number.into(), TEXT),
            Value::Bytes(bytes) => (format!("{} bytes", bytes.len()), FAINT),
            value @ (Value::Text(_) | Value::Char(_)) => (value.to_string(), AMBER),
            value @ (Value::Bool(_) | Value::Variant(..)) => (value.to_string(), GREEN),
            value @ (Value::Unit | Value::Option(None)) => (value.to_string(), FAINT),
            value => (value.to_string(), BLUE),
        }
    }

    fn leads_to_picked(&self, path: &str) -> bool {
        let rest = self.picked.filter(|_| self.reveals).and_then(|it| it.strip_prefix(path));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// `Some(true)` for a node that has to open, because the picked entity is among these children.
    fn opens(&self, path: &str, parts: &Value, mut range: Range<usize>) -> Option<bool> {
        let leads = |index| self.leads_to_picked(&format!("{path}.{}", child(parts, index).0));
        (self.leads_to_picked(path) && range.any(leads)).then_some(true)
    }
}

fn indented<R>(ui: &mut Ui, fill: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        ui.add_space(ui.spacing().indent);
        ui.spacing_mut().item_spacing.x = 12.0;
        fill(ui)
    });
    line.inner
}

/// As much of a title as leaves room for so many more characters. A header would widen the card.
fn fitted<'a>(ui: &Ui, title: &'a str, more: usize) -> Cow<'a, str> {
    let width = ui.available_width() - 2.0 * ui.spacing().indent;
    let room = (width / ui.fonts_mut(|fonts| fonts.glyph_width(&MONO, 'm'))) as usize;
    match title.char_indices().nth(room.saturating_sub(more).max(8)) {
        Some((end, _)) => format!("{}…", &title[..end]).into(),
        None => title.into(),
    }
}

fn label(ui: &mut Ui, text: LayoutJob) -> Response {
    ui.add(Label::new(text).truncate().sense(Sense::click_and_drag()))
}

/// A snapshot shows an entity as its id, and a field for each component.
fn is_entity(entry: &(Value, Value)) -> bool {
    matches!(entry, (Value::Text(id), Value::Struct(_)) if RowId::parse(id).is_some())
}

fn components((_, entity): &(Value, Value)) -> impl Iterator<Item = &str> {
    let fields = if let Value::Struct(fields) = entity { &fields[..] } else { &[] };
    fields.iter().map(|(name, _)| name.as_str()).filter(|name| !name.starts_with('@'))
}

/// The path of what [`open`] finds.
fn path_of_parts(path: &str, value: &Value) -> String {
    match value.unwrapped() {
        Value::Variant(name, Some(inner)) => path_of_parts(&format!("{path}.{name}"), inner),
        _ => path.into(),
    }
}

/// Looks through `Some` and a variant: gives the variant's name, and what it holds.
pub(super) fn open(value: &Value) -> (&str, &Value) {
    match value {
        Value::Option(Some(inner)) => open(inner),
        Value::Variant(name, Some(inner)) => (name, open(inner).1),
        _ => ("", value),
    }
}

pub(super) fn len(value: &Value) -> usize {
    match value {
        Value::List(items) => items.len(),
        Value::Map(entries) => entries.len(),
        Value::Struct(fields) => fields.len(),
        _ => 0,
    }
}

pub(super) fn child(value: &Value, index: usize) -> (Cow<'_, str>, &Value) {
    value.children().nth(index).unwrap_or(("".into(), value))
}
