use std::path::PathBuf;

use greenroom_abstractions::PipelineModule;

/// Changes to the set of modules, which [`Pipelines::apply`](crate::Pipelines::apply) makes all
/// together or not at all. Only the result has to be sound, not each step on the way.
#[must_use = "a change does nothing until it is applied"]
pub struct Change<F>(pub(crate) Vec<Step<F>>);

pub(crate) enum Step<F> {
    Register(PipelineModule<F>),
    Replace(PipelineModule<F>),
    Remove(String),
    Set(&'static str, Vec<PipelineModule<F>>),
    File(PathBuf),
    DefaultFile(PathBuf),
}

impl<F> Change<F> {
    /// A change that changes nothing.
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds a module after those already registered.
    pub fn register(self, module: PipelineModule<F>) -> Self {
        self.then(Step::Register(module))
    }

    /// Puts a module, with its new state, in the place of the one of the same name.
    pub fn replace(self, module: PipelineModule<F>) -> Self {
        self.then(Step::Replace(module))
    }

    /// Removes the module of this name, and its file if it has one.
    pub fn remove(self, name: impl Into<String>) -> Self {
        self.then(Step::Remove(name.into()))
    }

    /// Puts modules in the place of those last set under this `role`, such as `renderer`.
    ///
    /// A [file](Self::file) that configured one of the old modules rests until a module of that
    /// name is back.
    pub fn set(
        self,
        role: &'static str,
        modules: impl IntoIterator<Item = PipelineModule<F>>,
    ) -> Self {
        self.then(Step::Set(role, modules.into_iter().collect()))
    }

    /// Adds a module file from the disk, whose edits [`Pipelines::poll`](crate::Pipelines::poll)
    /// then picks up. If a module written in Rust has its name, it becomes that module's
    /// configuration, and the module keeps its place and its state.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        self.then(Step::File(path.into()))
    }

    /// Adds a module file that gives way to a later one of this change with the same name.
    pub fn default_file(self, path: impl Into<PathBuf>) -> Self {
        self.then(Step::DefaultFile(path.into()))
    }

    fn then(mut self, step: Step<F>) -> Self {
        self.0.push(step);
        self
    }
}

impl<F> Default for Change<F> {
    fn default() -> Self {
        Self::new()
    }
}
