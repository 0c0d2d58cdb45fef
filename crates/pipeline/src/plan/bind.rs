//! Finds the code behind a job's name, and gives it its flags, its shader and the states it reads.

use std::io;

use greenroom_abstractions::{
    Flags, Shader, SharedError,
    erased::{Body, JobParts, Read},
};
use indexmap::IndexMap;

use crate::{
    read::JobData,
    registry::{Code, Module, Slots},
    report::{ProblemKind, Problems, Source, Word, quote},
};

/// A job with no name left to look up.
pub(crate) struct Bound<F> {
    pub(crate) name: Word,
    /// The module whose file lists it.
    pub(crate) module: String,
    /// Where the state of the module that has its code is.
    pub(crate) slot: usize,
    pub(crate) reads: Vec<(usize, Read)>,
    /// `None` in a plan that is refused or only checked.
    pub(crate) body: Option<Body<F>>,
    pub(super) needs: Vec<&'static str>,
    pub(super) provides: Vec<&'static str>,
    pub(super) consumes: Vec<&'static str>,
}

/// A module that has something which a job asks for.
struct Holder<'a, F, T> {
    module: &'a str,
    code: &'a Code<F>,
    item: &'a T,
}

type JobHolder<'a, F> = Holder<'a, F, JobParts<Body<F>>>;

pub(super) struct Binder<'a, F> {
    modules: &'a [Module<'a, F>],
    jobs: IndexMap<&'a str, Vec<JobHolder<'a, F>>>,
    slots: &'a mut Slots,
    frame: Option<&'a mut F>,
    pub(super) problems: &'a mut Problems,
}

impl<'a, F> Binder<'a, F> {
    pub(super) fn new(
        modules: &'a [Module<'a, F>],
        slots: &'a mut Slots,
        frame: Option<&'a mut F>,
        problems: &'a mut Problems,
    ) -> Self {
        let mut jobs = IndexMap::<_, Vec<JobHolder<'_, F>>>::new();
        for (module, code) in modules.iter().filter_map(|module| Some((module, module.code?))) {
            for item in &code.jobs {
                let holders = jobs.entry(&*item.name).or_default();
                if holders.last().is_some_and(|last| last.module == module.name()) {
                    let (what, name) = ("code for the job", item.name.clone());
                    problems.push(
                        module.file.name.place.problem(ProblemKind::Duplicate { what, name }),
                    );
                }
                holders.push(Holder { module: module.name(), code, item });
            }
        }
        Self { modules, jobs, slots, frame, problems }
    }

    /// A name means a shader entry, else the module's own job, else any other module's.
    pub(super) fn bind(&mut self, module: &Module<'a, F>, name: &Word) -> Option<Bound<F>> {
        let entry = module.file.jobs.get(&name.text);
        if let Some(shader) = entry.and_then(|entry| entry.shader.as_ref()) {
            return self.bind_shader(module, name, shader);
        }
        let Some(holders) = self.jobs.get(&*name.text) else {
            let shaders = module.file.jobs.values().filter(|job| job.shader.is_some());
            self.unknown(name, shaders.map(|job| &*job.name.text));
            return None;
        };
        let own = holders.iter().find(|holder| holder.module == module.name());
        let what = || format!("the job `{}`", name.text);
        let &Holder { code, item, .. } =
            own.or_else(|| only(holders, name, what, self.problems))?;
        let (bound, body) = self.prepare(module, name, code, item);
        Some(Bound { body, ..bound })
    }

    /// Reports an `allJobData` entry that no group of its module lists.
    pub(super) fn unlisted(&mut self, entry: &JobData) {
        let name = &entry.name;
        if entry.shader.is_none() && !self.jobs.contains_key(&*name.text) {
            return self.unknown(name, []);
        }
        let advice = "an `allJobData` entry applies only where its own file lists the job";
        let kind = ProblemKind::Unused { what: "entry for", name: name.text.clone(), advice };
        self.problems.push(name.place.problem(kind).warning_if(true));
    }

    fn unknown<'s>(&mut self, name: &Word, shaders: impl IntoIterator<Item = &'s str>)
    where
        'a: 's,
    {
        // A check cannot see a game's own jobs.
        let problem = name.place.problem(ProblemKind::UnknownJob { name: name.text.clone() });
        let known = shaders.into_iter().chain(self.jobs.keys().map(|name| &**name));
        self.problems.push_misspelt(problem.warning_if(self.frame.is_none()), &name.text, known);
    }

    fn bind_shader(
        &mut self,
        module: &Module<'a, F>,
        name: &Word,
        path: &Word,
    ) -> Option<Bound<F>> {
        let source = shader_source(module, &path.text).map_err(|cause| {
            let file = module.config.beside(&path.text).display().to_string();
            self.problems.push(path.place.problem(ProblemKind::Unreadable { path: file, cause }));
        });
        let runners = self.holders(|code| code.shader_jobs.as_ref());
        if runners.is_empty() && self.frame.is_some() {
            let job = name.text.clone();
            self.problems.push(path.place.problem(ProblemKind::NoShaderJobs { job }));
        }
        let what = || "the code that runs shaders".into();
        let runner = only(&runners, path, what, self.problems)?;
        let (mut bound, compile) = self.prepare(module, name, runner.code, runner.item);
        if let (Some(compile), Ok(source), Some(frame), Some(state)) =
            (compile, source, &mut self.frame, &mut self.slots[bound.slot])
        {
            let shader = Shader { job: &name.text, path: source.path(), text: source.text() };
            match compile(frame, &mut **state, shader) {
                Ok(run) => bound.body = Some(Body::MainThread(run)),
                Err(cause) => {
                    let (job, cause) = (name.text.clone(), SharedError::new(cause));
                    self.problems.push(path.place.problem(ProblemKind::Shader { job, cause }));
                }
            }
        }
        Some(bound)
    }

    /// The job without its body, and what its flags make of it.
    fn prepare<B>(
        &mut self,
        module: &Module<'a, F>,
        name: &Word,
        code: &Code<F>,
        parts: &JobParts<B>,
    ) -> (Bound<F>, Option<B>) {
        let reads =
            parts.reads.iter().filter_map(|&read| Some((self.state(name, code, read)?, read)));
        let bound = Bound {
            name: name.clone(),
            module: module.name().into(),
            slot: code.slot,
            reads: reads.collect(),
            body: None,
            needs: parts.needs.clone(),
            provides: parts.provides.clone(),
            consumes: parts.consumes.clone(),
        };
        (bound, parse_flags(parts, name, module.file.jobs.get(&name.text), self.problems))
    }

    /// The slot of a state that a job of `reader` reads.
    fn state(&mut self, job: &Word, reader: &Code<F>, read: Read) -> Option<usize> {
        let holders = self.holders(|code| {
            (code.state_type == read.id && code.slot != reader.slot).then_some(&code.slot)
        });
        if holders.is_empty() {
            let kind = ProblemKind::MissingState { job: job.text.clone(), state: read.name };
            self.problems.push(job.place.problem(kind));
        }
        let what = || format!("the state `{}` that `{}` reads", read.name, job.text);
        Some(*only(&holders, job, what, self.problems)?.item)
    }

    fn holders<T>(&self, get: impl Fn(&'a Code<F>) -> Option<&'a T>) -> Vec<Holder<'a, F, T>> {
        let holder = |module: &Module<'a, F>| {
            Some(Holder { module: module.name(), code: module.code?, item: get(module.code?)? })
        };
        self.modules.iter().filter_map(holder).collect()
    }
}

