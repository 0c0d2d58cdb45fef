use std::{io, path::PathBuf};

use miette::Diagnostic;
use thiserror::Error;

/// Why a search could not be made. A fault of the game is a [`Finding`](crate::Finding) instead.
#[derive(Debug, Error, Diagnostic)]
pub(crate) enum ExploreError {
    #[error("the game has not started after {0} ticks")]
    #[diagnostic(
        code(greenroom::explore::never_starts),
        help("a search has no services, so start-up must not wait for a message from one")
    )]
    NeverStarts(u32),
    #[error("the game does not start: {0}")]
    #[diagnostic(
        code(greenroom::explore::start),
        help("mend that first: a plain run shows it too")
    )]
    Start(String),
    #[error("the save could not be loaded again: {0}")]
    #[diagnostic(code(greenroom::save::unloadable))]
    UnloadableSave(String),
    #[error("{0}")]
    #[diagnostic(code(greenroom::explore::worker))]
    Worker(String),
    #[error("workers keep ending outside the game's code: {0}")]
    #[diagnostic(
        code(greenroom::explore::workers_die),
        help("if memory is short, run fewer with `--jobs`")
    )]
    WorkersDie(String),
    #[error("cannot {0}")]
    #[diagnostic(code(greenroom::explore::io))]
    Io(&'static str, #[source] io::Error),
    #[error("cannot write a recording in `{}`", .0.display())]
    #[diagnostic(code(greenroom::explore::out), help("name another folder with `--out`"))]
    Out(PathBuf, #[source] io::Error),
    #[error("GREENROOM_PATIENCE is `{0}`, which is not a number of seconds")]
    #[diagnostic(code(greenroom::explore::patience), help("write it as in `30` or `0.5`"))]
    Patience(String),
}
