//! What is registered. A change is tried on a copy, which shares everything with the original.

use std::{
    any::{Any, TypeId},
    rc::Rc,
};

use greenroom_abstractions::{
    PipelineModule,
    erased::{Body, Compile, JobParts},
};
use indexmap::{IndexMap, IndexSet};

use crate::{
    change::{Change, Step},
    read::{Config, Files, ModuleFile},
    report::{Problem, ProblemKind, Problems},
};

/// The modules' states, by slot. They live apart from the registry so that they outlast its copies.
pub(crate) type Slots = Vec<Option<Box<dyn Any>>>;

/// A module written in Rust.
pub(crate) struct Code<F> {
    pub(crate) config: Config,
    pub(crate) slot: usize,
    pub(crate) state_type: TypeId,
    pub(crate) jobs: Vec<JobParts<Body<F>>>,
    pub(crate) shader_jobs: Option<JobParts<Compile<F>>>,
    role: Option<&'static str>,
}

enum Entry<F> {
    Code(Rc<Code<F>>),
    File(Rc<Config>),
}

/// A module with the configuration that is in force.
pub(crate) struct Module<'a, F> {
    pub(crate) file: &'a ModuleFile,
    pub(crate) config: &'a Config,
    pub(crate) code: Option<&'a Code<F>>,
}

pub(crate) struct Registry<F> {
    entries: Vec<Entry<F>>,
    /// Modules that gave way to others in their role. A file of such a name is no new module.
    pub(crate) away: IndexSet<String>,
}

impl<F: 'static> Registry<F> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), away: IndexSet::new() }
    }

    pub(crate) fn change(
        &mut self,
        change: Change<F>,
        files: &dyn Files,
        slots: &mut Slots,
        problems: &mut Problems,
    ) {
        let mut defaults = Vec::new();
        for step in change.0 {
            match step {
                Step::Register(module) => self.entries.push(Entry::code(module, None, slots)),
                Step::DefaultFile(path) => {
                    defaults.push(Rc::new(Config::read(&path, files)));
                    self.entries.extend(defaults.last().cloned().map(Entry::File));
                }
                Step::File(path) => {
                    let config = Rc::new(Config::read(&path, files));
                    let is_its =
                        |old: &mut Rc<Config>| old.name().is_some() && old.name() == config.name();
                    let replaced = defaults.extract_if(.., is_its).next().and_then(|old| {
                        self.entries.iter().position(|entry| std::ptr::eq(entry.config(), &*old))
                    });
                    match replaced {
                        Some(index) => self.entries[index] = Entry::File(config),
                        None => self.entries.push(Entry::File(config)),
                    }
                }
                Step::Remove(name) => {
                    if self.find(&name, |_| true, problems).is_some() {
                        self.entries.retain(|entry| entry.config().name() != Some(&name));
                    }
                }
                Step::Replace(module) => {
                    let mut code = Code::new(module, None, slots);
                    let is_code = |entry: &Entry<F>| entry.as_code().is_some();
                    match code.config.name().and_then(|name| self.find(name, is_code, problems)) {
                        Some(index) => {
                            code.role = self.entries[index].role();
                            self.entries[index] = Entry::Code(code.into());
                        }
                        None => self.entries.push(Entry::Code(code.into())),
                    }
                }
                Step::Set(role, modules) => {
                    let has_role = |entry: &Entry<F>| entry.role() == Some(role);
                    let at = self.entries.iter().position(has_role).unwrap_or(self.entries.len());
                    for old in self.entries.extract_if(.., |entry| has_role(entry)) {
                        self.away.extend(old.config().name().map(Into::into));
                    }
                    let new = modules.into_iter().map(|new| Entry::code(new, Some(role), slots));
                    self.entries.splice(at..at, new);
                }
            }
        }
    }

    /// Takes a newer reading of a registered file.
    pub(crate) fn update(&mut self, config: &Rc<Config>) {
        for entry in &mut self.entries {
            if matches!(entry, Entry::File(old) if old.path == config.path) {
                *entry = Entry::File(config.clone());
            }
        }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Rc<Config>> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::File(config) => Some(config),
            Entry::Code(_) => None,
        })
    }

    pub(crate) fn code(&self) -> impl Iterator<Item = &Code<F>> {
        self.entries.iter().filter_map(Entry::as_code)
    }

    /// The files that configure a module which is away.
    pub(crate) fn resting(&self) -> impl Iterator<Item = &Rc<Config>> {
        let is_away = |name: &str| {
            self.away.contains(name) && self.code().all(|code| code.config.name() != Some(name))
        };
        self.files().filter(move |file| file.name().is_some_and(is_away))
    }

    /// The modules in the order registered, each name once.
    pub(crate) fn modules(&self, problems: &mut Problems) -> Vec<Module<'_, F>> {
        let mut modules = Vec::new();
        for entry in &self.entries {
            let (config, code) = (entry.config(), entry.as_code());
            config.problems.iter().for_each(|problem| problems.push(problem.clone()));
            modules.extend(config.file.as_ref().map(|file| Module { file, config, code }));
        }
        // The first file of a name configures the module of that name; a second is a duplicate.
        let named = self.code().filter_map(|code| code.config.name());
        let mut configs: IndexMap<_, _> = named.map(|name| (name, None)).collect();
        modules.retain(|module| match (module.code, configs.get_mut(module.name())) {
            (None, Some(config @ None)) => {
                *config = Some((module.file, module.config));
                false
            }
            (None, None) => !self.away.contains(module.name()),
            _ => true,
        });
        for module in modules.iter_mut().filter(|module| module.code.is_some()) {
            if let Some(Some(configured)) = configs.get(module.name()) {
                (module.file, module.config) = *configured;
            }
        }
        problems.dedup("module", &mut modules, |module| &module.file.name);
        modules
    }

    /// Drops the states that no module here owns.
    pub(crate) fn sweep(&self, slots: &mut Slots) {
        let owned: IndexSet<_> = self.code().map(|code| code.slot).collect();
        for (_, state) in slots.iter_mut().enumerate().filter(|(slot, _)| !owned.contains(slot)) {
            *state = None;
        }
    }

    fn find(
        &self,
        name: &str,
        fits: impl Fn(&Entry<F>) -> bool,
        problems: &mut Problems,
    ) -> Option<usize> {
        let found = self.entries.iter().position(|e| fits(e) && e.config().name() == Some(name));
        if found.is_none() {
            let names = self.entries.iter().filter(|e| fits(e)).filter_map(|e| e.config().name());
            let kind = ProblemKind::unknown("module", name, names.clone());
            problems.push_misspelt(Problem::new(kind, None), name, names);
        }
        found
    }
}

