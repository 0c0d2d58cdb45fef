//! How the host talks to a person: on standard error, which leaves standard output to results.

use std::{error::Error, fmt, io::Write, process::ExitCode};

use greenroom_abstractions::Result;
use miette::{Diagnostic, LabeledSpan, MietteHandlerOpts, ReportHandler, Severity, SourceCode};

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

/// One report for a chain of errors, where miette would nest one inside another: every message, then
/// the code, place and help of the innermost error that has them.
#[derive(Debug)]
struct Flattened<'a>(&'a dyn Diagnostic);

impl<'a> Flattened<'a> {
    fn innermost<T>(&self, part: impl Fn(&'a dyn Diagnostic) -> Option<T>) -> Option<T> {
        std::iter::successors(Some(self.0), |&error| error.diagnostic_source())
            .filter_map(part)
            .last()
    }
}

impl fmt::Display for Flattened<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl Error for Flattened<'_> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source()
    }
}

impl Diagnostic for Flattened<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.innermost(Diagnostic::code)
    }

    fn severity(&self) -> Option<Severity> {
        self.0.severity()
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.innermost(Diagnostic::help)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.innermost(|error| error.labels().and(error.source_code()))
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.innermost(|error| error.source_code().and(error.labels()))
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        self.innermost(Diagnostic::related)
    }
}
