//! Checks that what each job needs is certain to be there when it runs.

use std::{collections::BTreeSet, slice};

use super::Bound;
use crate::{
    Element, Link,
    report::{ProblemKind, Problems},
};

/// `jobs` are in the order of `elements`, with `None` for a job whose code is not known.
pub(super) fn check<F>(elements: &[Element], jobs: &[Option<Bound<F>>], problems: &mut Problems) {
    let mut checker = Checker { all: jobs, rest: jobs.iter(), unknown_ran: false, problems };
    checker.group(Link::Concat, elements, &mut BTreeSet::new());
}

type Provided = BTreeSet<&'static str>;

struct Checker<'a, F> {
    all: &'a [Option<Bound<F>>],
    rest: slice::Iter<'a, Option<Bound<F>>>,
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
            if !provided.contains(need) && !self.unknown_ran {
                let (name, advice) = (job.name.text.clone(), self.advice(need));
                let kind = ProblemKind::UnmetNeed { job: name, need, advice };
                self.problems.push(job.name.place.problem(kind));
            }
        }
        provided.retain(|what| !job.consumes.contains(what));
        provided.extend(&job.provides);
    }

    fn advice(&self, need: &str) -> String {
        let earlier = &self.all[..self.all.len() - self.rest.len() - 1];
        let consumer = earlier.iter().flatten().rfind(|job| job.consumes.contains(&need));
        let provider = self.all.iter().flatten().find(|job| job.provides.contains(&need));
        match (consumer, provider) {
            (Some(job), Some(_)) => {
                format!("run it before `{}`, which uses that up", job.name.text)
            }
            (_, Some(job)) => format!("run it after `{}`, which provides that", job.name.text),
            (_, None) => "no job in this pipeline provides that".into(),
        }
    }
}