/// The one holder. More than one is reported here, and none by the caller.
fn only<'h, 'a, F, T>(
    holders: &'h [Holder<'a, F, T>],
    at: &Word,
    what: impl FnOnce() -> String,
    problems: &mut Problems,
) -> Option<&'h Holder<'a, F, T>> {
    if holders.len() > 1 {
        let modules = quote(holders.iter().map(|holder| holder.module), " and ");
        problems.push(at.place.problem(ProblemKind::Ambiguous { what: what(), modules }));
        return None;
    }
    holders.first()
}

/// A file that configures a built-in module need not come with copies of that module's shaders.
fn shader_source<'a, F>(module: &Module<'a, F>, path: &str) -> Result<&'a Source, String> {
    let embedded = module.code.and_then(|code| code.config.shaders.get(path)?.as_ref().ok());
    match (module.config.shaders.get(path), embedded) {
        (Some(Ok(source)), _) => Ok(source),
        (Some(Err(error)), Some(source)) if error.kind() == io::ErrorKind::NotFound => Ok(source),
        (Some(Err(error)), _) => Err(error.to_string()),
        (None, _) => Err("the module does not embed it".into()),
    }
}

fn parse_flags<B>(
    parts: &JobParts<B>,
    name: &Word,
    entry: Option<&JobData>,
    problems: &mut Problems,
) -> Option<B> {
    let words = entry.map_or(&[][..], |entry| &entry.flags);
    let error = match (parts.bind)(&words.iter().map(|word| &word.text).collect::<Flags>()) {
        Ok(body) => return Some(body),
        Err(error) => error,
    };
    for bad in error.flags() {
        let (job, expected) = (name.text.clone(), bad.expected.clone());
        if let Some(word) = bad.index.and_then(|index| words.get(index)) {
            let kind = ProblemKind::BadFlag { job, flag: word.text.clone(), expected };
            let allowed = bad.allowed.iter().map(String::as_str);
            problems.push_misspelt(word.place.problem(kind), &word.text, allowed);
        } else {
            let place = &entry.map_or(name, |entry| &entry.name).place;
            problems.push(place.problem(ProblemKind::MissingFlag { job, expected }));
        }
    }
    None
}
