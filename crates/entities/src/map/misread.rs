use std::fmt::Display;

use greenroom_media::Name;
use greenroom_syntax::nearest;
use serde::de::{self, Expected, Unexpected};
use thiserror::Error;

use crate::SpawnError;

/// What is wrong with a property, in words that follow its name.
#[derive(Debug, Error)]
#[error("`{field}` {problem}")]
pub(super) struct Misread {
    /// The way to it through classes and lists: `loot.0.count`.
    field: String,
    problem: String,
}

impl Misread {
    pub(super) fn new(problem: impl Into<String>) -> Self {
        Self { field: String::new(), problem: problem.into() }
    }

    pub(super) fn inside(self, name: &str) -> Self {
        let dot = if self.field.is_empty() { "" } else { "." };
        Self { field: format!("{name}{dot}{}", self.field), ..self }
    }

    pub(super) fn of(self, map: Name, object: String) -> SpawnError {
        match self {
            Self { field, problem } if field.is_empty() => {
                SpawnError::Properties { map, object, problem }
            }
            Self { field, problem } => SpawnError::Property { map, object, field, problem },
        }
    }
}

impl de::Error for Misread {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(format!("is wrong: {message}"))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Map => Unexpected::Other("class or colour"),
            Unexpected::Seq => Unexpected::Other("list"),
            other => other,
        };
        Self::new(format!("is the {found}, but should be {expected}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("is {variant:?}, but should be one of {known:?}"))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        let problem = match nearest(field, known.iter().copied()) {
            Some(near) => format!("has no field; did you mean `{near}`?"),
            None => {
                format!("has no field; add one, or `.ignore_property({field:?})` to the spawner")
            }
        };
        Self::new(problem).inside(field)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new("is missing; set it, or give its field `#[serde(default)]`").inside(field)
    }
}
