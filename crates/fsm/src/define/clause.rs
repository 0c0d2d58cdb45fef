//! Reads parameters' names, and conditions such as `speed > 0.1 && !grounded`.

use greenroom_media::Name;

use super::{ProblemKind, problem::Problems, word::Word};
use crate::{
    Parameter,
    condition::{Clause, Comparison, Condition},
    parameter::MAX_PARAMETERS,
};

const TIME: &str = "time";
const FINISHED: &str = "finished";

/// Longest first, so that `>=` is not taken for `>`.
const COMPARISONS: [(&str, Comparison); 6] = [
    (">=", f32::ge),
    ("<=", f32::le),
    ("==", f32::eq),
    ("!=", f32::ne),
    (">", f32::gt),
    ("<", f32::lt),
];

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|char| char.is_alphanumeric() || char == '_')
}

/// The parameters in order of name, without those that are wrong.
pub(super) fn declare(
    written: &[(Word, Parameter)],
    problems: &mut Problems,
) -> Vec<(Name, Parameter)> {
    if let Some((extra, _)) = written.get(MAX_PARAMETERS) {
        problems.push(extra, ProblemKind::Limit { what: "parameters", limit: MAX_PARAMETERS });
    }
    let mut declared = Vec::<(Name, _)>::new();
    for (word, initial) in written.iter().take(MAX_PARAMETERS) {
        let name = word.text.as_str();
        if !is_name(name) || [TIME, FINISHED].contains(&name) {
            let found = format!("`{name}` cannot name a parameter");
            let help = "use letters, digits and `_`; `time` and `finished` are built in";
            problems.push(word, ProblemKind::Syntax { found, help });
        } else if declared.iter().any(|&(earlier, _)| earlier == name) {
            problems.duplicate("parameter", word);
        } else {
            declared.push((Name::intern(name), *initial));
        }
    }
    declared.sort_by_key(|&(name, _)| name);
    declared
}

pub(super) fn condition(
    when: &Word,
    parameters: &[(Name, Parameter)],
    problems: &mut Problems,
) -> Condition {
    if when.text.trim().is_empty() {
        return Condition::default();
    }
    let clauses = when.text.split("&&").map(str::trim);
    Condition(clauses.filter_map(|text| clause(when, text, parameters, problems)).collect())
}

enum Test {
    Is(bool),
    Compare(Comparison, f32),
}

fn parse(clause: &str) -> Option<(&str, Test)> {
    let comparison =
        COMPARISONS.iter().find_map(|&(sign, it)| Some((clause.split_once(sign)?, it)));
    let (name, test) = match (comparison, clause.strip_prefix('!')) {
        (Some(((name, bound), compare)), _) => {
            let bound = bound.trim().parse().ok().filter(|bound: &f32| !bound.is_nan())?;
            (name.trim(), Test::Compare(compare, bound))
        }
        (None, Some(name)) => (name.trim(), Test::Is(false)),
        (None, None) => (clause, Test::Is(true)),
    };
    is_name(name).then_some((name, test))
}

fn clause(
    when: &Word,
    text: &str,
    parameters: &[(Name, Parameter)],
    problems: &mut Problems,
) -> Option<Clause> {
    let Some((name, test)) = parse(text) else {
        let found = format!("cannot read the condition `{text}`");
        let help = "write clauses such as `jump`, `!grounded` or `speed > 0.5`, joined by `&&`; \
                    for \"or\", add a second transition";
        return problems.add(&when.part(text), ProblemKind::Syntax { found, help });
    };
    let declared = parameters.iter().position(|&(known, _)| known == name);
    let kind = match (name, declared, test) {
        (TIME, _, Test::Compare(compare, bound)) => return Some(Clause::Time(compare, bound)),
        (FINISHED, _, Test::Is(wanted)) => return Some(Clause::Finished(wanted)),
        (TIME, ..) => "number",
        (FINISHED, ..) => "flag",
        (_, Some(index), test) => match (parameters[index].1, test) {
            (Parameter::Trigger(_), Test::Is(true)) => return Some(Clause::Trigger(index)),
            (Parameter::Flag(_), Test::Is(wanted)) => return Some(Clause::Flag(index, wanted)),
            (Parameter::Number(_), Test::Compare(compare, bound)) => {
                return Some(Clause::Number(index, compare, bound));
            }
            (other, _) => other.kind(),
        },
        (_, None, _) => {
            let known = parameters.iter().map(|(name, _)| name.as_str()).chain([TIME, FINISHED]);
            problems.unknown("parameter", &when.part(name), known);
            return None;
        }
    };
    let wrong = ProblemKind::WrongType { name: name.into(), kind, clause: text.into() };
    problems.add(&when.part(text), wrong)
}
