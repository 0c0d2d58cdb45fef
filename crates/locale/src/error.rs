use std::sync::Arc;

use miette::{Diagnostic, NamedSource, SourceSpan};
use thiserror::Error;

use crate::{catalog::MAX_BYTES, number::MAX_DIGITS, survey::MAX_BRACKETS};

/// Past this many bytes, a line is too long to quote.
const LONGEST_QUOTE: usize = 1000;

/// What is wrong with a Fluent file, and where.
#[derive(Debug, Error, Diagnostic)]
#[error("{place}: {problem}")]
#[diagnostic(forward(problem))]
pub struct CatalogError {
    place: String,
    problem: Problem,
    #[source_code]
    quote: Option<Arc<NamedSource<String>>>,
    #[label]
    span: Option<SourceSpan>,
}

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum Problem {
    #[error("its path names no language, or two")]
    #[diagnostic(
        code(greenroom::locale::no_language),
        help(
            "name either the file or its folder after the language, as in `pt-BR.ftl` or `pt-BR/menus.ftl`"
        )
    )]
    NoLanguage,
    #[error("it is larger than {} MiB", MAX_BYTES >> 20)]
    #[diagnostic(code(greenroom::locale::too_large), help("split it into several files"))]
    TooLarge,
    #[error("{0}")]
    #[diagnostic(
        code(greenroom::locale::syntax),
        help(r#"a message is `key = text`, its further lines are indented, and a brace is `{{"{{"}}`"#)
    )]
    Syntax(String),
    #[error("this message has more than {MAX_BRACKETS} opening brackets")]
    #[diagnostic(code(greenroom::locale::too_deep), help("split it into several messages"))]
    TooDeep,
    #[error("`{0}` is defined twice")]
    #[diagnostic(
        code(greenroom::locale::duplicate),
        help("remove or rename one; a term cannot share a message's name either")
    )]
    Duplicate(String),
    #[error("`{0}` is not defined in this file")]
    #[diagnostic(code(greenroom::locale::undefined), help("a value from the game begins with `$`"))]
    Undefined(String),
    #[error("there is no function `{0}`")]
    #[diagnostic(code(greenroom::locale::function), help("the only one is `NUMBER`"))]
    Function(String),
    #[error("this number has more than {MAX_DIGITS} digits")]
    #[diagnostic(code(greenroom::locale::number), help("put it in quotes"))]
    Number,
}

impl CatalogError {
    pub(crate) fn of_file(path: &str, problem: Problem) -> Self {
        Self { place: path.into(), problem, quote: None, span: None }
    }

    pub(crate) fn at(path: &str, text: &str, byte: usize, problem: Problem) -> Self {
        // The parser's end of input is past the last line break.
        let byte = text.floor_char_boundary(byte.min(text.trim_end().len()));
        let start = text[..byte].rfind('\n').map_or(0, |at| at + 1);
        let (line, column) =
            (text[..byte].matches('\n').count(), text[start..byte].chars().count());
        let can_quote = text.lines().nth(line).is_some_and(|it| it.len() <= LONGEST_QUOTE);
        Self {
            place: format!("{path}:{}:{}", line + 1, column + 1),
            problem,
            quote: can_quote.then(|| NamedSource::new(path, text.to_owned()).into()),
            span: can_quote.then(|| byte.into()),
        }
    }
}
