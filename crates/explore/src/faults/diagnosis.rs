//! Finds the likely cause of a [`Parting`] by experiment: whether the run repeats itself, whether its
//! restores agree with each other, and how the values go from one try to the next.

use greenroom_abstractions::Result;
use greenroom_state::{Snapshot, Value};

use super::{
    Fault, Kind,
    difference::Difference,
    restores::{Parting, Restores},
};
use crate::{Input, Run};

/// How often each experiment is made. A map of two has one order so often once in 2,000 times.
const TRIES: usize = 12;

/// The most characters of a value that a message shows.
const MAX_SHOWN: usize = 60;

const UNSAVED: &str = "the run repeats itself and its restores agree, so the snapshot lacks something that matters. Look for a `#[serde(skip)]` field: save it, with `#[serde(default)]`, or work it out in `rebuild`. The order of a hash map with a fixed hasher does the same";
const OUTLIVES: &str = "the run repeats itself but its restores disagree, so something outlives a restore. Look for a utility or a closure that changes, and move that into a model";
const STATIC: &str = "it goes up by the same step from one run to the next, so it likely comes from a static. Keep the count in a model";
const CLOCK: &str = "it goes up from one run to the next, so it likely comes from a clock such as `Instant` or `SystemTime`. Use `ctx.clock()` or a timer";
const RANDOM: &str = "it likely comes from a random source of the game's own, a clock, a static, or the order of a `HashMap` or `HashSet`. Use `ctx.random()`, `ctx.clock()`, a model or `IndexMap`";
const FEW_VALUES: &str = "it takes one of a few values from run to run, so it likely follows the order of a `HashMap` or `HashSet`, or else a random source of the game's own. Use `IndexMap`, `IndexSet` or `ctx.random()`";
const USE_INDEX_MAP: &str = "Use `IndexMap` or `IndexSet`";

/// The parting's fault, with its final kind, cause and advice.
pub(super) fn diagnose(restores: &mut Restores, run: &mut Run, parting: Parting) -> Fault {
    let Parting { mut fault, from, depth, difference } = parting;
    if fault.kind != Kind::Divergence {
        return fault;
    }
    let inputs = &fault.trail.inputs()[..depth];
    if let Some(from) = &from {
        (0..TRIES).for_each(|_| restores.round_trip(run, from));
    }
    let Some(difference) = difference else { return fault.advise(UNSAVED) };

    let runs = spread(restores, run, &difference, &|run| run.replay(inputs));
    let restored = from.as_ref().map(|from| {
        let rest: &[Input] = &inputs[from.trail().len()..];
        spread(restores, run, &difference, &|run| {
            run.reload(from)?;
            rest.iter().try_for_each(|input| run.tick(input))
        })
    });
    let advice = match restored {
        _ if !runs.is_empty() => outside_source(restores, &difference, &runs),
        Some(restored) if restored.is_empty() => {
            let [unbroken, restored] = difference.values.each_ref().map(shown);
            fault.cause += &format!(", which is {restored} and should be {unbroken}");
            return fault.advise(UNSAVED);
        }
        Some(_) => hash_order(restores, &difference).unwrap_or_else(|| OUTLIVES.into()),
        None => RANDOM.into(),
    };
    // Which item differs, and how, is another on each run.
    let field = &difference.pattern;
    fault.cause = format!("the same input does not always give the same state, first in `{field}`");
    Fault { kind: Kind::Unrepeatable, ..fault.advise(advice) }
}

/// Makes an experiment several times, and gives how the later outcomes differ from the first in the
/// field of the parting.
fn spread(
    restores: &Restores,
    run: &mut Run,
    parting: &Difference,
    experiment: &dyn Fn(&mut Run) -> Result,
) -> Vec<Difference> {
    let mut outcomes = (0..TRIES).filter_map(|_| -> Option<Snapshot> {
        experiment(run).ok()?;
        run.snapshot().ok().cloned()
    });
    let Some(first) = outcomes.next() else { return Vec::new() };
    let differences = outcomes.filter_map(|it| restores.unordered.difference(&first, &it));
    // A list that has not been restored yet may be a set, whose order proves nothing.
    differences.filter(|it| !it.is_order || it.pattern == parting.pattern).collect()
}

/// Why runs from the start differ.
fn outside_source(restores: &Restores, parting: &Difference, runs: &[Difference]) -> String {
    let values = runs.first().map(|it| &it.values[0]).into_iter();
    let values = Vec::from_iter(values.chain(runs.iter().map(|it| &it.values[1])));
    let numbers = Vec::from_iter(values.iter().copied().filter_map(number));
    let steps = Vec::from_iter(numbers.windows(2).map(|pair| pair[1] - pair[0]));
    if numbers.len() == TRIES && steps.iter().all(|&step| step > 0.0) {
        return if steps.iter().all(|&step| step == steps[0]) { STATIC } else { CLOCK }.into();
    }
    // A run that gave the first one's value is not among them.
    let recurs = values.len() < TRIES || (1..TRIES).any(|at| values[..at].contains(&values[at]));
    hash_order(restores, parting).unwrap_or_else(|| if recurs { FEW_VALUES } else { RANDOM }.into())
}

fn hash_order(restores: &Restores, parting: &Difference) -> Option<String> {
    let suspects = Vec::from_iter(restores.unordered.patterns()).join("` or `");
    match (suspects.as_str(), parting.is_order) {
        ("", false) => None,
        ("", true) => Some(format!(
            "only its order differs, so it likely follows a `HashMap` or `HashSet`. {USE_INDEX_MAP}"
        )),
        _ => Some(format!(
            "it likely follows the order of a `HashMap` or `HashSet`: `{suspects}` has another after each restore. {USE_INDEX_MAP}"
        )),
    }
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Unsigned(number) => Some(number as f64),
        Value::Signed(number) => Some(number as f64),
        Value::F32(number) => Some(number.into()),
        Value::F64(number) => Some(number),
        _ => None,
    }
}

fn shown(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
