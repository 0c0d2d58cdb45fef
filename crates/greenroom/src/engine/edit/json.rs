//! JSON as it was typed. Its numbers stay text until a type says what they are, so none is rounded twice.

use std::fmt;

use greenroom_state::Value;
use indexmap::IndexMap;
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};
use serde_json::value::RawValue;

const MAX_DEPTH: usize = 64;

/// What a value is to become.
#[derive(Debug)]
pub(super) enum Json {
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Json>),
    Object(IndexMap<String, Json>),
    /// What it is, but for the child with this key.
    Patch(String, Box<Json>),
    /// The type's variant of this number, with the plainest content that the type reads. `None`
    /// counts as an option's first, and any other type has only one.
    Blank(usize),
}

impl Json {
    pub(super) fn parse(text: &str) -> serde_json::Result<Self> {
        Self::read(serde_json::from_str(text)?, 0)
    }

    fn read(raw: &RawValue, depth: usize) -> serde_json::Result<Self> {
        if depth > MAX_DEPTH {
            return Err(Error::custom(format_args!("it is nested more than {MAX_DEPTH} deep")));
        }
        let (text, read) = (raw.get(), |raw| Self::read(raw, depth + 1));
        Ok(match text.as_bytes()[0] {
            b'n' => Self::Null,
            b't' | b'f' => Self::Bool(text == "true"),
            b'"' => Self::Text(serde_json::from_str(text)?),
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(text)?;
                Self::List(items.into_iter().map(read).collect::<Result<_, _>>()?)
            }
            b'{' => {
                let Members(members) = serde_json::from_str(text)?;
                let members = members.into_iter().map(|(key, raw)| Ok((key, read(raw)?)));
                Self::Object(members.collect::<serde_json::Result<_>>()?)
            }
            _ => Self::Number(text.into()),
        })
    }

    /// The same wish, for the place that these keys lead to.
    pub(super) fn at(self, keys: &[String]) -> Self {
        keys.iter().rfold(self, |inner, key| Self::Patch(key.clone(), inner.into()))
    }

    /// Whether a dump shows the value so, in any order of keys.
    pub(super) fn shows(&self, value: &Value) -> bool {
        match (self, value.unwrapped()) {
            (Self::Null, Value::Unit | Value::Option(None)) => true,
            (Self::Bool(wish), Value::Bool(bool)) => wish == bool,
            (Self::Number(text), Value::Unsigned(number)) => {
                text.parse() == Ok(*number) || (text == "-0" && *number == 0)
            }
            (Self::Number(text), Value::Signed(number)) => text.parse() == Ok(*number),
            (Self::Number(text), Value::F32(number)) => {
                is_in_range(text, f64::from(*number))
                    && text.parse().map(f32::to_bits) == Ok(number.to_bits())
            }
            (Self::Number(text), Value::F64(number)) => {
                is_in_range(text, *number) && text.parse().map(f64::to_bits) == Ok(number.to_bits())
            }
            (Self::Text(text), value) => is_shown_as_text(value) && value.label() == *text,
            (Self::List(wishes), Value::List(items)) => {
                wishes.len() == items.len() && wishes.iter().zip(items).all(|(a, b)| a.shows(b))
            }
            (Self::List(wishes), Value::Bytes(bytes)) => {
                let shows = |(wish, &byte): (&Self, &u8)| wish.shows(&Value::Unsigned(byte.into()));
                wishes.len() == bytes.len() && wishes.iter().zip(bytes).all(shows)
            }
            (
                Self::Object(wishes),
                Value::Map(_) | Value::Struct(_) | Value::Variant(_, Some(_)),
            ) => {
                wishes.len() == value.children().count()
                    && value
                        .children()
                        .all(|(key, it)| wishes.get(&*key).is_some_and(|a| a.shows(it)))
            }
            _ => false,
        }
    }
}

/// Whether a number has become neither infinite nor zero in being read as a float.
pub(super) fn is_in_range(text: &str, read: f64) -> bool {
    let is_zero = text.chars().take_while(|it| !"eE".contains(*it)).all(|it| "-0.".contains(it));
    read.is_finite() && (read == 0.0) == is_zero
}

/// JSON has no number for some, so a dump has them in quotes.
pub(super) fn is_shown_as_text(value: &Value) -> bool {
    match *value {
        Value::Text(_) | Value::Char(_) | Value::Variant(_, None) => true,
        Value::F32(number) => !number.is_finite(),
        Value::F64(number) => !number.is_finite(),
        Value::Unsigned(number) => u64::try_from(number).is_err(),
        Value::Signed(number) => i64::try_from(number).is_err(),
        _ => false,
    }
}

/// For a message.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(bool) => write!(f, "{bool}"),
            Self::Number(text) => f.write_str(text),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Object(_) | Self::Patch(..) => f.write_str("an object"),
            Self::Blank(_) => f.write_str("a blank"),
        }
    }
}

/// An object in which no key comes twice.
struct Members<'a>(IndexMap<String, &'a RawValue>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(IndexMap::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, _>()? {
            if self.0.insert(key.clone(), value).is_some() {
                return Err(Error::custom(format_args!("`{key}` is given twice")));
            }
        }
        Ok(self)
    }
}
