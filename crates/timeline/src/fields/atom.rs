use std::fmt;

use greenroom_state::Value;

/// Longer text, such as a physics engine's cache, is kept only as a digest.
const MAX_TEXT: usize = 80;

/// One node of a state, without its children.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Atom {
    pub(super) kind: Kind,
    /// Its value, bits, length or digest.
    pub(super) number: i64,
    pub(super) text: String,
}

/// Each has the letter by which a recording calls it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(super) enum Kind {
    #[default]
    Absent = b'-',
    Null = b'n',
    Bool = b'b',
    Integer = b'i',
    F32 = b'f',
    F64 = b'd',
    Text = b't',
    /// A variant, or what else reads best without quotes.
    Word = b'w',
    Digest = b'#',
    List = b'l',
    Map = b'm',
    Struct = b's',
}

impl Kind {
    pub(super) fn named(letter: u8) -> Option<Self> {
        use Kind::*;
        [Absent, Null, Bool, Integer, F32, F64, Text, Word, Digest, List, Map, Struct]
            .into_iter()
            .find(|&kind| kind as u8 == letter)
    }

    pub(super) fn has_text(self) -> bool {
        matches!(self, Self::Text | Self::Word)
    }
}

impl Atom {
    pub(super) fn of(value: &Value) -> Self {
        let number = |kind, number| Self { kind, number, text: String::new() };
        let text = |kind, text: &str| Self { kind, number: 0, text: text.to_owned() };
        // The section's checksum notices a difference. This only has to tell where.
        let digest = |bytes| number(Kind::Digest, i64::from(crc32fast::hash(bytes) >> 18));
        match value.unwrapped() {
            Value::Unit | Value::Option(_) => number(Kind::Null, 0),
            &Value::Bool(bool) => number(Kind::Bool, bool.into()),
            &Value::Unsigned(it) if let Ok(it) = it.try_into() => number(Kind::Integer, it),
            &Value::Signed(it) if let Ok(it) = it.try_into() => number(Kind::Integer, it),
            Value::F32(it) => number(Kind::F32, it.to_bits().into()),
            Value::F64(it) => number(Kind::F64, it.to_bits().cast_signed()),
            Value::Text(long) if long.len() > MAX_TEXT => digest(long.as_bytes()),
            Value::Text(short) => text(Kind::Text, short),
            Value::Bytes(bytes) => digest(bytes),
            Value::List(items) => number(Kind::List, items.len() as i64),
            Value::Map(entries) => number(Kind::Map, entries.len() as i64),
            Value::Struct(_) => number(Kind::Struct, 0),
            Value::Variant(name, _) => text(Kind::Word, name),
            other => text(Kind::Word, &other.to_string()),
        }
    }

    /// A checksum or a version, if there is one.
    pub(super) fn integer(number: Option<u32>) -> Self {
        let some = |it: u32| Self { kind: Kind::Integer, number: it.into(), text: String::new() };
        number.map(some).unwrap_or_default()
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, number, ref text } = *self;
        match kind {
            Kind::Absent => f.write_str("no such field"),
            Kind::Null => f.write_str("null"),
            Kind::Bool => write!(f, "{}", number != 0),
            Kind::Integer => write!(f, "{number}"),
            Kind::F32 => write!(f, "{:?}", f32::from_bits(number as u32)),
            Kind::F64 => write!(f, "{:?}", f64::from_bits(number.cast_unsigned())),
            Kind::Text => write!(f, "{text:?}"),
            Kind::Word => write!(f, "{}", text.escape_debug()),
            Kind::Digest => write!(f, "long data #{number:04x}"),
            Kind::List => write!(f, "a list of {number}"),
            Kind::Map => write!(f, "a map of {number}"),
            Kind::Struct => f.write_str("a struct"),
        }
    }
}
