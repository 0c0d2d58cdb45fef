//! How the host talks to a person: in the console, and on the page.

use miette::Diagnostic;

pub(crate) use crate::plain_report::plain;

/// Shows a problem that does not end the game.
pub(crate) fn show(problem: &dyn Diagnostic) {
    log::error!("{}", plain(problem));
}

/// The devtools have their own banner, which goes when the trouble does.
pub(crate) fn show_trouble(problem: &dyn Diagnostic) {
    if cfg!(feature = "devtools") { log::warn!("{}", plain(problem)) } else { show(problem) }
}
