//! Finds what a type has silently made of a change.

use std::collections::HashMap;

use greenroom_state::Value;

use super::{Refused, json::Json, tree};

/// Refuses unless the tree at `path` is as it was but for the wish, which has come true. Both trees
/// are as a dump shows them.
pub(super) fn check(wish: &Json, path: &str, old: &Value, new: &Value) -> Result<(), Refused> {
    let Json::Patch(key, wish) = wish else { return check_granted(wish, path, new) };
    if let (Value::Bytes(old), Value::Bytes(new)) = (old.unwrapped(), new.unwrapped()) {
        let is_right = |(index, (old, &new)): (usize, (&u8, &u8))| match key.parse() == Ok(index) {
            true => wish.shows(&Value::Unsigned(new.into())),
            false => *old == new,
        };
        let is_right = old.len() == new.len() && old.iter().zip(new).enumerate().all(is_right);
        return if is_right { Ok(()) } else { Err(Refused::new(path, "the type would alter it")) };
    }

    let (inner, now) = (format!("{path}.{key}"), HashMap::<_, _>::from_iter(new.children()));
    // A field may be left out while it has its default.
    if let Some((old, new)) = tree::child(old, key).zip(now.get(key.as_str())) {
        check(wish, &inner, old, new)?;
    } else if !matches!(old.unwrapped(), Value::Struct(_)) {
        return Err(Refused::new(&inner, "the type would drop it"));
    }
    let is_same = |old: &Value, new: &Value| old == new || old.to_string() == new.to_string();
    let mut others = old.children().filter(|(other, _)| other != key);
    match others.find(|(other, old)| !now.get(other).is_some_and(|new| is_same(old, new))) {
        Some((other, _)) => Err(Refused::new(&inner, format!("`{path}.{other}` would change too"))),
        None => Ok(()),
    }
}

fn check_granted(wish: &Json, path: &str, new: &Value) -> Result<(), Refused> {
    let inside = |key: &str| format!("{path}.{key}");
    match (wish, new.unwrapped()) {
        _ if wish.shows(new) => Ok(()),
        (Json::Object(wishes), Value::Struct(_) | Value::Map(_) | Value::Variant(_, Some(_))) => {
            let now = HashMap::<_, _>::from_iter(new.children());
            if !matches!(new.unwrapped(), Value::Struct(_))
                && let Some(key) = wishes.keys().find(|key| !now.contains_key(key.as_str()))
            {
                return Err(Refused::new(&inside(key), "the type would drop it"));
            }
            new.children().try_for_each(|(key, new)| match wishes.get(&*key) {
                Some(wish) => check_granted(wish, &inside(&key), new),
                None => Err(Refused::new(path, format!("`{key}` is missing"))),
            })
        }
        (Json::List(wishes), Value::List(items)) if wishes.len() == items.len() => {
            let mut pairs = wishes.iter().zip(items).enumerate();
            let in_order = pairs.try_for_each(|(at, (wish, new))| {
                check_granted(wish, &inside(&at.to_string()), new)
            });
            // A set has an order of its own.
            let mut left = Vec::from_iter(items);
            let mut take = |wish: &Json| {
                left.iter().position(|it| wish.shows(it)).map(|at| left.swap_remove(at)).is_some()
            };
            in_order
                .or_else(|refusal| if wishes.iter().all(&mut take) { Ok(()) } else { Err(refusal) })
        }
        _ => Err(Refused::new(path, format!("the type would make {} of {wish}", tree::brief(new)))),
    }
}
