use miette::Diagnostic;
use thiserror::Error;

/// Why state could not be captured, migrated or restored.
#[derive(Clone, Debug, PartialEq, Eq, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum StateError {
    /// A value refused to be serialised, or is past a limit.
    #[error("`{key}` cannot be captured: {reason}")]
    #[diagnostic(
        code(greenroom::state::capture),
        help("mark what is not state with `#[serde(skip)]`")
    )]
    Capture { key: String, reason: String },
    /// A key was written twice.
    #[error("the snapshot already has a section `{key}`")]
    #[diagnostic(
        code(greenroom::state::duplicate_section),
        help("give each value its own key, and `clear` a snapshot before using it again")
    )]
    DuplicateSection { key: String },
    /// Two steps start from one version.
    #[error("`{name}` has two migration steps from version {from}")]
    #[diagnostic(code(greenroom::state::duplicate_step), help("merge them, or renumber one"))]
    DuplicateStep { name: &'static str, from: u32 },
    /// A step could never run.
    #[error("`{name}` has a migration step from version {from}, but is only at version {version}")]
    #[diagnostic(
        code(greenroom::state::step_past_version),
        help("a step leads from its version to the next: raise the version in `Schema::new`")
    )]
    StepPastVersion { name: &'static str, from: u32, version: u32 },
    /// The chain has a gap.
    #[error("`{name}` cannot go from version {saved} to {version}: it has no step from {from}")]
    #[diagnostic(
        code(greenroom::state::missing_step),
        help("add `.step({from}, |data| ...)`, or `.step({from}, |_| Ok(()))` if nothing changed")
    )]
    MissingStep { name: &'static str, saved: u32, version: u32, from: u32 },
    /// The data is newer than the code.
    #[error("`{name}` was saved at version {saved}, which is newer than this version {version}")]
    #[diagnostic(
        code(greenroom::state::downgrade),
        help("migrations only go forward: to undo a change, add a step that reverses it")
    )]
    Downgrade { name: &'static str, saved: u32, version: u32 },
    /// The data belongs to another schema.
    #[error("`{key}` holds `{saved_name}` version {saved}, not `{name}` version {version}")]
    #[diagnostic(
        code(greenroom::state::wrong_schema),
        help("a schema keeps its name for life, even when its type is renamed")
    )]
    WrongSchema { key: String, saved_name: String, saved: u32, name: &'static str, version: u32 },
    /// A step returned an error.
    #[error("the migration of `{name}` from version {from} to {} failed", from + 1)]
    #[diagnostic(code(greenroom::state::step_failed), help("the saved data is as it was"))]
    StepFailed { name: &'static str, from: u32, source: StepError },
    /// The type has changed in a way that would drop or misread the data.
    #[error("`{name}` does not fit its saved state: {problem}; migrate it with `{step}`")]
    #[diagnostic(
        code(greenroom::state::needs_migration),
        help("keep the earlier steps; only a new field with `#[serde(default)]` needs none")
    )]
    NeedsMigration { name: &'static str, path: String, problem: String, step: String },
    /// The bytes are something else.
    #[error("this is not a Greenroom snapshot")]
    #[diagnostic(code(greenroom::state::not_a_snapshot), help("check that it is the right file"))]
    NotASnapshot,
    /// The bytes come from a later Greenroom.
    #[error("the snapshot is in format {found}, and this build reads up to format {supported}")]
    #[diagnostic(code(greenroom::state::newer_format), help("open it with a newer build"))]
    NewerFormat { found: u32, supported: u32 },
    /// The end of the bytes is missing.
    #[error("the snapshot is cut short: it has {found} bytes, and needs {expected}")]
    #[diagnostic(code(greenroom::state::truncated), help("use an earlier copy"))]
    Truncated { found: usize, expected: usize },
    /// The bytes are not what was written.
    #[error("the snapshot is damaged: {reason}")]
    #[diagnostic(code(greenroom::state::damaged), help("use an earlier copy"))]
    Damaged { reason: String },
}

/// Why a migration step failed. Make one from text: `Err("no such level".into())`.
#[derive(Clone, Debug, PartialEq, Eq, Error, Diagnostic)]
#[error("{0}")]
#[diagnostic(code(greenroom::state::step))]
pub struct StepError(String);

impl From<String> for StepError {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for StepError {
    fn from(message: &str) -> Self {
        Self(message.into())
    }
}

impl StateError {
    pub(crate) fn damaged(reason: impl ToString) -> Self {
        Self::Damaged { reason: reason.to_string() }
    }
}
