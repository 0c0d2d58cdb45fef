//! How the host talks to a person: in the console, and on the page.

use std::fmt;

use miette::{Diagnostic, NarratableReportHandler};

use crate::flattened::Flattened;

pub(crate) use super::page::withdraw;

/// Shows a problem that does not end the game.
pub(crate) fn show(problem: &dyn Diagnostic) {
    log::error!("{}", plain(problem));
}

/// A report as plain text. miette's drawings would be a tenth of a small game's download.
pub(crate) fn plain(problem: &dyn Diagnostic) -> String {
    let handler = NarratableReportHandler::new();
    let report = fmt::from_fn(|f| handler.render_report(f, &Flattened(problem))).to_string();
    let is_for_tools = |line: &&str| line.trim_start().starts_with("Diagnostic severity:");
    report.lines().filter(|line| !is_for_tools(line)).collect::<Vec<_>>().join("\n")
}
