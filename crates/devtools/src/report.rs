//! Errors drawn with the lines of source that they are about.

use std::fmt;

use miette::{Diagnostic, MietteHandlerOpts, ReportHandler};

/// Draws a problem with as much colour as standard error can show.
pub fn report_for_terminal(problem: &dyn Diagnostic) -> String {
    draw(problem, MietteHandlerOpts::new())
}

/// Draws a problem without colour or links, for a [`Trouble`](crate::Trouble).
pub fn report_for_screen(problem: &dyn Diagnostic) -> String {
    let options = MietteHandlerOpts::new().force_graphical(true).unicode(true);
    draw(problem, options.color(false).terminal_links(false))
}

fn draw(problem: &dyn Diagnostic, options: MietteHandlerOpts) -> String {
    // Unwrapped, a path or a command in the report can be copied whole.
    let handler = options.wrap_lines(false).build();
    fmt::from_fn(|f| handler.debug(problem, f)).to_string()
}
