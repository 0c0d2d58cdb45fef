//! The values that hold no others.

use std::str::FromStr;

use greenroom_state::{Value, Wanted};

use crate::engine::edit::json::{Json, is_in_range, is_shown_as_text};

/// The value, or why there is none.
pub(super) fn build(wanted: Wanted, wish: &Json) -> Result<Value, String> {
    let built = match (wanted, wish) {
        (Wanted::Unit, Json::Null | Json::Blank(_)) => Some(Value::Unit),
        (Wanted::Bool, Json::Bool(bool)) => Some(Value::Bool(*bool)),
        (Wanted::Integer, Json::Number(text)) => integer(text),
        (Wanted::Integer, Json::Text(text)) => integer(text).filter(is_shown_as_text),
        (Wanted::F32, _) => float(wish, f64::from)?.map(Value::F32),
        (Wanted::F64, _) => float(wish, |it: f64| it)?.map(Value::F64),
        (Wanted::Char, Json::Text(text)) => text.parse().ok().map(Value::Char),
        (Wanted::Text, Json::Text(text)) => Some(Value::Text(text.clone())),
        (Wanted::Bytes, Json::List(items)) => {
            Some(Value::Bytes(items.iter().map(byte).collect::<Result<_, _>>()?))
        }
        (Wanted::Bool, Json::Blank(_)) => Some(Value::Bool(false)),
        (Wanted::Integer, Json::Blank(_)) => Some(Value::Unsigned(0)),
        (Wanted::Char, Json::Blank(_)) => Some(Value::Char(' ')),
        (Wanted::Text, Json::Blank(_)) => Some(Value::Text(String::new())),
        (Wanted::Bytes, Json::Blank(_)) => Some(Value::Bytes(Vec::new())),
        _ => None,
    };
    built.ok_or_else(|| {
        let wanted = match wanted {
            Wanted::Unit => "only null",
            Wanted::Bool => "true or false",
            Wanted::Integer => "a whole number",
            Wanted::F32 | Wanted::F64 => "a number",
            Wanted::Char => "one character",
            Wanted::Text => "text",
            Wanted::Bytes | Wanted::List => "a list",
            Wanted::Tuple(length) => &format!("a list of {length}"),
            Wanted::Map | Wanted::Struct(_) => "an object",
            Wanted::Nothing => "no content",
            Wanted::Any | Wanted::Option | Wanted::Enum(_) => "a value",
        };
        format!("it takes {wanted}, not {wish}")
    })
}

pub(super) fn byte(wish: &Json) -> Result<u8, String> {
    let byte = if let Json::Number(text) = wish { text.parse().ok() } else { None };
    byte.ok_or_else(|| format!("a byte is a whole number from 0 to 255, not {wish}"))
}

fn integer(text: &str) -> Option<Value> {
    let signed = |it| u128::try_from(it).map_or(Value::Signed(it), Value::Unsigned);
    text.parse().map(Value::Unsigned).or_else(|_| text.parse::<i128>().map(signed)).ok()
}

/// The nearest float, unless that is infinite or zero and the number is not.
fn float<T: FromStr + Copy>(wish: &Json, widen: fn(T) -> f64) -> Result<Option<T>, String> {
    let text = match wish {
        Json::Blank(_) => return Ok("0".parse().ok()),
        Json::Text(text) if ["NaN", "inf", "-inf"].contains(&&**text) => {
            return Ok(text.parse().ok());
        }
        Json::Number(text) => text,
        _ => return Ok(None),
    };
    let number = text.parse().ok().filter(|&number| is_in_range(text, widen(number)));
    number
        .map(Some)
        .ok_or_else(|| format!("{text} is out of range for {}", std::any::type_name::<T>()))
}

/// What to give a type that takes whatever comes, and sorts it out afterwards.
pub(super) fn guess(wish: &Json, old: Option<&Value>) -> Wanted {
    match (wish, old.map(Value::unwrapped)) {
        (Json::Number(_) | Json::Text(_), Some(Value::F32(_)))
            if build(Wanted::F32, wish).is_ok() =>
        {
            Wanted::F32
        }
        (Json::Number(_) | Json::Text(_), Some(Value::F64(_)))
            if build(Wanted::F64, wish).is_ok() =>
        {
            Wanted::F64
        }
        (Json::Number(text), _) if integer(text).is_some() => Wanted::Integer,
        (Json::Number(_), _) => Wanted::F64,
        (Json::Null, _) => Wanted::Unit,
        (Json::Bool(_), _) => Wanted::Bool,
        (Json::Text(_), _) => Wanted::Text,
        (Json::List(_), _) => Wanted::List,
        (Json::Object(_), _) => Wanted::Map,
        (Json::Patch(..) | Json::Blank(_), _) => Wanted::Any,
    }
}

/// A map's new key, which JSON has as text whatever its type. It is `like` another of the map's.
pub(super) fn key(label: &str, wanted: Option<Wanted>, like: Option<&Value>) -> Json {
    let is_text = match wanted {
        None | Some(Wanted::Text | Wanted::Char | Wanted::Enum(_)) => true,
        Some(Wanted::Any) => like.is_none_or(is_shown_as_text),
        Some(_) => false,
    };
    let parsed = if is_text { None } else { Json::parse(label).ok() };
    parsed.unwrap_or_else(|| Json::Text(label.into()))
}
