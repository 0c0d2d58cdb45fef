//! Changing the state from outside: one value by its path, or whatever does not fit a new build.
//! Only a developer's tools reach this, so a shipped game does not link it.

mod check;
mod fit;
mod json;
mod mend;
mod part;
mod pick;
mod set;
mod tree;
mod typing;

use miette::Diagnostic;
use thiserror::Error;

/// Why a value was not set.
#[derive(Debug, Error, Diagnostic)]
#[error("cannot set `{path}`: {why}")]
#[diagnostic(code(greenroom::game::set))]
struct Refused {
    path: String,
    why: String,
}

impl Refused {
    fn new(path: &str, why: impl ToString) -> Self {
        Self { path: path.into(), why: why.to_string() }
    }
}
