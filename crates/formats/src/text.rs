use std::{borrow::Cow, ops::Range};

use greenroom_abstractions::{LoadError, SharedError};
use greenroom_syntax::json::plain_json;
use miette::{Diagnostic, NamedSource, SourceSpan};
use serde::Deserialize;
use thiserror::Error;

use crate::problem::Problem;

/// Past this many bytes, the lines around a problem are too long to quote.
const LONGEST_QUOTE: usize = 1000;

/// A text file, which can say where in it a problem is.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    /// From the asset root.
    pub(crate) path: &'a str,
    pub(crate) body: &'a str,
    /// What errors quote: the body, character for character, but with any comments still in it.
    typed: &'a str,
}

/// A JSON file, which may have comments and trailing commas.
pub(crate) struct JsonFile<'a> {
    typed: Text<'a>,
    plain: Cow<'a, str>,
}

impl<'a> JsonFile<'a> {
    pub(crate) fn new(path: &'a str, bytes: &'a [u8]) -> Result<Self, LoadError> {
        Text::new(path, bytes).map(|typed| Self { typed, plain: plain_json(typed.body) })
    }

    /// Its text as strict JSON.
    pub(crate) fn text(&self) -> Text<'_> {
        Text { body: &self.plain, ..self.typed }
    }
}

/// A [`Problem`] at a place in a text file.
#[derive(Debug, Error, Diagnostic)]
#[error("{path}:{line}:{column}: {problem}")]
#[diagnostic(forward(problem))]
struct Located {
    path: String,
    line: usize,
    column: usize,
    problem: Problem,
    #[source]
    cause: Option<SharedError>,
    #[source_code]
    quote: Option<NamedSource<String>>,
    #[label]
    span: Option<SourceSpan>,
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

impl<'a> Text<'a> {
    pub(crate) fn new(path: &'a str, bytes: &'a [u8]) -> Result<Self, LoadError> {
        let bytes = without_bom(bytes);
        str::from_utf8(bytes).map(|body| Self { path, body, typed: body }).map_err(|error| {
            let at = error.valid_up_to();
            let body = str::from_utf8(&bytes[..at]).unwrap_or_default();
            Self { path, body, typed: body }.error(at..at, Problem::Encoding)
        })
    }

    /// Where a slice of the body lies in it.
    pub(crate) fn span_of(self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.body.as_ptr().addr();
        start..start + part.len()
    }

    pub(crate) fn error(self, span: Range<usize>, problem: Problem) -> LoadError {
        self.locate(span, problem).into()
    }

    /// Adds the place that named another file to that file's failure.
    pub(crate) fn blame(self, span: Range<usize>, path: &str, error: LoadError) -> LoadError {
        let LoadError::Failed(cause) = error else { return error };
        let help = cause.help().map(|help| help.to_string());
        let located = self.locate(span, Problem::Dependency { path: path.to_owned(), help });
        Located { cause: Some(SharedError::new(cause)), ..located }.into()
    }

    /// Reads a slice of the body as JSON.
    pub(crate) fn json<T: Deserialize<'a>>(self, part: &'a str) -> Result<T, LoadError> {
        self.json_or(part, Problem::Damaged)
    }

    /// The same, with another problem for JSON that does not fit `T`.
    pub(crate) fn json_or<T: Deserialize<'a>>(
        self,
        part: &'a str,
        misfit: fn(String) -> Problem,
    ) -> Result<T, LoadError> {
        if part.trim().is_empty() {
            return Err(self.error(0..0, Problem::Syntax("the file is empty".into())));
        }
        serde_json::from_str(part).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            let above = part.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len);
            let at = self.span_of(part).start + above.sum::<usize>() + column.saturating_sub(1);
            let mut message =
                error.to_string().replace(&format!(" at line {line} column {column}"), "");
            if message == "expected value" {
                let rest = &self.body[self.body.floor_char_boundary(at)..];
                let length = rest.find([',', ']', '}', '\r', '\n']).unwrap_or(rest.len());
                message = format!(
                    "expected a value, found `{:.40}`",
                    &rest[..rest.ceil_char_boundary(length.max(1))]
                );
            }
            let problem = if error.is_data() { misfit } else { Problem::Syntax };
            self.error(at..at + 1, problem(message))
        })
    }

    fn locate(self, span: Range<usize>, problem: Problem) -> Located {
        let characters = self.body[..self.body.floor_char_boundary(span.start)].chars().count();
        let at = self.typed.char_indices().nth(characters).map_or(self.typed.len(), |(at, _)| at);
        let (before, after) = self.typed.split_at(at);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let rest_of_line = after.lines().next().unwrap_or_default();
        let around = before.rsplit('\n').take(2).chain(after.split('\n').take(2));
        let quoted = around.map(str::len).sum::<usize>() <= LONGEST_QUOTE;
        Located {
            path: self.path.to_owned(),
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            problem,
            cause: None,
            quote: quoted.then(|| NamedSource::new(self.path, self.typed.to_owned())),
            span: quoted
                .then(|| (before.len(), rest_of_line.ceil_char_boundary(span.len())).into()),
        }
    }
}
