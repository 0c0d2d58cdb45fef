//! Results go to standard output, and reports to standard error.

use std::io::{self, ErrorKind, Write};

use miette::{IntoDiagnostic, Report, Result, WrapErr};

/// Prints a result. A reader that has left, as `head` does, is no error.
pub(crate) fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.into_diagnostic().wrap_err("cannot write to standard output"),
    }
}

/// Shows a problem as the host shows the one that ends a game.
pub(crate) fn show(problem: Report) {
    greenroom_host::conclude(Err(problem));
}
