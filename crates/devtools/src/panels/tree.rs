//! A snapshot's value as a tree.

use std::borrow::Cow;

use egui::{CollapsingHeader, Label, Ui};
use greenroom_state::{RowId, Value};

use crate::{
    theme::{AMBER, BLUE, FAINT, GREEN, TEXT},
    widgets::spans,
};

/// How many of a node's children are shown together. More are shown in ranges.
const PAGE: usize = 100;
/// A few plain values, such as a vector, stay on one line.
const INLINE: usize = 4;

pub(super) fn show(ui: &mut Ui, name: &str, value: &Value, is_open: bool) {
    let (kind, parts) = open(value);
    let count = len(parts);
    let is_plain = |index| len(open(child(parts, index).1).1) == 0;
    let is_named = matches!(parts, Value::Struct(_) | Value::Map(_));
    if count == 0 || (!is_named && count <= INLINE && (0..count).all(is_plain)) {
        return show_leaf(ui, name, value);
    }
    let size = if matches!(parts, Value::Struct(_)) { String::new() } else { format!("[{count}]") };
    let title = spans([(name, TEXT), (" ", TEXT), (kind, GREEN), (&*size, FAINT)]);
    let header = CollapsingHeader::new(title).id_salt(name).default_open(is_open);
    header.show(ui, |ui| match parts {
        Value::Map(entries) if entries.iter().all(is_entity) => show_entities(ui, parts, entries),
        _ => show_children(ui, parts, 0..count),
    });
}

/// A snapshot shows an entity as its id, and a field for each component.
fn is_entity(entry: &(Value, Value)) -> bool {
    matches!(entry, (Value::Text(id), Value::Struct(_)) if RowId::parse(id).is_some())
}

fn components((_, entity): &(Value, Value)) -> impl Iterator<Item = &str> {
    let fields = if let Value::Struct(fields) = entity { &fields[..] } else { &[] };
    fields.iter().map(|(name, _)| name.as_str()).filter(|name| !name.starts_with('@'))
}

/// Gives each set of components a node. The entities that share one are listed together.
fn show_entities(ui: &mut Ui, store: &Value, entities: &[(Value, Value)]) {
    let mut start = 0;
    for alike in entities.chunk_by(|one, next| components(one).eq(components(next))) {
        let names = Vec::from_iter(components(&alike[0])).join(", ");
        let names = if names.is_empty() { "no components" } else { &names };
        let title = spans([(names, GREEN), (&*format!(" [{}]", alike.len()), FAINT)]);
        let range = start..start + alike.len();
        start = range.end;
        CollapsingHeader::new(title).id_salt(names).show(ui, |ui| show_children(ui, store, range));
    }
}

fn show_children(ui: &mut Ui, parts: &Value, range: std::ops::Range<usize>) {
    if range.len() <= PAGE {
        return range
            .map(|index| child(parts, index))
            .for_each(|(name, it)| show(ui, &name, it, false));
    }
    let step = PAGE.pow((range.len() - 1).ilog(PAGE));
    for start in range.clone().step_by(step) {
        let end = range.end.min(start + step);
        let header = CollapsingHeader::new(spans([(&*format!("{start} to {}", end - 1), FAINT)]));
        header.id_salt(start).show(ui, |ui| show_children(ui, parts, start..end));
    }
}

fn show_leaf(ui: &mut Ui, name: &str, value: &Value) {
    let (text, color) = match value {
        Value::Option(Some(inner)) => return show_leaf(ui, name, inner),
        Value::Bytes(bytes) => (format!("{} bytes", bytes.len()), FAINT),
        Value::Text(_) | Value::Char(_) => (value.to_string(), AMBER),
        Value::Bool(_) | Value::Variant(..) => (value.to_string(), GREEN),
        Value::Unit | Value::Option(None) => (value.to_string(), FAINT),
        _ => (value.to_string(), BLUE),
    };
    ui.horizontal(|ui| {
        ui.add_space(ui.spacing().indent);
        ui.add(Label::new(spans([(name, FAINT), (" ", FAINT), (&*text, color)])).truncate());
    });
}

/// Looks through `Some` and a variant: gives the variant's name, and what it holds.
fn open(value: &Value) -> (&str, &Value) {
    match value {
        Value::Option(Some(inner)) => open(inner),
        Value::Variant(name, Some(inner)) => (name, open(inner).1),
        _ => ("", value),
    }
}

fn len(value: &Value) -> usize {
    match value {
        Value::List(items) => items.len(),
        Value::Map(entries) => entries.len(),
        Value::Struct(fields) => fields.len(),
        _ => 0,
    }
}

fn child(value: &Value, index: usize) -> (Cow<'_, str>, &Value) {
    match value {
        Value::List(items) => (index.to_string().into(), &items[index]),
        Value::Map(entries) => match &entries[index] {
            (Value::Text(key), value) => (key.into(), value),
            (key, value) => (key.to_string().into(), value),
        },
        Value::Struct(fields) => (fields[index].0.as_str().into(), &fields[index].1),
        _ => ("".into(), value),
    }
}

/// A state machine somewhere in a model or a scene.
pub(super) struct Machine {
    pub(super) path: String,
    pub(super) state: Option<String>,
    pub(super) seconds: f64,
}

/// Finds the instances of `greenroom-fsm`. A snapshot names no types, so they are known by their fields.
pub(super) fn find_machines(path: &mut String, value: &Value, found: &mut Vec<Machine>) {
    const FIELDS: [&str; 5] = ["state", "time", "playhead", "frame", "parameters"];
    let value = open(value).1;
    if let Value::Struct(fields) = value
        && fields.iter().map(|(name, _)| name).eq(FIELDS)
    {
        let (state, seconds) = (fields[0].1.to().ok().flatten(), fields[1].1.to().unwrap_or(0.0));
        found.push(Machine { path: path.clone(), state, seconds });
        return;
    }
    let end = path.len();
    for index in 0..len(value) {
        // Long lists of numbers are common, and naming each would be wasted.
        if matches!(value, Value::List(items) if len(open(&items[index]).1) == 0) {
            continue;
        }
        let (name, part) = child(value, index);
        path.extend([".", &name]);
        find_machines(path, part, found);
        path.truncate(end);
    }
}
