use std::{error::Error, fmt, sync::Arc};

use miette::{Diagnostic, LabeledSpan, Report, Severity, SourceCode};

/// An error that several parties can hold, such as everyone who waited for one failed load.
/// Its message, help and causes are those of the error inside.
#[derive(Clone, Debug)]
pub struct SharedError(Arc<Report>);

impl SharedError {
    /// Shares an error.
    pub fn new(error: impl Into<Report>) -> Self {
        Self(Arc::new(error.into()))
    }

    /// The error inside, which can be downcast.
    pub fn report(&self) -> &Report {
        &self.0
    }
}

/// An error and its causes on one line, for logs and JSON.
pub fn describe(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

impl fmt::Display for SharedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl Error for SharedError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source()
    }
}

impl Diagnostic for SharedError {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.0.code()
    }

    fn severity(&self) -> Option<Severity> {
        self.0.severity()
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.0.help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.0.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.0.labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        self.0.related()
    }

    fn diagnostic_source(&self) -> Option<&dyn Diagnostic> {
        self.0.diagnostic_source()
    }
}
