//! How the host talks to a person: in the console, and on the page.

use std::{error::Error, iter::successors};

use miette::{Diagnostic, LabeledSpan, SourceCode};

use crate::flattened::Flattened;

/// Shows a problem that does not end the game.
pub(crate) fn show(problem: &dyn Diagnostic) {
    log::error!("{}", plain(problem));
}

/// The devtools have their own banner, which goes when the trouble does.
pub(crate) fn show_trouble(problem: &dyn Diagnostic) {
    if cfg!(feature = "devtools") { log::warn!("{}", plain(problem)) } else { show(problem) }
}

/// A report as plain text. miette's handlers bring Unicode tables that a player need not download.
pub(crate) fn plain(problem: &dyn Diagnostic) -> String {
    let problem = Flattened(problem);
    let causes = successors(problem.source(), |&cause| cause.source());
    let mut lines = vec![problem.to_string()];
    lines.extend(causes.map(|cause| format!("  caused by: {cause}")));
    let labels = problem.labels().into_iter().flatten();
    lines.extend(labels.filter_map(|label| quote(problem.source_code()?, &label)));
    lines.extend(problem.help().map(|help| format!("  help: {help}")));
    lines.extend(problem.code().map(|code| format!("  code: {code}")));
    lines.extend(problem.related().into_iter().flatten().map(plain));
    lines.join("\n")
}

fn quote(source: &dyn SourceCode, label: &LabeledSpan) -> Option<String> {
    let found = source.read_span(label.inner(), 0, 0).ok()?;
    let (file, line, column) =
        (found.name().unwrap_or_default(), found.line() + 1, found.column() + 1);
    let text = String::from_utf8_lossy(found.data());
    let text = text.lines().next().map(|text| format!("`{text}` ")).unwrap_or_default();
    Some(format!("  at {file}:{line}:{column}: {text}{}", label.label().unwrap_or_default()))
}
