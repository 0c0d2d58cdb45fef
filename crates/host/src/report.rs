//! How the host talks to a person: on standard error, which leaves standard output to results.

use std::{fmt, io::Write, process::ExitCode};

use greenroom_abstractions::Result;
use miette::{Diagnostic, MietteHandlerOpts, ReportHandler};

/// Sends the log to standard error, unless the program has a logger. `RUST_LOG` chooses what shows.
pub fn start_logging() {
    // A game's own level is its own setting, so all that it lets through is shown.
    let filter =
        env_logger::Env::default().default_filter_or("warn,greenroom=info,game=trace,wgpu_hal=off");
    _ = env_logger::Builder::from_env(filter).format_target(false).try_init();
}

/// The exit status for a program's result, after reporting the error if there is one.
pub fn conclude(result: Result) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    show(error.as_ref());
    ExitCode::FAILURE
}

/// A report as plain text, for the screen.
pub(crate) fn plain(problem: &dyn Diagnostic) -> String {
    let handler = MietteHandlerOpts::new().force_graphical(true).color(false).unicode(false);
    let handler = handler.terminal_links(false).wrap_lines(false).build();
    fmt::from_fn(|f| handler.debug(problem, f)).to_string()
}

pub(crate) fn show(problem: &dyn Diagnostic) {
    // Unwrapped, a path or a command in the report can be copied whole.
    let handler = MietteHandlerOpts::new().wrap_lines(false).build();
    _ = writeln!(std::io::stderr(), "{}", fmt::from_fn(|f| handler.debug(problem, f)));
}
