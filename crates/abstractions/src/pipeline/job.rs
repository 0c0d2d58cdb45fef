use std::{
    any::{Any, TypeId, type_name},
    marker::PhantomData,
    rc::Rc,
    sync::Arc,
    task::Poll,
};

use super::{
    FlagError, Flags,
    erased::{Body, JobParts, OWN_STATE, Read, States, own, share},
};
use crate::Result;

/// One step of a pipeline, with the frame context `F` and its module's state `S`.
#[must_use]
pub struct Job<F, S, Thread = MainThread> {
    pub(super) parts: JobParts<Body<F>>,
    marker: PhantomData<(S, Thread)>,
}

/// Marks a [`Job`] that borrows the frame, and so stays on the thread that runs the pipeline.
pub enum MainThread {}

/// Marks a [`Job`] that a `merge` group may hand to another thread.
pub enum AnyThread {}

impl<F: 'static, S: 'static> Job<F, S> {
    /// A job that takes no flags and reads no other module.
    pub fn new<R: JobOutput>(
        name: impl Into<String>,
        run: impl Fn(&mut F, &mut S) -> Result<R> + 'static,
    ) -> Self {
        Self::with_input(name, Flags::none, move |frame, state, _| run(frame, state))
    }

    /// A job that also gets a [`JobInput`]. `parse` runs once, when the plan is built.
    pub fn with_input<P: 'static, R: JobOutput>(
        name: impl Into<String>,
        parse: impl Fn(&Flags) -> Result<P, FlagError> + 'static,
        run: impl Fn(&mut F, &mut S, JobInput<'_, P>) -> Result<R> + 'static,
    ) -> Self {
        let run = Rc::new(run);
        let parts = JobParts::new(name.into(), move |flags| {
            let (flags, run) = (parse(flags)?, run.clone());
            Ok(Body::MainThread(Box::new(move |frame, state, others| {
                run(frame, own(state), JobInput { flags: &flags, others }).map(R::progress)
            })))
        });
        Self { parts, marker: PhantomData }
    }

    /// Lets the job [read](JobInput::read) the state of the one other module whose state is a `T`.
    pub fn reads<T: 'static>(mut self) -> Self {
        self.parts.reads.push(Read::of::<T>());
        self
    }
}

impl<F: 'static, S: 'static> Job<F, S, AnyThread> {
    /// A job that does without the frame, so that a `merge` group can run it on another thread.
    /// The job has its module's state to itself, so it runs beside other modules' jobs only.
    pub fn parallel<P: Send + Sync + 'static, R: JobOutput>(
        name: impl Into<String>,
        parse: impl Fn(&Flags) -> Result<P, FlagError> + 'static,
        run: impl Fn(&mut S, JobInput<'_, P>) -> Result<R> + Send + Sync + 'static,
    ) -> Self
    where
        S: Send,
    {
        let run = Arc::new(run);
        let parts = JobParts::new(name.into(), move |flags| {
            let (flags, run) = (parse(flags)?, run.clone());
            Ok(Body::AnyThread {
                run: Box::new(move |state, others| {
                    run(own(state), JobInput { flags: &flags, others }).map(R::progress)
                }),
                send: |state| own::<S>(state),
            })
        });
        Self { parts, marker: PhantomData }
    }

    /// Like [`Job::parallel`], but it shares its module's state, and so also runs beside that
    /// module's other shared jobs. It writes through the locks or atomics in that state.
    pub fn shared<P: Send + Sync + 'static, R: JobOutput>(
        name: impl Into<String>,
        parse: impl Fn(&Flags) -> Result<P, FlagError> + 'static,
        run: impl Fn(&S, JobInput<'_, P>) -> Result<R> + Send + Sync + 'static,
    ) -> Self
    where
        S: Sync,
    {
        let run = Arc::new(run);
        let parts = JobParts::new(name.into(), move |flags| {
            let (flags, run) = (parse(flags)?, run.clone());
            Ok(Body::Shared {
                run: Box::new(move |state, others| {
                    let state = state.downcast_ref().expect(OWN_STATE);
                    run(state, JobInput { flags: &flags, others }).map(R::progress)
                }),
                share: share::<S>,
            })
        });
        Self { parts, marker: PhantomData }
    }

    /// Lets the job [read](JobInput::read) the state of the one other module whose state is a `T`.
    pub fn reads<T: Sync + 'static>(mut self) -> Self {
        self.parts.reads.push(Read { share: Some(share::<T>), ..Read::of::<T>() });
        self
    }
}

impl<F, S, Thread> Job<F, S, Thread> {
    /// Refuses a plan in which no earlier job of the pipeline provides `what`. Reports quote it,
    /// so name it in plain words, such as `a lit scene`.
    pub fn needs(mut self, what: &'static str) -> Self {
        self.parts.needs.push(what);
        self
    }

    /// Meets the need for `what` of the jobs that run after this one.
    pub fn provides(mut self, what: &'static str) -> Self {
        self.parts.provides.push(what);
        self
    }

    /// Refuses a plan that leaves this job out.
    pub fn essential(mut self) -> Self {
        self.parts.is_essential = true;
        self
    }

    /// Needs `what` and uses it up, as presenting does a frame. A pipeline may not end with it left over.
    pub fn consumes(mut self, what: &'static str) -> Self {
        self.parts.consumes.push(what);
        self.needs(what)
    }
}

/// What a job may look at and not change.
pub struct JobInput<'a, P> {
    /// The job's flags, parsed.
    pub flags: &'a P,
    others: &'a dyn States,
}

impl<'a, P> JobInput<'a, P> {
    /// Another module's state. It is an error unless the job declared it with `reads`.
    pub fn read<T: 'static>(&self) -> Result<&'a T> {
        self.others.find(TypeId::of::<T>()).and_then(<dyn Any>::downcast_ref).ok_or_else(|| {
            miette::miette!(
                code = "greenroom::pipeline::undeclared_read",
                help = format!("add `.reads::<{}>()` to the job", type_name::<T>()),
                "the job reads a state that it did not declare"
            )
        })
    }
}

/// What a job returns when it has not failed: `()`, or a [`Poll`] if it can take several frames.
/// A pending job holds its pipeline, and is called again on the next run.
pub trait JobOutput {
    /// Whether the job is done.
    fn progress(self) -> Poll<()>;
}

impl JobOutput for () {
    fn progress(self) -> Poll<()> {
        Poll::Ready(())
    }
}

impl JobOutput for Poll<()> {
    fn progress(self) -> Poll<()> {
        self
    }
}
