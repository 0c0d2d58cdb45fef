use std::{error::Error, fmt};

use greenroom_abstractions::describe;
use miette::{Diagnostic, LabeledSpan, Severity, SourceCode};

use super::{Place, ProblemKind};

/// One thing that is wrong, with its file and span. `{:#}` writes all of it on one line.
#[derive(Clone, Debug)]
pub struct Problem {
    kind: ProblemKind,
    place: Option<Place>,
    /// Where a duplicate name first stood.
    first: Option<Place>,
    pub(super) nearest: Option<String>,
    warning: bool,
}

impl Problem {
    pub(crate) fn new(kind: ProblemKind, place: Option<Place>) -> Self {
        Self { kind, place, first: None, nearest: None, warning: false }
    }

    pub(crate) fn warning_if(self, warning: bool) -> Self {
        Self { warning, ..self }
    }

    pub(super) fn first_at(self, first: &Place) -> Self {
        Self { first: Some(first.clone()), ..self }
    }

    /// What is wrong.
    pub fn kind(&self) -> &ProblemKind {
        &self.kind
    }

    /// The module file that it is in.
    pub fn path(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.source.path())
    }

    /// The known name that is nearest to a misspelt one.
    pub fn nearest(&self) -> Option<&str> {
        self.nearest.as_deref()
    }

    /// Whether the plan can run all the same.
    pub fn is_warning(&self) -> bool {
        self.warning
    }

    pub(super) fn repeats(&self, other: &Self) -> bool {
        let span = |problem: &Self| problem.place.as_ref().map(|place| place.span.clone());
        (span(self), self.path()) == (span(other), other.path())
            && self.to_string() == other.to_string()
    }

    /// Where a duplicate first stood, if that is in this problem's own file or if it is not.
    fn first(&self, same_file: bool) -> Option<&Place> {
        let (first, place) = (self.first.as_ref()?, self.place.as_ref()?);
        let beside = first.source == place.source && first.span != place.span;
        (beside == same_file).then_some(first)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return self.kind.fmt(f);
        }
        if let Some(place) = &self.place {
            write!(f, "{}: ", place.location())?;
        }
        write!(f, "{}", describe(&self.kind))?;
        self.nearest().map_or(Ok(()), |nearest| write!(f, " (did you mean `{nearest}`?)"))
    }
}

impl Error for Problem {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.kind.source()
    }
}

impl Diagnostic for Problem {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.kind.code()
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.warning { Severity::Warning } else { Severity::Error })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        let help = self.kind.help()?;
        Some(match self.first(false) {
            Some(first) => Box::new(format!("{help}; the other is at {}", first.location())),
            None => help,
        })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.place.as_ref()?.source)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let text = self.nearest().map(|nearest| format!("did you mean `{nearest}`?"));
        let here = LabeledSpan::new_primary_with_span(text, self.place.as_ref()?.span.clone());
        let first = self.first(true).map(|first| LabeledSpan::at(first.span.clone(), "first here"));
        Some(Box::new(std::iter::once(here).chain(first)))
    }

    fn diagnostic_source(&self) -> Option<&dyn Diagnostic> {
        self.kind.diagnostic_source()
    }
}
