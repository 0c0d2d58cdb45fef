//! A [`PipelineModule`](super::PipelineModule) with its types erased. Only a runner needs this.

use std::{
    any::{Any, TypeId, type_name},
    task::Poll,
};

use super::{FlagError, Flags, Shader};
use crate::Result;

/// What a module is made of.
#[non_exhaustive]
pub struct ModuleParts<F> {
    /// What reports call the module file.
    pub path: String,
    /// The module file's JSON.
    pub text: String,
    /// The state to lend to this module's jobs. They panic on any other.
    pub state: Box<dyn Any>,
    /// The jobs written in Rust.
    pub jobs: Vec<JobParts<Body<F>>>,
    /// The pattern of every shader job, if this module runs them.
    pub shader_jobs: Option<JobParts<Compile<F>>>,
    /// The path and text of each embedded shader.
    pub shaders: Vec<(String, String)>,
}

/// A job that becomes a `B` once it has its flags.
#[non_exhaustive]
pub struct JobParts<B> {
    /// What module files call it.
    pub name: String,
    /// What earlier jobs must provide.
    pub needs: Vec<&'static str>,
    /// What later jobs can count on.
    pub provides: Vec<&'static str>,
    /// The needs that it uses up.
    pub consumes: Vec<&'static str>,
    /// Whether a plan must have it.
    pub is_essential: bool,
    /// The states of other modules that it may read.
    pub reads: Vec<Read>,
    /// Parses its flags.
    pub bind: Bind<B>,
}

impl<B> JobParts<B> {
    pub(super) fn new(
        name: String,
        bind: impl Fn(&Flags) -> Result<B, FlagError> + 'static,
    ) -> Self {
        let (needs, provides, consumes, reads) = Default::default();
        Self { name, needs, provides, consumes, is_essential: false, reads, bind: Box::new(bind) }
    }
}

/// A job that is ready to run.
pub enum Body<F> {
    /// The job borrows the frame.
    MainThread(MainFn<F>),
    /// The job can run anywhere.
    AnyThread {
        /// The job.
        run: SendFn,
        /// Shows that its module's state can go with it.
        send: fn(&mut dyn Any) -> &mut (dyn Any + Send),
    },
    /// The job can run anywhere, and shares its module's state.
    Shared {
        /// The job.
        run: SharedFn,
        /// Shows that threads can share that state.
        share: Share,
    },
}

/// The states of other modules that a job declared.
pub trait States {
    /// The one of this type.
    fn find(&self, id: TypeId) -> Option<&dyn Any>;
}

/// Parses a job's flags.
pub type Bind<B> = Box<dyn Fn(&Flags) -> Result<B, FlagError>>;
/// Runs a job with the frame, its module's state and the states that it reads.
pub type MainFn<F> = Box<dyn Fn(&mut F, &mut dyn Any, &dyn States) -> Result<Poll<()>>>;
/// Runs a job with its module's state and the states that it reads.
pub type SendFn = Box<dyn Fn(&mut dyn Any, &dyn States) -> Result<Poll<()>> + Send + Sync>;
/// Runs a job that shares its module's state.
pub type SharedFn = Box<dyn Fn(&dyn Any, &dyn States) -> Result<Poll<()>> + Send + Sync>;
/// Compiles a shader into a job.
pub type Compile<F> = Box<dyn FnOnce(&mut F, &mut dyn Any, Shader<'_>) -> Result<MainFn<F>>>;
/// Shows that threads can share a state. It fails on a state of another type.
pub type Share = fn(&dyn Any) -> Option<&(dyn Any + Sync)>;

/// A state that a job reads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Read {
    /// The state's type.
    pub id: TypeId,
    /// The type's name.
    pub name: &'static str,
    /// Present for a job that can run anywhere.
    pub share: Option<Share>,
}

impl Read {
    pub(super) fn of<T: 'static>() -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>(), share: None }
    }
}

/// One of the flags in a [`FlagError`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BadFlag {
    /// Which flag it is, or `None` if it is missing.
    pub index: Option<usize>,
    /// What the job takes there.
    pub expected: String,
    /// The words that it could be, if there is a list.
    pub allowed: Vec<String>,
}

pub(super) const OWN_STATE: &str = "a runner lends each job its own module's state";

pub(super) fn own<S: 'static>(state: &mut dyn Any) -> &mut S {
    state.downcast_mut().expect(OWN_STATE)
}

pub(super) fn share<S: Sync + 'static>(state: &dyn Any) -> Option<&(dyn Any + Sync)> {
    Some(state.downcast_ref::<S>()?)
}
