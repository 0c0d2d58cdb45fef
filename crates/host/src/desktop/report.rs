//! How the host talks to a person: on standard error, which leaves standard output to results.

use std::{fmt, io::Write, process::ExitCode};

use greenroom_abstractions::Result;
use miette::{Diagnostic, MietteHandlerOpts, ReportHandler};

use crate::flattened::Flattened;

/// The log target of whole reports, which carry their own heading.
const REPORTS: &str = "greenroom::report";

/// Sends the log to standard error, unless the program has a logger. `RUST_LOG` chooses what shows.
pub fn start_logging() {
    // A game's own level is its own setting, so all that it lets through is shown.
    let filter =
        env_logger::Env::default().default_filter_or("warn,greenroom=info,game=trace,wgpu_hal=off");
    let mut logger = env_logger::Builder::from_env(filter);
    logger.format(|out, record| {
        let (style, level) =
            (out.default_level_style(record.level()), record.level().as_str().to_lowercase());
        match record.target() {
            REPORTS => writeln!(out, "{}", record.args()),
            _ => writeln!(out, "{style}{level}:{style:#} {}", record.args()),
        }
    });
    _ = logger.try_init();
}

/// The exit status for a program's result, after reporting the error if there is one.
pub fn conclude(result: Result) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    _ = writeln!(std::io::stderr(), "{}", render(error.as_ref(), MietteHandlerOpts::new()));
    ExitCode::FAILURE
}

/// Logs a problem that does not end the program.
pub(crate) fn show(problem: &dyn Diagnostic) {
    log::error!(target: REPORTS, "{}", render(problem, MietteHandlerOpts::new()));
}

pub(crate) use show as show_trouble;

/// A report as plain text, for the screen.
pub(crate) fn plain(problem: &dyn Diagnostic) -> String {
    render(
        problem,
        MietteHandlerOpts::new()
            .force_graphical(true)
            .color(false)
            .unicode(true)
            .terminal_links(false),
    )
}

fn render(problem: &dyn Diagnostic, options: MietteHandlerOpts) -> String {
    // Unwrapped, a path or a command in the report can be copied whole.
    let handler = options.wrap_lines(false).build();
    fmt::from_fn(|f| handler.debug(&Flattened(problem), f)).to_string()
}
