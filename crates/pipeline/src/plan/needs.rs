//! Checks that what each job needs is certain to be there when it runs.

use std::slice;

use indexmap::{IndexMap, IndexSet};

use super::Bound;
use crate::{
    Element, Link,
    report::{ProblemKind, Problems},
};

/// `jobs` are in the order of `elements`, with `None` for a job whose code is not known.
/// Unless the pipeline is `whole`, a provider may be in the part that is missing. `consumers`
/// has a registered job for each thing that can be used up.
pub(super) fn check<F>(
    elements: &[Element],
    jobs: &[Option<Bound<F>>],
    whole: bool,
    consumers: &IndexMap<&str, &str>,
    problems: &mut Problems,
) {
    let mut checker = Checker { all: jobs, rest: jobs.iter(), whole, unknown_ran: false, problems };
    let mut left_over = Provided::new();
    checker.group(Link::Concat, elements, &mut left_over);
    if !whole || checker.unknown_ran {
        return;
    }
    for what in left_over {
        let maker = jobs.iter().flatten().rfind(|job| job.provides.contains(&what));
        if let Some((Bound { name, .. }, &consumer)) = maker.zip(consumers.get(what)) {
            let kind =
                ProblemKind::LeftOver { job: name.text.clone(), what, consumer: consumer.into() };
            problems.push(name.place.problem(kind));
        }
    }
}

type Provided = IndexSet<&'static str>;

struct Checker<'a, F> {
    all: &'a [Option<Bound<F>>],
    rest: slice::Iter<'a, Option<Bound<F>>>,
    whole: bool,
    /// An unknown job may provide anything.
    unknown_ran: bool,
    problems: &'a mut Problems,
}

impl<F> Checker<'_, F> {
    fn group(&mut self, link: Link, elements: &[Element], provided: &mut Provided) {
        // What one branch of a `merge` provides counts only once all of them are done.
        let mut by_branches = Provided::new();
        for element in elements {
            let before = (link == Link::Merge).then(|| provided.clone());
            match element {
                Element::Job { .. } => self.job(provided),
                Element::Group { link, elements, .. } => self.group(*link, elements, provided),
            }
            if let Some(before) = before {
                by_branches.extend(provided.extract_if(.., |what| !before.contains(what)));
            }
        }
        provided.append(&mut by_branches);
    }

    fn job(&mut self, provided: &mut Provided) {
        let Some(Some(job)) = self.rest.next() else {
            self.unknown_ran = true;
            return;
        };
        for &need in &job.needs {
            if !provided.contains(need)
                && !self.unknown_ran
                && let Some(advice) = self.advice(need)
            {
                let kind = ProblemKind::UnmetNeed { job: job.name.text.clone(), need, advice };
                self.problems.push(job.name.place.problem(kind));
            }
        }
        provided.retain(|what| !job.consumes.contains(what));
        provided.extend(&job.provides);
    }

    fn advice(&self, need: &str) -> Option<String> {
        let earlier = &self.all[..self.all.len() - self.rest.len() - 1];
        let consumer = earlier.iter().flatten().rfind(|job| job.consumes.contains(&need));
        let provider = self.all.iter().flatten().find(|job| job.provides.contains(&need));
        Some(match (consumer, provider) {
            (Some(job), Some(_)) => {
                format!("run it before `{}`, which uses that up", job.name.text)
            }
            (_, Some(job)) => format!("run it after `{}`, which provides that", job.name.text),
            (_, None) if self.whole => "no job in this pipeline provides that".into(),
            (_, None) => return None,
        })
    }
}
