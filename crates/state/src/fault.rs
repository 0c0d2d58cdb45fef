//! What goes wrong inside a value, where, and the migration step that would put it right.

use std::fmt::{self, Display};

use serde::{de, ser};

use crate::{
    Schema, StateError,
    probe::{Misfit, MisfitKind, Probe},
};

/// Boxed, so that the results on the hot paths stay small.
#[derive(Debug)]
pub(crate) struct Fault(Box<Located>);

#[derive(Debug)]
struct Located {
    problem: Problem,
    /// Innermost first: it is filled in as the error travels outwards.
    path: Vec<Segment>,
}

#[derive(Debug)]
pub(crate) enum Problem {
    Damaged(&'static str),
    /// Saved data that the type has no place for, and the new fields that it may have become.
    Dropped(Option<Vec<String>>),
    MissingField,
    UnknownVariant(String, &'static [&'static str]),
    Other(String),
}

#[derive(Debug)]
pub(crate) enum Segment {
    /// A field, a variant or a tuple's position: the same in every value of the type.
    Name(String),
    /// One of the items of a list or a map.
    Item(String),
}

impl Fault {
    #[cold]
    pub(crate) fn new(problem: Problem) -> Self {
        Self(Box::new(Located { problem, path: Vec::new() }))
    }

    #[cold]
    pub(crate) fn damaged(reason: &'static str) -> Self {
        Self::new(Problem::Damaged(reason))
    }

    #[cold]
    pub(crate) fn other(message: impl Display) -> Self {
        Self::new(Problem::Other(message.to_string()))
    }

    #[cold]
    pub(crate) fn inside(mut self, name: impl Display) -> Self {
        self.0.path.push(Segment::Name(name.to_string()));
        self
    }

    #[cold]
    pub(crate) fn in_item(mut self, item: impl Display) -> Self {
        self.0.path.push(Segment::Item(item.to_string()));
        self
    }

    /// Lets the struct nearest to a dropped field say which of its fields are new.
    pub(crate) fn or_renamed_to(mut self, new_fields: impl FnOnce() -> Vec<String>) -> Self {
        if let Problem::Dropped(candidates @ None) = &mut self.0.problem {
            *candidates = Some(new_fields());
        }
        self
    }

    /// The error for a failed restore.
    pub(crate) fn refusal(self, schema: &Schema) -> StateError {
        if let Problem::Damaged(reason) = self.0.problem {
            return StateError::damaged(reason);
        }
        if cfg!(feature = "tools") {
            Probe::note_misfit(|| self.as_misfit(schema));
        }
        let (name, version) = (schema.name(), schema.version());
        let (next, edit) = (version.saturating_add(1), self.edit());
        let step = format!("Schema::new({name:?}, {next}).step({version}, |data| data.{edit})");
        StateError::NeedsMigration { name, path: self.path(), problem: self.to_string(), step }
    }

    fn as_misfit(&self, schema: &Schema) -> Misfit {
        let path = self.path();
        let (kind, message) = match &self.0.problem {
            Problem::Dropped(_) => (MisfitKind::Extra, format!("the type has no `{path}`")),
            Problem::MissingField => (MisfitKind::Missing, format!("`{path}` is missing")),
            Problem::UnknownVariant(name, known) => {
                (MisfitKind::Wrong, format!("`{name}` is not one of `{}`", known.join("`, `")))
            }
            Problem::Damaged(_) | Problem::Other(_) => (MisfitKind::Wrong, self.to_string()),
        };
        let keys = self.0.path.iter().rev().map(|(Segment::Name(key) | Segment::Item(key))| key);
        Misfit { schema: schema.name(), keys: keys.cloned().collect(), kind, message }
    }

    /// The place, as Rust would write it: `enemies[3].hp`.
    pub(crate) fn path(&self) -> String {
        let segments = self.0.path.iter().rev().map(|segment| match segment {
            Segment::Name(name) => format!(".{name}"),
            Segment::Item(item) => format!("[{item}]"),
        });
        segments.collect::<String>().trim_start_matches('.').into()
    }

    /// The call that a step would make: `rename("enemies.*.hp", "health")`.
    fn edit(&self) -> String {
        let segments = self.0.path.iter().rev().map(|segment| match segment {
            Segment::Name(name) => name,
            Segment::Item(_) => "*",
        });
        let path = segments.collect::<Vec<_>>().join(".");
        match &self.0.problem {
            Problem::Dropped(candidates) => match candidates.as_deref().unwrap_or_default() {
                [] => format!("remove({path:?})"),
                [new] => format!("rename({path:?}, {new:?})"),
                several => format!("rename({path:?}, /* one of {several:?} */)"),
            },
            Problem::MissingField => format!("add({path:?}, /* its value */)"),
            Problem::UnknownVariant(old, known) => {
                format!("rename_variant({path:?}, {old:?}, /* one of {known:?} */)")
            }
            Problem::Damaged(_) | Problem::Other(_) => {
                format!("convert({path:?}, |old: /* its old type */| /* its new value */)")
            }
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path();
        let at = if path.is_empty() { String::new() } else { format!(" at `{path}`") };
        match &self.0.problem {
            Problem::Damaged(reason) => f.write_str(reason),
            Problem::Dropped(_) => write!(f, "the data{at} would be dropped"),
            Problem::MissingField => write!(f, "`{path}` is new and has no default"),
            Problem::UnknownVariant(old, _) => write!(f, "the variant `{old}`{at} is gone"),
            Problem::Other(message) => write!(f, "{message}{at}"),
        }
    }
}

impl std::error::Error for Fault {}

impl ser::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::other(message)
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::other(message)
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::other(format_args!("found {found} instead of {expected}"))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::new(Problem::UnknownVariant(variant.into(), known))
    }

    fn unknown_field(field: &str, _known: &'static [&'static str]) -> Self {
        Self::new(Problem::Dropped(None)).inside(field)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(Problem::MissingField).inside(field)
    }
}
