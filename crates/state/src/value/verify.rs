//! Finds what a restore lost, by comparing the saved data with a capture of the result.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Value, encoded, narrow};
use crate::{
    codec::Body,
    fault::{Fault, Problem},
    probe::Probe,
};

pub(crate) fn verify<T: Serialize>(saved: Body<'_>, restored: &T) -> Result<(), Fault> {
    compare(saved, Body(&encoded(restored)?))
}

pub(crate) fn verify_tree<T: Serialize>(saved: &Value, restored: &T) -> Result<(), Fault> {
    kept(saved, &Body(&encoded(restored)?).tree()?)
}

fn compare(saved: Body<'_>, again: Body<'_>) -> Result<(), Fault> {
    if again.0 == saved.0 { Ok(()) } else { kept(&saved.tree()?, &again.tree()?) }
}

/// Checks that everything in `saved` has a place of the same kind in `now`.
fn kept(saved: &Value, now: &Value) -> Result<(), Fault> {
    use Value::*;
    match (saved, now) {
        (Struct(_) | Map(_), Struct(_) | Map(_)) => kept_members(saved, now),
        (List(saved), List(now)) if saved.len() <= now.len() => {
            let mut pairs = saved.iter().zip(now).enumerate();
            pairs.try_for_each(|(at, (saved, now))| kept(saved, now).map_err(|it| it.in_item(at)))
        }
        (Option(Some(saved)), Option(Some(now))) => kept(saved, now),
        (Variant(name, Some(saved)), Variant(same, Some(now))) if name == same => {
            kept(saved, now).map_err(|fault| fault.inside(name))
        }
        (F64(saved), F32(_)) if narrow(*saved).is_some() => Ok(()),
        (Unsigned(_) | Signed(_), Unsigned(_) | Signed(_))
        | (Unit, _)
        | (Option(None), Option(_))
        | (Variant(..), Variant(..))
        | (F32(_), F32(_) | F64(_))
        | (F64(_), F64(_))
        | (Bool(_), Bool(_))
        | (Char(_), Char(_))
        | (Text(_), Text(_))
        | (Bytes(_), Bytes(_)) => Ok(()),
        _ if Probe::is_lenient() => Ok(()),
        _ => Err(Fault::other(format_args!("{saved} would be read as {now}"))),
    }
}

fn kept_members(saved: &Value, now: &Value) -> Result<(), Fault> {
    let (old, new) = (members(saved), members(now));
    for (name, value) in &old {
        let Some(now) = new.get(name) else {
            // A field that has been set to its default may be left out.
            if Probe::is_lenient() && matches!(saved, Value::Struct(_)) {
                continue;
            }
            let added = new.keys().filter(|name| !old.contains_key(*name));
            let added = added.map(ToString::to_string).collect();
            return Err(Fault::new(Problem::Dropped(Some(added))).inside(name));
        };
        // A map looks like a struct with flattened fields, unless its values are all alike.
        let is_item = || matches!(saved, Value::Map(entries) if is_uniform(entries));
        kept(value, now)
            .map_err(|it| if is_item() { it.in_item(name) } else { it.inside(name) })?;
    }
    Ok(())
}

fn is_uniform(entries: &[(Value, Value)]) -> bool {
    let has_fields = |value: &Value| matches!(value, Value::Struct(_) | Value::Map(_));
    entries.iter().all(|(key, value)| !matches!(key, Value::Text(_)) || has_fields(value))
}

fn members(value: &Value) -> IndexMap<Cow<'_, str>, &Value> {
    match value {
        Value::Struct(fields) => fields.iter().map(|(name, value)| (name.into(), value)).collect(),
        Value::Map(entries) => entries.iter().map(|(key, value)| (key.label(), value)).collect(),
        _ => IndexMap::new(),
    }
}
