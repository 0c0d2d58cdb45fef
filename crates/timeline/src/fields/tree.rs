//! The nodes in which two trees differ.

use std::collections::HashMap;

use greenroom_state::Value;

use super::atom::Atom;

/// Calls `changed` with the path and the new atom of each node that differs, has come or has gone.
/// A node comes before its children.
pub(super) fn diff(
    path: &mut String,
    old: Option<&Value>,
    new: Option<&Value>,
    changed: &mut dyn FnMut(&str, Atom),
) {
    if old.zip(new).is_some_and(|(old, new)| is_same(old, new)) {
        return;
    }
    let [before, now] = [old, new].map(|value| value.map(Atom::of).unwrap_or_default());
    if before != now {
        changed(path, now);
    }
    let mut descend = |key: &str, old, new| {
        let length = path.len();
        path.extend([".", key]);
        diff(path, old, new, changed);
        path.truncate(length);
    };

    // Children mostly keep their places, and only the others have to be looked up.
    let mut earlier = old.into_iter().flat_map(Value::children).peekable();
    let mut later = new.into_iter().flat_map(Value::children).peekable();
    while let Some((key, new)) = later.next_if(|new| earlier.peek().is_some_and(|it| it.0 == new.0))
    {
        descend(&key, earlier.next().map(|(_, old)| old), Some(new));
    }
    let mut earlier: HashMap<_, _> = earlier.collect();
    later.for_each(|(key, new)| descend(&key, earlier.remove(&key), Some(new)));
    earlier.into_iter().for_each(|(key, old)| descend(&key, Some(old), None));
}

/// Unlike `==`, it tells 0.0 from -0.0, and takes a NaN for itself.
fn is_same(one: &Value, other: &Value) -> bool {
    fn all<T>(one: &[T], other: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
        one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
    }
    match (one.unwrapped(), other.unwrapped()) {
        (Value::F32(one), Value::F32(other)) => one.to_bits() == other.to_bits(),
        (Value::F64(one), Value::F64(other)) => one.to_bits() == other.to_bits(),
        (Value::List(one), Value::List(other)) => all(one, other, is_same),
        (Value::Map(one), Value::Map(other)) => {
            all(one, other, |one, other| is_same(&one.0, &other.0) && is_same(&one.1, &other.1))
        }
        (Value::Struct(one), Value::Struct(other)) => {
            all(one, other, |one, other| one.0 == other.0 && is_same(&one.1, &other.1))
        }
        (Value::Variant(name, Some(one)), Value::Variant(other_name, Some(other))) => {
            name == other_name && is_same(one, other)
        }
        (one, other) => one == other,
    }
}
