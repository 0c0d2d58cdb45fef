//! Small things that all the edits do to a tree.

use greenroom_state::{PathError, SavedTables, Value};

/// The keys that a path within a value is made of.
pub(super) fn keys(mut value: &Value, path: &str) -> Result<Vec<String>, PathError> {
    let mut keys = Vec::new();
    for index in value.route(path)? {
        // A byte is no child.
        let (key, child) = value.children().nth(index).unwrap_or((index.to_string().into(), value));
        keys.push(key.into_owned());
        value = child;
    }
    Ok(keys)
}

pub(super) fn position(value: &Value, key: &str) -> Option<usize> {
    match value.unwrapped() {
        Value::List(items) => key.parse().ok().filter(|&index| index < items.len()),
        _ => value.children().position(|(other, _)| other == key),
    }
}

pub(super) fn child<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    Some(value.children().nth(position(value, key)?)?.1)
}

pub(super) fn descendant<'a>(value: &'a Value, keys: &[String]) -> Option<&'a Value> {
    keys.iter().try_fold(value, |value, key| child(value, key))
}

pub(super) fn child_mut<'a>(value: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let index = position(value, key)?;
    children_mut(value).into_iter().nth(index)
}

/// In the order of [`Value::children`].
pub(super) fn children_mut(value: &mut Value) -> Vec<&mut Value> {
    match unwrapped_mut(value) {
        Value::List(items) => items.iter_mut().collect(),
        Value::Map(entries) => entries.iter_mut().map(|(_, value)| value).collect(),
        Value::Struct(fields) => fields.iter_mut().map(|(_, value)| value).collect(),
        Value::Variant(_, Some(content)) => vec![content],
        _ => Vec::new(),
    }
}

pub(super) fn unwrapped_mut(value: &mut Value) -> &mut Value {
    match value {
        Value::Option(Some(inner)) => unwrapped_mut(inner),
        other => other,
    }
}

/// The tables that a value's bytes are, as those of an entity store.
pub(super) fn tables(value: &Value) -> Option<SavedTables<'_>> {
    let Value::Bytes(bytes) = value.unwrapped() else { return None };
    SavedTables::parse(bytes).ok()
}

/// The start of a value's JSON, for a message.
pub(super) fn brief(value: &Value) -> String {
    const MAX_BYTES: usize = 80;
    let json = serde_json::to_string(value).unwrap_or_default();
    match json.len() > MAX_BYTES {
        true => format!("{}...", &json[..json.floor_char_boundary(MAX_BYTES)]),
        false => json,
    }
}
