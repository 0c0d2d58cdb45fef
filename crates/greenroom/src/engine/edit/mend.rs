//! Takes from one tree the least that its type cannot read.

use std::mem::discriminant;

use greenroom_abstractions::Result;
use greenroom_state::{MisfitKind, Probe, Value};
use indexmap::IndexMap;

use super::{json::Json, tree, typing::Typing};

/// A list that is longer than any tuple has items of one type, so what is found of one holds for all.
const MAX_TUPLE: usize = 16;
const MAX_REPAIRS: usize = 10_000;

/// What was changed, by its path.
pub(super) type Losses = IndexMap<String, String>;

pub(super) struct Mender<'a> {
    pub(super) path: &'a str,
    /// What a new game has there.
    pub(super) first: Option<&'a Value>,
    pub(super) read: &'a dyn Fn(&Value) -> Result,
}

impl Mender<'_> {
    /// Data that the type has no place for is removed. A value that it refuses or lacks becomes what
    /// a new game has there. Failing that it is removed, and then blank if the type insists on one.
    pub(super) fn mend(&self, tree: &mut Value, losses: &mut Losses) -> Result {
        let mut filled: Option<Vec<String>> = None;
        for _ in 0..MAX_REPAIRS {
            let (Err(error), mut probe) = Probe::run(|| (self.read)(tree)) else { return Ok(()) };
            let Some(misfit) = probe.misfits.pop() else { return Err(error) };
            let (mut keys, mut kind) = (resolve(tree, &misfit.keys), misfit.kind);
            if kind == MisfitKind::Missing && keys.len() + 1 == misfit.keys.len() {
                keys.extend(misfit.keys.last().cloned());
            } else if kind == MisfitKind::Missing || keys.len() < misfit.keys.len() {
                kind = MisfitKind::Wrong;
            }
            // What was just filled in is no better, so what holds it has to go.
            if let Some(filled) = filled.take().filter(|filled| keys.starts_with(filled)) {
                let Some((_, parent)) = filled.split_last() else { return Err(error) };
                (keys, kind) = (parent.to_vec(), MisfitKind::Wrong);
            }

            let (path, old) = (self.pattern(tree, &keys), tree::descendant(tree, &keys).cloned());
            let first = self.first.and_then(|first| tree::descendant(first, &keys));
            let new = match (kind, first) {
                (MisfitKind::Extra, _) if !keys.is_empty() => None,
                (_, Some(first)) => Some(first.clone()),
                (MisfitKind::Wrong, None) if !keys.is_empty() => None,
                (_, None) => Some(self.blank(tree, &keys)),
            };
            let loss = match (&old, &new) {
                (Some(old), _) => format!("dropped {}", tree::brief(old)),
                (None, new) => {
                    format!("starts as {}", tree::brief(new.as_ref().unwrap_or(&Value::Unit)))
                }
            };
            losses.entry(path).or_insert(loss);

            let is_other_kind =
                old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| !is_same_kind(old, new));
            let is_alike = |other: Option<&Value>| match (other, &old) {
                (Some(other), Some(old)) => {
                    kind == MisfitKind::Extra
                        || (is_other_kind && is_same_kind(other, old))
                        || other.to_string() == old.to_string()
                }
                (other, old) => other.is_none() && old.is_none(),
            };
            put(tree, &keys, new.as_ref(), &is_alike);
            filled = new.map(|_| keys);
        }
        (self.read)(tree)
    }

    /// The plainest value that the type reads at a place.
    fn blank(&self, tree: &Value, keys: &[String]) -> Value {
        let mut tree = tree.clone();
        put(&mut tree, keys, Some(&Value::Unit), &|_| true);
        let typed =
            Typing::default().apply(&Json::Blank(0).at(keys), (self.path, &tree), self.read);
        typed
            .ok()
            .and_then(|(tree, _)| tree::descendant(&tree, keys).cloned())
            .unwrap_or(Value::Unit)
    }

    /// The place as a path, with `*` for the items of a long list.
    fn pattern(&self, tree: &Value, keys: &[String]) -> String {
        let shown = keys.iter().enumerate().map(|(depth, key)| {
            let is_long = tree::descendant(tree, &keys[..depth]).is_some_and(is_long);
            if is_long && depth + 1 < keys.len() { "*" } else { key }
        });
        Vec::from_iter([self.path].into_iter().chain(shown)).join(".")
    }
}

fn is_same_kind(one: &Value, other: &Value) -> bool {
    let is_integer = |it: &Value| matches!(it, Value::Unsigned(_) | Value::Signed(_));
    discriminant(one) == discriminant(other) || (is_integer(one) && is_integer(other))
}

fn is_long(value: &Value) -> bool {
    matches!(value.unwrapped(), Value::List(items) if items.len() > MAX_TUPLE)
}

/// As many of a misfit's keys as the tree has, spelt as in a dump.
fn resolve(mut value: &Value, keys: &[String]) -> Vec<String> {
    let step = |key: &String| {
        let quoted = || match value.unwrapped() {
            Value::Map(entries) => entries.iter().position(|it| it.0.to_string() == *key),
            _ => None,
        };
        let (key, child) = value.children().nth(tree::position(value, key).or_else(quoted)?)?;
        value = child;
        Some(key.into_owned())
    };
    keys.iter().map_while(step).collect()
}

/// Replaces, adds or removes the value at a place, and at the same place in the other items of a
/// long list where that `is_alike`.
fn put(
    value: &mut Value,
    keys: &[String],
    new: Option<&Value>,
    is_alike: &dyn Fn(Option<&Value>) -> bool,
) {
    let key = match keys {
        [] => return new.into_iter().for_each(|new| value.clone_from(new)),
        [key] => key,
        [key, rest @ ..] => {
            let children = match is_long(value) {
                true => tree::children_mut(value),
                false => Vec::from_iter(tree::child_mut(value, key)),
            };
            return children.into_iter().for_each(|child| put(child, rest, new, is_alike));
        }
    };
    if !is_alike(tree::child(value, key)) {
        return;
    }
    match (tree::position(value, key), new.cloned(), tree::unwrapped_mut(value)) {
        (Some(_), Some(new), parent) => {
            tree::child_mut(parent, key).into_iter().for_each(|it| it.clone_from(&new));
        }
        (Some(index), None, Value::Struct(fields)) => _ = fields.remove(index),
        (Some(index), None, Value::Map(entries)) => _ = entries.remove(index),
        (Some(index), None, Value::List(items)) => _ = items.remove(index),
        (Some(_), None, Value::Variant(_, content)) => *content = None,
        (None, Some(new), Value::Struct(fields)) => fields.push((key.clone(), new)),
        (None, Some(new), Value::Map(entries)) => entries.push((Value::Text(key.clone()), new)),
        (None, Some(new), parent @ Value::Unit) => {
            *parent = Value::Struct(vec![(key.clone(), new)])
        }
        _ => {}
    }
}
