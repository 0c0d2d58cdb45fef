use miette::Diagnostic;
use thiserror::Error;

/// What is wrong with a sprite sheet, a map, a font or a data file.
#[derive(Debug, Error, Diagnostic)]
pub(crate) enum Problem {
    #[error("this is not UTF-8 text")]
    #[diagnostic(
        code(greenroom::formats::encoding),
        help("save the file as UTF-8, not as UTF-16 (\"Unicode\") or in a local code page")
    )]
    Encoding,
    #[error("{0}")]
    #[diagnostic(
        code(greenroom::formats::syntax),
        help("look just before this place, and for a file that was cut short or badly merged")
    )]
    Syntax(String),
    #[error("{0}")]
    #[diagnostic(
        code(greenroom::formats::damaged),
        help("save or export the file again from the tool that made it")
    )]
    Damaged(String),
    #[cfg(feature = "particles")]
    #[error("{0}")]
    #[diagnostic(code(greenroom::formats::setting), help("docs/particles.md lists the settings"))]
    Setting(String),
    #[error("{what} is not supported")]
    #[diagnostic(code(greenroom::formats::unsupported), help("{instead}"))]
    Unsupported { what: String, instead: &'static str },
    #[error("the limit is {limit} {what}")]
    #[diagnostic(code(greenroom::formats::limit), help("split it into smaller files"))]
    Limit { what: &'static str, limit: u64 },
    #[error("cannot use `{path}`")]
    #[diagnostic(code(greenroom::formats::dependency))]
    Dependency {
        path: String,
        #[help]
        help: Option<String>,
    },
}

impl Problem {
    pub(crate) fn damaged(what: impl ToString) -> Self {
        Self::Damaged(what.to_string())
    }

    pub(crate) fn unsupported(what: impl Into<String>, instead: &'static str) -> Self {
        Self::Unsupported { what: what.into(), instead }
    }
}

/// How much of something one file may ask for. It is spent before the memory is allocated.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget {
    pub(crate) const fn new(limit: u64, what: &'static str) -> Self {
        Self { what, limit, spent: 0 }
    }

    /// Whether there is this much left.
    pub(crate) fn check(self, amount: u64) -> Result<(), Problem> {
        let Self { what, limit, spent } = self;
        if amount > limit - spent { Err(Problem::Limit { what, limit }) } else { Ok(()) }
    }

    pub(crate) fn spend(&mut self, amount: u64) -> Result<(), Problem> {
        self.check(amount).map(|()| self.spent += amount)
    }
}
