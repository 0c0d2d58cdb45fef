use std::{error::Error, fmt, sync::Arc};

use miette::{Diagnostic, Report};

/// An error that several parties can hold, such as everyone who waited for one failed load.
/// Its message, help and causes are those of the error inside.
#[derive(Clone, Debug, Diagnostic)]
#[diagnostic(transparent)]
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
