use std::{ops::Range, sync::Arc};

use miette::{MietteError, NamedSource, SourceCode, SourceSpan, SpanContents};

use super::{Problem, ProblemKind};

/// A report quotes at most this many bytes, though a minified file is one long line.
const LONGEST_QUOTE: usize = 600;

/// A file's text and what to call it, shared by everything that points into it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source(Arc<NamedSource<String>>);

impl Source {
    pub(crate) fn new(path: &str, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self(Arc::new(NamedSource::new(path, text.to_owned())))
    }

    pub(crate) fn path(&self) -> &str {
        self.0.name()
    }

    pub(crate) fn text(&self) -> &str {
        self.0.inner()
    }

    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        let start = self.text().floor_char_boundary(span.start);
        let end = self.text().floor_char_boundary(span.end.min(start + LONGEST_QUOTE));
        Place { source: self.clone(), span: start..end }
    }
}

impl SourceCode for Source {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let quote = self.0.read_span(span, lines_before, lines_after)?;
        if quote.data().len() > LONGEST_QUOTE { self.0.read_span(span, 0, 0) } else { Ok(quote) }
    }
}

/// A span of a file.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(super) source: Source,
    pub(super) span: Range<usize>,
}

impl Place {
    pub(crate) fn problem(&self, kind: ProblemKind) -> Problem {
        Problem::new(kind, Some(self.clone()))
    }

    /// `path:line:column`, as editors read it.
    pub(super) fn location(&self) -> String {
        let before = &self.source.text()[..self.span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("{}:{line}:{column}", self.source.path())
    }
}

/// A string from a file, which remembers where it stood.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) place: Place,
}
