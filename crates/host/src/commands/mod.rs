//! The commands that the palette and `--exec` run.

mod built_in;
mod control;
mod parse;
mod queries;
mod registry;
mod script;
mod settle;

use greenroom_abstractions::describe;
use miette::{Diagnostic, Report};
pub(crate) use registry::signatures;
pub(crate) use script::Script;
pub(crate) use settle::Outcome;
use thiserror::Error;

/// Why a command was not run.
#[derive(Debug, Error, Diagnostic)]
#[diagnostic(code(greenroom::host::command))]
pub(crate) enum CommandError {
    #[error("cannot read `{0}`: write a command as `name` or `name(argument)`")]
    Syntax(String),
    #[error("a command may be {} bytes long, and this one has {found}", parse::MAX_LINE)]
    TooLong { found: usize },
    #[error("there is no {kind} `{name}`{}", nearest.as_ref().map(|it| format!("; did you mean `{it}`?")).unwrap_or_default())]
    Unknown { kind: &'static str, name: String, nearest: Option<String> },
    #[error("{0}")]
    Usage(String),
    /// What the runtime event said.
    #[error("{0}")]
    Failed(String),
    #[error("the game is paused, so no switch can go on: `resume` it first")]
    Paused,
    #[error("the game ended before the command settled")]
    Ended,
}

impl CommandError {
    fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        // People leave off the `scene.` of a command, and the folder of an asset.
        let likeness = |other: &str| {
            let whole = strsim::normalized_damerau_levenshtein(name, other);
            let is_its_end =
                other.strip_suffix(name).is_some_and(|rest| rest.ends_with(['.', '/']));
            if is_its_end { 1.0 } else { whole }
        };
        let scored = known.into_iter().map(|other| (likeness(other), other));
        let nearest = scored.filter(|(score, _)| *score >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0));
        Self::Unknown {
            kind,
            name: name.to_owned(),
            nearest: nearest.map(|(_, other)| other.to_owned()),
        }
    }
}

/// A command's error, its causes and its help, on one line.
pub(crate) fn explain(error: &Report) -> String {
    let help = error.help().map(|help| format!(" ({help})")).unwrap_or_default();
    describe(error.as_ref()) + &help
}