impl<F> Clone for Registry<F> {
    fn clone(&self) -> Self {
        let entries = self.entries.iter().map(|entry| match entry {
            Entry::Code(code) => Entry::Code(code.clone()),
            Entry::File(config) => Entry::File(config.clone()),
        });
        Self { entries: entries.collect(), away: self.away.clone() }
    }
}

impl<F: 'static> Code<F> {
    fn new(module: PipelineModule<F>, role: Option<&'static str>, slots: &mut Slots) -> Self {
        let parts = module.into_parts();
        let slot = slots.iter().position(Option::is_none).unwrap_or_else(|| {
            slots.push(None);
            slots.len() - 1
        });
        let state_type = <dyn Any>::type_id(&*parts.state);
        slots[slot] = Some(parts.state);
        let config = Config::embedded(&parts.path, &parts.text, &parts.shaders);
        Self { config, slot, state_type, jobs: parts.jobs, shader_jobs: parts.shader_jobs, role }
    }
}

impl<F: 'static> Entry<F> {
    fn code(module: PipelineModule<F>, role: Option<&'static str>, slots: &mut Slots) -> Self {
        Self::Code(Code::new(module, role, slots).into())
    }

    fn as_code(&self) -> Option<&Code<F>> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }

    fn role(&self) -> Option<&'static str> {
        self.as_code()?.role
    }

    fn config(&self) -> &Config {
        match self {
            Self::Code(code) => &code.config,
            Self::File(config) => config,
        }
    }
}

impl<'a, F> Module<'a, F> {
    pub(crate) fn name(&self) -> &'a str {
        &self.file.name.text
    }
}
