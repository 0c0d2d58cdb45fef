//! How the host talks to a person: in the console, and on the page.

use std::fmt;

use miette::{Diagnostic, NarratableReportHandler};

use crate::flattened::Flattened;

/// Shows a problem that does not end the game.
pub(crate) fn show(problem: &dyn Diagnostic) {
    log::error!("{}", plain(problem));
}

/// The devtools have their own banner, which goes when the trouble does.
pub(crate) fn show_trouble(problem: &dyn Diagnostic) {
    if cfg!(feature = "devtools") { log::warn!("{}", plain(problem)) } else { show(problem) }
}

/// A report as plain text. miette's drawings would be a tenth of a small game's download.
pub(crate) fn plain(problem: &dyn Diagnostic) -> String {
    let handler = NarratableReportHandler::new();
    let report = fmt::from_fn(|f| handler.render_report(f, &Flattened(problem))).to_string();
    let lines = report.lines().filter(|it| !it.trim_start().starts_with("Diagnostic severity:"));
    Vec::from_iter(lines.map(|it| it.strip_prefix("diagnostic ").unwrap_or(it))).join("\n")
}
