use std::{error::Error, fmt};

use greenroom_syntax::nearest;
use indexmap::{IndexMap, map::Entry};
use miette::{Diagnostic, Severity};

use super::{Place, Problem, ProblemKind, Word, quote};

/// How many errors are kept, and how many warnings.
const MOST_KEPT: usize = 100;

/// Everything that is wrong with a set of modules. `{:#}` writes one line for each problem.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    kept: Vec<Problem>,
    errors: usize,
    warnings: usize,
}

impl Problems {
    /// The problems, in the order found: the first 100 errors and the first 100 warnings.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.kept.iter()
    }

    /// How many of the problems stop the plan from running.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// How many do not.
    pub fn warnings(&self) -> usize {
        self.warnings
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub(crate) fn push(&mut self, problem: Problem) {
        self.push_misspelt(problem, "", []);
    }

    /// Adds a problem, with whichever of the `known` names is near to `name`.
    pub(crate) fn push_misspelt<'a>(
        &mut self,
        mut problem: Problem,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        // A job that two pipelines list is checked twice.
        if self.kept.iter().any(|kept| kept.repeats(&problem)) {
            return;
        }
        let count = if problem.is_warning() { &mut self.warnings } else { &mut self.errors };
        *count += 1;
        if *count <= MOST_KEPT {
            problem.nearest = problem.nearest.or_else(|| nearest(name, known).map(Into::into));
            self.kept.push(problem);
        }
    }

    /// Reports a `name` that is none of the `choices`.
    pub(crate) fn unknown<'a>(
        &mut self,
        what: &'static str,
        name: &str,
        place: Option<&Place>,
        choices: impl Iterator<Item = &'a str> + Clone,
    ) {
        let listed = Some(quote(choices.clone(), ", ")).filter(|listed| !listed.is_empty());
        let listed = listed.unwrap_or("none".into());
        let kind = ProblemKind::UnknownName { what, name: name.into(), choices: listed };
        self.push_misspelt(Problem::new(kind, place.cloned()), name, choices);
    }

    pub(crate) fn duplicate(&mut self, what: &'static str, first: &Word, second: &Word) {
        let kind = ProblemKind::Duplicate { what, name: second.text.clone() };
        self.push(second.place.problem(kind).first_at(&first.place));
    }

    /// Keeps the first item of each name, and reports the rest.
    pub(crate) fn dedup<T>(
        &mut self,
        what: &'static str,
        items: &mut Vec<T>,
        name: impl Fn(&T) -> &Word,
    ) {
        let mut seen = IndexMap::new();
        items.retain(|item| match seen.entry(name(item).text.clone()) {
            Entry::Vacant(entry) => {
                entry.insert(name(item).clone());
                true
            }
            Entry::Occupied(first) => {
                self.duplicate(what, first.get(), name(item));
                false
            }
        });
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let lines: Vec<_> = self.iter().map(|problem| format!("{problem:#}")).collect();
            return f.write_str(&lines.join("\n"));
        }
        let Some(worst) = self.iter().min_by_key(|problem| problem.is_warning()) else {
            return f.write_str("no problems");
        };
        match self.errors + self.warnings {
            1 => write!(f, "{worst:#}"),
            count => write!(f, "{count} problems, starting with {worst:#}"),
        }
    }
}

impl Error for Problems {}

impl Diagnostic for Problems {
    fn severity(&self) -> Option<Severity> {
        Some(if self.errors == 0 { Severity::Warning } else { Severity::Error })
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        Some(Box::new(self.iter().map(|problem| problem as &dyn Diagnostic)))
    }
}
