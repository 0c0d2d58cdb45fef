use std::fmt;

use greenroom_abstractions::SharedError;
use miette::Diagnostic;
use thiserror::Error;

/// A job's error, which stopped its pipeline's run.
#[derive(Debug, Error, Diagnostic)]
#[error("the job `{job}` of the module `{module}` failed in the pipeline `{pipeline}`")]
#[diagnostic(code(greenroom::pipeline::job_failed))]
#[non_exhaustive]
pub struct JobError {
    /// The module whose file lists the job.
    pub module: String,
    /// The pipeline that was running.
    pub pipeline: String,
    /// The job's name.
    pub job: String,
    /// What the job returned.
    #[source]
    #[diagnostic_source]
    pub cause: SharedError,
}

impl JobError {
    /// The job's own error, if it is an `E`.
    pub fn downcast_ref<E>(&self) -> Option<&E>
    where
        E: fmt::Display + fmt::Debug + Send + Sync + 'static,
    {
        self.cause.report().downcast_ref()
    }
}

#[derive(Debug, Error, Diagnostic)]
#[error("it is pending, and a frame cannot wait")]
#[diagnostic(code(greenroom::pipeline::pending), help("move the job to `init` or `update`"))]
pub(super) struct CannotWait;
