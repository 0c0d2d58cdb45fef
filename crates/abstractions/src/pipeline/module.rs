use std::{fmt, marker::PhantomData};

use super::{Job, ShaderJobs, erased::ModuleParts};

/// A module file, with the jobs that it orders and the state that they share.
///
/// `F` is the frame context, which a run lends to each job on the main thread.
///
/// ```
/// use greenroom_abstractions::{Flags, Job, PipelineModule};
///
/// struct Frame { brightness: f32 }
/// struct Fade { frames: u32 }
///
/// let file = r#"{
///     "pipelineName": "fade",
///     "allPipelineData": [{ "name": "update", "first_group": "all", "groups": [
///         { "name": "all", "link": "concat", "elements": [
///             { "name": "count", "type_": "job" }, { "name": "dim", "type_": "job" }
///         ] }
///     ] }],
///     "allJobData": [{ "name": "dim", "flags": ["0.01"] }]
/// }"#;
/// let rate = |flags: &Flags| flags.only("a rate")?.parse::<f32>("a number");
/// let module = PipelineModule::<Frame>::builder("fade.json", file, Fade { frames: 0 })
///     .job(Job::new("count", |_, fade: &mut Fade| Ok(fade.frames += 1)).provides("a count"))
///     .job(
///         Job::with_input("dim", rate, |frame: &mut Frame, fade: &mut Fade, input| {
///             frame.brightness = 1.0 - input.flags * fade.frames as f32;
///             Ok(())
///         })
///         .needs("a count"),
///     )
///     .build();
/// ```
pub struct PipelineModule<F>(ModuleParts<F>);

impl<F: 'static> PipelineModule<F> {
    /// Starts a module from its file's JSON `text` and its own `state`, which may be `()`.
    /// Reports call the file `path`; nothing is read from there.
    pub fn builder<S: 'static>(
        path: impl Into<String>,
        text: impl Into<String>,
        state: S,
    ) -> ModuleBuilder<F, S> {
        let parts = ModuleParts {
            path: path.into(),
            text: text.into(),
            state: Box::new(state),
            jobs: Vec::new(),
            shader_jobs: None,
            shaders: Vec::new(),
        };
        ModuleBuilder { parts, state: PhantomData }
    }

    /// Takes the module apart, for a runner.
    pub fn into_parts(self) -> ModuleParts<F> {
        self.0
    }
}

impl<F> fmt::Debug for PipelineModule<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PipelineModule").field(&self.0.path).finish()
    }
}

/// A [`PipelineModule`] whose state, `S`, is still known.
#[must_use]
pub struct ModuleBuilder<F, S> {
    parts: ModuleParts<F>,
    state: PhantomData<S>,
}

impl<F, S> ModuleBuilder<F, S> {
    /// Adds a job, which runs where a module file lists it.
    pub fn job<Thread>(mut self, job: Job<F, S, Thread>) -> Self {
        self.parts.jobs.push(job.parts);
        self
    }

    /// Makes this the module that runs every module's `shader` entries.
    pub fn shader_jobs(mut self, jobs: ShaderJobs<F, S>) -> Self {
        self.parts.shader_jobs = Some(jobs.parts);
        self
    }

    /// Embeds the shader that this module's file calls `path`.
    pub fn shader(mut self, path: impl Into<String>, text: impl Into<String>) -> Self {
        self.parts.shaders.push((path.into(), text.into()));
        self
    }

    /// Finishes the module. It is checked when it is registered.
    pub fn build(self) -> PipelineModule<F> {
        PipelineModule(self.parts)
    }
}
