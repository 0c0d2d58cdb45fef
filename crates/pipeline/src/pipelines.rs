use std::{borrow::Cow, rc::Rc, task::Poll};

use crate::{
    Change, Edit, JobError, Outline, Problems, plan,
    read::{Config, Files, default_files},
    registry::{Registry, Slots},
    run::Pipeline,
    watch::Watcher,
};

/// The pipelines that every host runs, in the order of their ids.
pub(crate) const STANDARD: [&str; 3] = ["init", "update", "render"];

/// A pipeline's name, looked up once. It stays good however the modules change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PipelineId(usize);

impl PipelineId {
    /// `init`, which a host runs before the first frame.
    pub const INIT: Self = Self(0);
    /// `update`, which a host runs once a frame.
    pub const UPDATE: Self = Self(1);
    /// `render`, which a host runs once a frame. A pending job is an error here.
    pub const RENDER: Self = Self(2);
}

/// The registered modules, and the plan that they merge into. `F` is the frame context.
pub struct Pipelines<F> {
    // The plan is declared first so that its shader programs drop before the states do.
    plan: Vec<Pipeline<F>>,
    /// By id: a name, and where that pipeline is in the plan.
    ids: Vec<(Cow<'static, str>, Option<usize>)>,
    registry: Registry<F>,
    slots: Slots,
    files: Rc<dyn Files>,
    watcher: Watcher,
}

impl<F: 'static> Pipelines<F> {
    /// Starts with no modules.
    pub fn new() -> Self {
        Self::with_files(default_files())
    }

    /// Pipelines whose module files are not on a disk.
    pub fn with_files(files: impl Files + 'static) -> Self {
        Self {
            plan: Vec::new(),
            ids: STANDARD.map(|name| (name.into(), None)).into(),
            registry: Registry::new(),
            slots: Slots::new(),
            files: Rc::new(files),
            watcher: Watcher::default(),
        }
    }

    /// Makes a change, or none of it. Shaders are compiled with `frame`, and warnings are logged.
    ///
    /// Modules that stay keep their state. A run that is held goes on under the new plan, and does
    /// not repeat the jobs that it had finished.
    pub fn apply(&mut self, change: Change<F>, frame: &mut F) -> Result<(), Problems> {
        let (mut registry, mut problems) = (self.registry.clone(), Problems::default());
        registry.change(change, &*self.files, &mut self.slots, &mut problems);
        self.commit(registry, frame, problems)?;
        self.watcher.follow(self.registry.files());
        Ok(())
    }

    /// Looks for saved [files](Change::file) and shaders, and tries each edit as a change. Call it
    /// between frames; it is cheap. Saves on the disk are noticed with the `watch` feature.
    pub fn poll(&mut self, frame: &mut F) -> Vec<Edit> {
        let mut watcher = std::mem::take(&mut self.watcher);
        let edits = watcher.poll(&*self.files.clone(), |configs: &[&Rc<Config>]| {
            let mut registry = self.registry.clone();
            configs.iter().for_each(|config| registry.update(config));
            self.commit(registry, frame, Problems::default())
        });
        self.watcher = watcher;
        edits
    }

    /// The id of a pipeline of your own, whether or not a module has it yet.
    pub fn id(&mut self, name: &str) -> PipelineId {
        PipelineId(self.ids.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.ids.push((name.to_owned().into(), position(&self.plan, name)));
            self.ids.len() - 1
        }))
    }

    /// Runs a pipeline's jobs. One that no module has is done at once.
    ///
    /// `Pending` means that a job is not done, and the next call goes on from there. After an
    /// error the next call starts from the top.
    pub fn run(&mut self, id: PipelineId, frame: &mut F) -> Result<Poll<()>, JobError> {
        let Some(&(_, Some(index))) = self.ids.get(id.0) else { return Ok(Poll::Ready(())) };
        self.plan[index].run(frame, &mut self.slots, id != PipelineId::RENDER)
    }

    /// The merged pipelines, with how long each job last took.
    pub fn show(&self) -> Vec<Outline> {
        let mut outlines: Vec<_> = self.plan.iter().map(Pipeline::outline).collect();
        let rank = |name: &str| STANDARD.iter().take_while(|&&standard| standard != name).count();
        outlines.sort_by_key(|outline| rank(&outline.name));
        outlines
    }

    /// The state of the first module whose state is an `S`.
    pub fn state<S: 'static>(&self) -> Option<&S> {
        self.registry.code().find_map(|code| self.slots[code.slot].as_ref()?.downcast_ref())
    }

    fn commit(
        &mut self,
        registry: Registry<F>,
        frame: &mut F,
        mut problems: Problems,
    ) -> Result<(), Problems> {
        let wanted: Vec<_> = self.ids.iter().map(|(name, _)| &**name).collect();
        let planned = plan::build(&registry, &mut self.slots, Some(frame), &wanted, &mut problems);
        if problems.errors() > 0 {
            drop(planned);
            self.registry.sweep(&mut self.slots);
            return Err(problems);
        }
        problems.iter().for_each(|warning| log::warn!("{warning:#}"));
        for file in registry.resting() {
            log::info!("{} rests until its module is back", file.path.display());
        }

        let mut plan: Vec<_> = planned.into_iter().map(Pipeline::new).collect();
        for pipeline in &mut plan {
            if let Some(index) = position(&self.plan, pipeline.name()) {
                pipeline.inherit(&self.plan[index]);
            }
        }
        for (name, index) in &mut self.ids {
            *index = position(&plan, name);
        }
        (self.plan, self.registry) = (plan, registry);
        self.registry.sweep(&mut self.slots);
        Ok(())
    }
}

impl<F: 'static> Default for Pipelines<F> {
    fn default() -> Self {
        Self::new()
    }
}

/// A plan is sorted by name.
fn position<F>(plan: &[Pipeline<F>], name: &str) -> Option<usize> {
    plan.binary_search_by_key(&name, Pipeline::name).ok()
}
