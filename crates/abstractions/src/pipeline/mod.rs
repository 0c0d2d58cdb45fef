pub mod erased;
mod flags;
mod job;
mod module;
mod shader;

pub use flags::{Flag, FlagError, Flags};
pub use job::{AnyThread, Job, JobInput, JobOutput, MainThread};
pub use module::{ModuleBuilder, PipelineModule};
pub use shader::{Shader, ShaderJobs};
