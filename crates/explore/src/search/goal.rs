use greenroom_abstractions::Result;
use greenroom_state::{Field, Leaf, Snapshot, Walker};
use miette::Diagnostic;
use serde_json::Value;

use super::hash::Map;

/// Past so many, the paths that have been looked up are forgotten.
const MAX_PATHS: usize = 1 << 16;
/// How far off a leaf is that is not there. A number that is there is always nearer.
const ABSENT: i64 = 1 << 12;

/// A state to search for: a path, and the value that it should have.
pub struct Goal {
    path: String,
    value: Value,
    /// The scalars of the value, each with its path from there.
    targets: Vec<(String, Value)>,
    /// For each field that has been seen, the target that it is.
    fields: Map<u64, Option<usize>>,
    walker: Walker,
    /// The checksum of the section that was last looked at, and what that showed.
    last: Option<(Option<u32>, Standing)>,
}

/// How a state stands to a goal.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub(super) is_met: bool,
    /// Whether the path leads anywhere.
    pub(super) has_path: bool,
    /// About the logarithm of how far its numbers are off, and more for whatever else differs.
    pub(super) distance: Option<i64>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
enum GoalError {
    #[error("`{0}` is not a path, an `=` and a value")]
    #[diagnostic(code(greenroom::explore::goal), help("write it as `models.purse.coins=3`"))]
    Shape(String),
    #[error("`{0}` is not JSON")]
    #[diagnostic(
        code(greenroom::explore::goal),
        help(
            "text needs quotes, which a shell keeps inside others: `'models.game.phase=\"Won\"'`"
        )
    )]
    Json(String, #[source] serde_json::Error),
}

impl Goal {
    /// Reads `PATH=JSON`.
    pub fn parse(text: &str) -> Result<Self> {
        let parts = text.split_once('=').map(|(path, json)| (path.trim(), json.trim()));
        let parts = parts.filter(|(path, json)| !path.is_empty() && !json.is_empty());
        let (path, json) = parts.ok_or_else(|| GoalError::Shape(text.into()))?;
        let value = serde_json::from_str(json).map_err(|why| GoalError::Json(json.into(), why))?;
        let mut targets = Vec::new();
        flatten(String::new(), &value, &mut targets);
        let (fields, walker) = Default::default();
        Ok(Self { path: path.into(), value, targets, fields, walker, last: None })
    }

    pub(super) fn path(&self) -> &str {
        &self.path
    }

    /// Whether a state has the value.
    pub fn is_met(&self, snapshot: &Snapshot) -> bool {
        let found = snapshot.get(&self.path).ok().and_then(|it| serde_json::to_value(it).ok());
        found.is_some_and(|found| are_equal(&found, &self.value))
    }

    /// The same and more, quickly enough to be asked after every tick.
    pub(super) fn standing(&mut self, snapshot: &Snapshot) -> Standing {
        let Ok((key, rest)) = snapshot.locate(&self.path) else { return Standing::default() };
        let checksum = snapshot.checksum(key);
        if let Some((_, standing)) = self.last.filter(|last| last.0 == checksum) {
            return standing;
        }
        if self.fields.len() > MAX_PATHS {
            self.fields.clear();
        }

        let Self { targets, fields, walker, .. } = self;
        let mut distances = vec![ABSENT; targets.len()];
        _ = walker.walk_section(snapshot, key, &mut |field, leaf| {
            let target = *fields.entry(field.id).or_insert_with(|| find(targets, rest, field));
            if let Some(index) = target {
                distances[index] = distances[index].min(distance(leaf, &targets[index].1));
            }
        });
        let sum = distances.iter().sum();
        let has_path = distances.iter().any(|&it| it < ABSENT);
        let is_met = sum == 0 && self.is_met(snapshot);
        let standing = Standing { is_met, has_path, distance: has_path.then_some(sum) };
        self.last.insert((checksum, standing)).1
    }
}

fn flatten(path: String, value: &Value, targets: &mut Vec<(String, Value)>) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            items.iter().zip(0..).for_each(|(it, at)| flatten(format!("{path}.{at}"), it, targets));
        }
        Value::Object(fields) if !fields.is_empty() => {
            fields.iter().for_each(|(name, it)| flatten(format!("{path}.{name}"), it, targets));
        }
        scalar => targets.push((path, scalar.clone())),
    }
}

/// The target at a field, where `rest` leads from its section to the goal's value.
fn find(targets: &[(String, Value)], rest: &str, field: &Field) -> Option<usize> {
    let within =
        std::iter::successors(Some(field), |it| it.parent).filter(|it| it.parent.is_some());
    let path = within.fold(String::new(), |path, it| format!(".{}{path}", it.segment));
    let below = if rest.is_empty() { &path } else { path.strip_prefix('.')?.strip_prefix(rest)? };
    targets.iter().position(|target| target.0 == below)
}

fn distance(leaf: Leaf, target: &Value) -> i64 {
    let unless = |is_equal: bool| if is_equal { 0 } else { ABSENT / 2 };
    // One for each step up to 16, and then 16 for each doubling.
    let apart = |by: f64| match by.abs() {
        0.0..=16.0 => by.abs().ceil() as i64,
        by => (((by.to_bits() >> 48) - (16_f64.to_bits() >> 48)) as i64 + 16).min(ABSENT / 2),
    };
    match (leaf, target) {
        (Leaf::Integer(number), _) if let Some(goal) = target.as_f64() => {
            apart(number as f64 - goal)
        }
        (Leaf::Float(number), _) if let Some(goal) = target.as_f64() => {
            if number as f32 == goal as f32 { 0 } else { apart(number - goal) }
        }
        (Leaf::Bool(bool), Value::Bool(goal)) => unless(bool == *goal),
        (Leaf::Text(text) | Leaf::Variant(text), Value::String(goal)) => unless(text == goal),
        (Leaf::Present(is_there), _) => unless(!is_there && target.is_null()),
        (Leaf::Length(length), Value::Array(_) | Value::Object(_)) => apart(length as f64),
        // Only the tree can tell how these are shown.
        (Leaf::Unit | Leaf::Char(_) | Leaf::Bytes(_), _) | (Leaf::Float(_), Value::String(_)) => 0,
        _ => unless(false),
    }
}

/// Equality, in which 3 is 3.0.
fn are_equal(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64() == b.as_f64()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| are_equal(a, b)))
        }
        _ => one == other,
    }
}
