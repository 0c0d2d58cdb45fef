//! The commands that the palette and `--exec` run.

mod built_in;
mod control;
mod editing;
mod measure;
mod parse;
mod queries;
mod registry;
mod script;
mod settle;
mod winding;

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
        let nearest = greenroom_syntax::nearest(name, known).map(String::from);
        Self::Unknown { kind, name: name.to_owned(), nearest }
    }
}

/// A command's error, its causes and its help, on one line.
pub(crate) fn explain(error: &Report) -> String {
    let help = error.help().map(|help| format!(" ({help})")).unwrap_or_default();
    describe(error.as_ref()) + &help
}
