//! A tree for people: as JSON, and as text in a message.

use std::{borrow::Cow, fmt};

use serde::{Serialize, Serializer};

use super::Value;

impl Value {
    /// How the value reads as a key: like its `Display`, but text has no quotes.
    pub fn label(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) | Self::Variant(text, None) => text.into(),
            Self::Char(char) => char.to_string().into(),
            other => other.to_string().into(),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unit | Self::Option(None) => out.serialize_unit(),
            Self::Bool(bool) => out.serialize_bool(*bool),
            Self::Unsigned(number) if let Ok(number) = u64::try_from(*number) => {
                out.serialize_u64(number)
            }
            Self::Signed(number) if let Ok(number) = i64::try_from(*number) => {
                out.serialize_i64(number)
            }
            Self::F32(number) if number.is_finite() => out.serialize_f64(as_written(*number)),
            Self::F64(number) if number.is_finite() => out.serialize_f64(*number),
            Self::Bytes(bytes) => out.collect_seq(bytes),
            Self::Option(Some(inner)) => inner.serialize(out),
            Self::List(items) => out.collect_seq(items),
            Self::Map(entries) => out.collect_map(entries.iter().map(|(k, v)| (k.label(), v))),
            Self::Struct(fields) => out.collect_map(fields.iter().map(|(k, v)| (k, v))),
            Self::Variant(name, Some(content)) => out.collect_map([(name, content)]),
            _ => out.serialize_str(&self.label()),
        }
    }
}

/// One line, close to how Rust would write it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn shown(value: &Value) -> impl fmt::Debug {
            fmt::from_fn(move |f| write!(f, "{value}"))
        }
        match self {
            Self::Unit => f.write_str("()"),
            Self::Bool(bool) => write!(f, "{bool}"),
            Self::Unsigned(number) => write!(f, "{number}"),
            Self::Signed(number) => write!(f, "{number}"),
            Self::F32(number) => write!(f, "{number:?}"),
            Self::F64(number) => write!(f, "{number:?}"),
            Self::Char(char) => write!(f, "{char:?}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Bytes(bytes) => write!(f, "{bytes:?}"),
            Self::Option(None) => f.write_str("None"),
            Self::Option(Some(inner)) => write!(f, "Some({inner})"),
            Self::List(items) => f.debug_list().entries(items.iter().map(shown)).finish(),
            Self::Map(entries) => {
                f.debug_map().entries(entries.iter().map(|(k, v)| (shown(k), shown(v)))).finish()
            }
            Self::Struct(fields) => {
                f.debug_map().entries(fields.iter().map(|(k, v)| (k, shown(v)))).finish()
            }
            Self::Variant(name, None) => f.write_str(name),
            Self::Variant(name, Some(content)) => write!(f, "{name}({content})"),
        }
    }
}

/// The `f64` that prints as this `f32` does: 0.1, not 0.10000000149.
fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}
