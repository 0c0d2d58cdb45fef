//! From modules to a plan: each module's groups become a tree, the trees of one pipeline merge,
//! each job finds its code and parses its flags, and then the needs are checked.

mod bind;
mod merge;
mod needs;
mod tree;

use indexmap::{IndexMap, IndexSet};

use std::collections::BTreeMap;

pub(crate) use bind::Bound;

use self::{bind::Binder, merge::Part};
use crate::{
    Outline,
    outline::walk,
    read::{Kind, ModuleFile},
    registry::{Module, Registry, Slots},
    report::{ProblemKind, Problems, Word},
};

/// A merged pipeline, with its jobs in the outline's order.
pub(crate) type Planned<F> = (Outline, Vec<Bound<F>>);

/// A pipeline whose jobs are still only names.
pub(crate) struct Merged<'a> {
    pub(crate) outline: Outline,
    /// Each job that a module lists, with that module's index.
    listed: Vec<(usize, &'a Word)>,
    /// Whether the outline holds all that the modules meant it to.
    whole: bool,
}

/// Merges the pipelines of each name, and gives them sorted by it. This needs no job code.
pub(crate) fn merge_all<'a, F>(
    modules: &[Module<'a, F>],
    problems: &mut Problems,
) -> Vec<Merged<'a>> {
    let mut pipelines = BTreeMap::<&str, Vec<_>>::new();
    for (index, module) in modules.iter().enumerate() {
        let names: IndexSet<_> = module.file.pipelines.iter().map(|p| &*p.name.text).collect();
        for order in module.file.orders.values().filter(|o| !names.contains(&*o.pipeline.text)) {
            let Word { text, place } = &order.pipeline;
            problems.unknown("pipeline", text, Some(place), names.iter().copied());
        }
        for pipeline in &module.file.pipelines {
            pipelines.entry(&pipeline.name.text).or_default().push((index, pipeline));
        }
    }
    let merged = pipelines.into_iter().map(|(name, members)| {
        let (errors, mut listed, mut parts) = (problems.errors(), Vec::new(), Vec::new());
        for (index, pipeline) in members {
            let file = modules[index].file;
            let (root, jobs) = tree::build(&file.name.text, pipeline, problems);
            listed.extend(jobs.into_iter().map(|job| (index, job)));
            parts.push(Part { module: &file.name, root, order: file.orders.get(name) });
        }
        let elements = merge::merge(name, &parts, problems);
        let whole = problems.errors() == errors;
        Merged { outline: Outline { name: name.into(), elements }, listed, whole }
    });
    merged.collect()
}

/// Plans every pipeline. The result can run only if there was a `frame` and there are no errors.
/// `wanted` names the pipelines that someone is known to run.
pub(crate) fn build<F: 'static>(
    registry: &Registry<F>,
    slots: &mut Slots,
    frame: Option<&mut F>,
    wanted: &[&str],
    problems: &mut Problems,
) -> Vec<Planned<F>> {
    let modules = registry.modules(problems);
    let merged = merge_all(&modules, problems);
    let mut binder = Binder::new(&modules, slots, frame, problems);
    let all_jobs = registry.code().flat_map(|code| &code.jobs);
    let consumers =
        all_jobs.flat_map(|job| job.consumes.iter().map(|&what| (what, &*job.name))).collect();
    let mut planned = Vec::new();
    for Merged { outline, listed, whole } in merged {
        let bind = |(index, job): (usize, &Word)| {
            let module = &modules[index];
            Some(((module.name(), job.text.clone()), binder.bind(module, job)?))
        };
        let mut bound: IndexMap<_, _> = listed.into_iter().filter_map(bind).collect();
        let jobs = walk(&outline.elements).filter(|(_, element)| element.is_job());
        let jobs: Vec<_> = jobs
            .map(|(_, job)| bound.swap_remove(&(job.module(), job.name().to_owned())))
            .collect();
        needs::check(&outline.elements, &jobs, whole, &consumers, binder.problems);
        planned.push((outline, jobs.into_iter().flatten().collect()));
    }
    for module in &modules {
        let listed = listed_jobs(module.file);
        let entries = module.file.jobs.values();
        entries
            .filter(|job| !listed.contains(&*job.name.text))
            .for_each(|job| binder.unlisted(job));
    }
    // After any other error, a job may only seem to be missing.
    if problems.errors() == 0 {
        report_left_out_jobs(&modules, problems);
    }
    warn_of_idle_pipelines(registry, &modules, wanted, problems);
    planned
}

fn listed_jobs(file: &ModuleFile) -> IndexSet<&str> {
    let groups = file.pipelines.iter().flat_map(|pipeline| &pipeline.groups);
    let jobs = groups.flat_map(|group| &group.elements).filter(|(kind, _)| *kind == Kind::Job);
    jobs.map(|(_, job)| &*job.text).collect()
}

fn report_left_out_jobs<F>(modules: &[Module<'_, F>], problems: &mut Problems) {
    let listed: IndexSet<_> = modules.iter().flat_map(|module| listed_jobs(module.file)).collect();
    for module in modules {
        let jobs = module.code.iter().flat_map(|code| &code.jobs);
        for job in jobs.filter(|job| job.is_essential && !listed.contains(&*job.name)) {
            let kind = ProblemKind::LeftOut { job: job.name.clone() };
            problems.push(module.file.name.place.problem(kind));
        }
    }
}

/// A file that says `rendr` is sound, and would otherwise do nothing without a word.
fn warn_of_idle_pipelines<F: 'static>(
    registry: &Registry<F>,
    modules: &[Module<'_, F>],
    wanted: &[&str],
    problems: &mut Problems,
) {
    let in_code = registry.code().flat_map(|code| &code.config.file).flat_map(|f| &f.pipelines);
    let known: IndexSet<_> = in_code.map(|p| &*p.name.text).chain(wanted.iter().copied()).collect();
    let names = modules.iter().flat_map(|module| &module.file.pipelines).map(|p| &p.name);
    for name in names.filter(|name| !known.contains(&*name.text)) {
        let advice = "a pipeline other than `init`, `update` and `render` needs code that runs it";
        let kind = ProblemKind::Unused { what: "pipeline", name: name.text.clone(), advice };
        let warning = name.place.problem(kind).warning_if(true);
        problems.push_misspelt(warning, &name.text, known.iter().copied());
    }
}
