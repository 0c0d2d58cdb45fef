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
    report::Problems,
};

/// The modules' states, by slot. They live apart from the registry so that they outlast its copies.
pub(crate) type Slots = Vec<Option<Box<dyn Any>>>;

/// A module written in Rust.
pub(crate) struct Code<F> {
    pub(crate) config: Rc<Config>,
    pub(crate) slot: usize,
    pub(crate) state_type: TypeId,
    pub(crate) jobs: Vec<JobParts<Body<F>>>,
    pub(crate) shader_jobs: Option<JobParts<Compile<F>>>,
}

/// A module written in Rust, or with no `code` a module file.
struct Entry<F> {
    config: Rc<Config>,
    code: Option<Code<F>>,
    role: Option<&'static str>,
}

/// A module with the configuration that is in force.
pub(crate) struct Module<'a, F> {
    pub(crate) file: &'a ModuleFile,
    pub(crate) config: &'a Config,
    pub(crate) code: Option<&'a Code<F>>,
}

pub(crate) struct Registry<F> {
    entries: Vec<Rc<Entry<F>>>,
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
                Step::Register(module) => {
                    self.entries.push(Entry::code(module, None, slots).into())
                }
                Step::DefaultFile(path) => {
                    let file = Entry::file(Config::read(&path, files).into());
                    defaults.push(file.clone());
                    self.entries.push(file);
                }
                Step::File(path) => {
                    let file = Entry::file(Config::read(&path, files).into());
                    let is_its =
                        |old: &mut Rc<Entry<F>>| old.name().is_some() && old.name() == file.name();
                    let place = |old| self.entries.iter().position(|entry| Rc::ptr_eq(entry, &old));
                    let replaced = defaults.extract_if(.., is_its).next().and_then(place);
                    match replaced {
                        Some(index) => self.entries[index] = file,
                        None => self.entries.push(file),
                    }
                }
                Step::Remove(name) => {
                    if self.find(&name, |_| true, problems).is_some() {
                        self.entries.retain(|entry| entry.name() != Some(&name));
                    }
                }
                Step::Replace(module) => {
                    let mut new = Entry::code(module, None, slots);
                    let is_code = |entry: &Entry<F>| entry.code.is_some();
                    match new.name().and_then(|name| self.find(name, is_code, problems)) {
                        Some(index) => {
                            new.role = self.entries[index].role;
                            self.entries[index] = new.into();
                        }
                        None => self.entries.push(new.into()),
                    }
                }
                Step::Set(role, modules) => {
                    let has_role = |entry: &Rc<Entry<F>>| entry.role == Some(role);
                    let at = self.entries.iter().position(has_role).unwrap_or(self.entries.len());
                    for old in self.entries.extract_if(.., |entry| has_role(entry)) {
                        self.away.extend(old.name().map(Into::into));
                    }
                    let new = modules.into_iter().map(|new| Entry::code(new, Some(role), slots));
                    self.entries.splice(at..at, new.map(Rc::new));
                }
            }
        }
    }

    /// Takes a newer reading of a registered file.
    pub(crate) fn update(&mut self, config: &Rc<Config>) {
        for entry in &mut self.entries {
            if entry.code.is_none() && entry.config.path == config.path {
                *entry = Entry::file(config.clone());
            }
        }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Rc<Config>> {
        self.entries.iter().filter(|entry| entry.code.is_none()).map(|entry| &entry.config)
    }

    pub(crate) fn code(&self) -> impl Iterator<Item = &Code<F>> {
        self.entries.iter().filter_map(|entry| entry.code.as_ref())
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
            let (config, code) = (&*entry.config, entry.code.as_ref());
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
        let found = self.entries.iter().position(|e| fits(e) && e.name() == Some(name));
        if found.is_none() {
            let names = self.entries.iter().filter(|e| fits(e)).filter_map(|e| e.name());
            problems.unknown("module", name, None, names);
        }
        found
    }
}

impl<F> Clone for Registry<F> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), away: self.away.clone() }
    }
}

impl<F: 'static> Entry<F> {
    fn code(module: PipelineModule<F>, role: Option<&'static str>, slots: &mut Slots) -> Self {
        let parts = module.into_parts();
        let slot = slots.iter().position(Option::is_none).unwrap_or_else(|| {
            slots.push(None);
            slots.len() - 1
        });
        let state_type = <dyn Any>::type_id(&*parts.state);
        slots[slot] = Some(parts.state);
        let config = Rc::new(Config::embedded(&parts.path, &parts.text, &parts.shaders));
        let (jobs, shader_jobs) = (parts.jobs, parts.shader_jobs);
        let code = Code { config: config.clone(), slot, state_type, jobs, shader_jobs };
        Self { config, code: Some(code), role }
    }

    fn file(config: Rc<Config>) -> Rc<Self> {
        Rc::new(Self { config, code: None, role: None })
    }

    fn name(&self) -> Option<&str> {
        self.config.name()
    }
}

impl<'a, F> Module<'a, F> {
    pub(crate) fn name(&self) -> &'a str {
        &self.file.name.text
    }
}
