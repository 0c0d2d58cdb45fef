//! The commands that `--exec` runs.

mod parse;
mod registry;
mod script;
mod settle;

use miette::Diagnostic;
pub(crate) use script::Script;
use thiserror::Error;

/// Why a command was not run.
#[derive(Debug, Error, Diagnostic)]
#[diagnostic(code(greenroom::host::command))]
enum CommandError {
    #[error("cannot read `{0}`: write a command as `name` or `name(argument)`")]
    Syntax(String),
    #[error("there is no {kind} `{name}`{}", nearest.as_ref().map(|it| format!("; did you mean `{it}`?")).unwrap_or_default())]
    Unknown { kind: &'static str, name: String, nearest: Option<String> },
    #[error("usage: {0}")]
    Usage(&'static str),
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
        let scored = known
            .into_iter()
            .map(|other| (strsim::normalized_damerau_levenshtein(name, other), other));
        let nearest = scored.filter(|(score, _)| *score >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0));
        Self::Unknown {
            kind,
            name: name.to_owned(),
            nearest: nearest.map(|(_, other)| other.to_owned()),
        }
    }
}
