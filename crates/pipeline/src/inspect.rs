//! What tools can learn of module files with no frame and no device.

use std::path::Path;

use greenroom_abstractions::PipelineModule;
use indexmap::IndexSet;

use crate::{
    Change, Outline, Problem, Problems,
    pipelines::STANDARD,
    plan,
    registry::{Registry, Slots},
};

/// Merges `files`, registered in this order after the `built_in` modules, and returns one pipeline.
///
/// Only names are looked at, so no job needs code and no shader needs to exist. Every anchor has to
/// be there, as a module would have no place without it.
pub fn order<F: 'static>(
    pipeline: &str,
    built_in: Vec<PipelineModule<F>>,
    files: &[impl AsRef<Path>],
) -> Result<Outline, Problems> {
    let (registry, _) = register(built_in, files);
    let mut problems = Problems::default();
    let modules = registry.modules(&mut problems);
    let merged = plan::merge_all(&modules, &mut problems);
    if problems.errors() > 0 {
        return Err(problems);
    }
    let names = merged.iter().map(|merged| &*merged.outline.name);
    let found = merged.iter().find(|merged| merged.outline.name == pipeline);
    found.map(|merged| merged.outline.clone()).ok_or_else(|| {
        problems.unknown("pipeline", pipeline, None, names);
        problems
    })
}

/// Finds all that a game would refuse in `files`, short of compiling their shaders. An unknown job
/// is only a warning, as it may be the game's own.
///
/// Each of the `setups` is a set of built-in modules that a game could run with, such as the host's
/// and one renderer's. A file is judged in the setup that suits it best, so one that is written for
/// a single renderer passes.
pub fn check<F: 'static>(
    setups: impl IntoIterator<Item = Vec<PipelineModule<F>>>,
    files: &[impl AsRef<Path>],
) -> Problems {
    let mut setups: Vec<_> = setups.into_iter().map(|setup| register(setup, files)).collect();
    if setups.is_empty() {
        setups.push(register(Vec::new(), files));
    }
    let code = setups.iter().flat_map(|(registry, _)| registry.code());
    let built_in: IndexSet<_> =
        code.filter_map(|code| code.config.name().map(Into::into)).collect();
    let trials = setups.into_iter().map(|(mut registry, mut slots)| {
        let mut problems = Problems::default();
        registry.away.clone_from(&built_in);
        plan::build(&registry, &mut slots, None, &STANDARD, &mut problems);
        (registry, problems)
    });
    let trials: Vec<_> = trials.collect();

    let paths: Vec<_> = files.iter().map(|file| file.as_ref().display().to_string()).collect();
    let mut report = Problems::default();
    for (file, path) in files.iter().zip(&paths) {
        // A problem in a built-in module comes of some file, as when one takes its anchor away.
        let concerns = |problem: &&Problem| {
            problem.path().is_none_or(|at| at == path || paths.iter().all(|other| other != at))
        };
        let best = trials.iter().min_by_key(|(registry, problems)| {
            let rests = registry.resting().any(|resting| resting.path == file.as_ref());
            let own = || problems.iter().filter(concerns);
            (rests, own().filter(|problem| !problem.is_warning()).count(), own().count())
        });
        let found = best.into_iter().flat_map(|(_, problems)| problems.iter().filter(concerns));
        found.for_each(|problem| report.push(problem.clone()));
    }
    report
}

fn register<F: 'static>(
    built_in: Vec<PipelineModule<F>>,
    files: &[impl AsRef<Path>],
) -> (Registry<F>, Slots) {
    let change = built_in.into_iter().fold(Change::new(), Change::register);
    let change = files.iter().fold(change, |change, file| change.file(file.as_ref()));
    let (mut registry, mut slots) = (Registry::new(), Slots::new());
    // Only removing and replacing can fail at this point.
    registry.change(change, &crate::read::Disk, &mut slots, &mut Problems::default());
    (registry, slots)
}
