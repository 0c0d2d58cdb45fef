//! Finds the state machines in a snapshot's value.

use greenroom_state::Value;

use super::tree::{child, len, open};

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
