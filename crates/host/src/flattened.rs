use std::{error::Error, fmt};

use miette::{Diagnostic, LabeledSpan, Severity, SourceCode};

/// One report for a chain of errors, where miette would nest one inside another: every message, then
/// the code, place and help of the innermost error that has them.
#[derive(Debug)]
pub(crate) struct Flattened<'a>(pub(crate) &'a dyn Diagnostic);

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
