use greenroom_abstractions::SharedError;
use greenroom_media::Name;
use miette::Diagnostic;
use thiserror::Error;

/// Something about a file that its author should hear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Notice {
    /// The path of the asset or, where a changed bundle was refused, the name of its owner.
    pub name: Name,
    /// What happened.
    pub kind: NoticeKind,
    /// The full report, with its help and, where the file has lines, its place.
    pub report: SharedError,
}

/// What a [`Notice`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// The asset loaded, but its loader left something out.
    Warning,
    /// A name matched a file only when letter case was ignored, which breaks on the web.
    WrongCase,
    /// The asset did not load. The sessions that wait for it are told too.
    Failed,
    /// A change could not be applied, and the last good version stays.
    ReloadFailed,
}

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum Warning {
    #[error("`{path}`: {message}")]
    #[diagnostic(code(greenroom::assets::warning), severity(Warning))]
    Loader { path: Name, message: String },
    #[error("`{written}` is really called `{real}`{}", asked_by.as_ref().map(|by| format!(" (asked for by `{by}`)")).unwrap_or_default())]
    #[diagnostic(
        code(greenroom::assets::wrong_case),
        severity(Warning),
        help("write the name exactly as the file has it, or a web server will not find it")
    )]
    WrongCase { written: Name, real: Name, asked_by: Option<String> },
}
