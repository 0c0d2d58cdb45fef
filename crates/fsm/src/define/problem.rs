use greenroom_media::Name;
use miette::{Diagnostic, SourceSpan};
use thiserror::Error;

use super::word::{Source, Word};
use crate::suggest::suggest;

const MAX_PROBLEMS: usize = 100;

/// Everything that is wrong with a definition.
#[derive(Clone, Debug, Error, Diagnostic)]
#[error("the state machine `{machine}` cannot be built: {}", summary(problems))]
#[diagnostic(code(greenroom::fsm::definition))]
pub struct DefinitionError {
    machine: Name,
    #[related]
    problems: Vec<Problem>,
}

impl DefinitionError {
    /// The problems, up to a hundred.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

fn summary(problems: &[Problem]) -> String {
    match problems {
        [] => String::new(),
        [only] => only.to_string(),
        [first, rest @ ..] => format!("{first} (and {} more)", rest.len()),
    }
}

/// One mistake in a definition, and where it is.
#[derive(Clone, Debug, Error, Diagnostic)]
#[error("{location}{kind}")]
#[diagnostic(forward(kind))]
pub struct Problem {
    kind: ProblemKind,
    location: String,
    #[source_code]
    file: Option<Source>,
    #[label]
    span: Option<SourceSpan>,
}

impl Problem {
    /// What is wrong.
    pub fn kind(&self) -> &ProblemKind {
        &self.kind
    }
}

/// What can be wrong with a definition.
#[derive(Clone, Debug, PartialEq, Eq, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum ProblemKind {
    /// A state, parameter, clip, action or field that does not exist.
    #[error("there is no {what} `{name}`")]
    #[diagnostic(code(greenroom::fsm::unknown), help("{hint}"))]
    Unknown { what: &'static str, name: String, hint: String },
    /// A name that is given twice.
    #[error("the {what} `{name}` is defined twice")]
    #[diagnostic(code(greenroom::fsm::duplicate), help("remove or rename one of them"))]
    Duplicate { what: &'static str, name: String },
    /// A condition uses a parameter as another kind.
    #[error("`{name}` is a {kind}, and cannot be used as in `{clause}`")]
    #[diagnostic(
        code(greenroom::fsm::wrong_type),
        help("write a number as `speed > 1`, a flag as `on` or `!on`, and a trigger as `jump`")
    )]
    WrongType { name: String, kind: &'static str, clause: String },
    /// Text that is not of the form it should be.
    #[error("{found}")]
    #[diagnostic(code(greenroom::fsm::syntax), help("{help}"))]
    Syntax { found: String, help: &'static str },
    /// Parts that are each well formed, but make no sense together.
    #[error("{found}")]
    #[diagnostic(code(greenroom::fsm::structure), help("{help}"))]
    Structure { found: String, help: &'static str },
    /// A model lacks what the definition names, or is not loaded.
    #[error("{found}")]
    #[diagnostic(code(greenroom::fsm::model), help("{help}"))]
    Model { found: String, help: String },
    /// A definition past one of the limits.
    #[error("there are more than {limit} {what}")]
    #[diagnostic(code(greenroom::fsm::limit), help("split it into several machines"))]
    Limit { what: &'static str, limit: usize },
}

/// Collects problems, so that all of them are reported together.
#[derive(Default)]
pub(super) struct Problems {
    list: Vec<Problem>,
    /// The state being checked, which stands in for a line number in a Rust definition.
    pub(super) state: String,
}

impl Problems {
    /// Gives `None`, for the caller to return in place of what was wrong.
    pub(super) fn add<T>(&mut self, at: &Word, kind: ProblemKind) -> Option<T> {
        self.push(at, kind);
        None
    }

    pub(super) fn push(&mut self, at: &Word, kind: ProblemKind) {
        if self.list.len() == MAX_PROBLEMS {
            return;
        }
        let location = match &at.place {
            Some((file, span)) => {
                let before = file.inner().bytes().take(span.start);
                format!("{}:{}: ", file.name(), 1 + before.filter(|&byte| byte == b'\n').count())
            }
            None if self.state.is_empty() => String::new(),
            None => format!("in `{}`: ", self.state),
        };
        let (file, span) = at.place.clone().map(|(file, span)| (file, span.into())).unzip();
        self.list.push(Problem { kind, location, file, span });
    }

    pub(super) fn unknown<'a>(
        &mut self,
        what: &'static str,
        name: &Word,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if self.list.len() < MAX_PROBLEMS {
            let hint = suggest(&name.text, known);
            self.push(name, ProblemKind::Unknown { what, name: name.text.clone(), hint });
        }
    }

    pub(super) fn duplicate(&mut self, what: &'static str, name: &Word) {
        self.push(name, ProblemKind::Duplicate { what, name: name.text.clone() });
    }

    pub(super) fn structure(&mut self, at: &Word, found: impl Into<String>, help: &'static str) {
        self.push(at, ProblemKind::Structure { found: found.into(), help });
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(super) fn into_error(mut self, machine: Name) -> DefinitionError {
        self.list.sort_by_key(|problem| problem.span.map(|span| span.offset()));
        DefinitionError { machine, problems: self.list }
    }
}
