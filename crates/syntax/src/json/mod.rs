//! JSON as people write it, with comments and trailing commas.
//!
//! A format whose every mistake is reported at its place is read with a [`Reader`]. One that serde
//! reads goes through [`plain_json`] first.

mod plain;
mod reader;

use std::ops::Range;

use jsonc_parser::{CollectOptions, ParseOptions};
pub use jsonc_parser::{
    ast::{Object, Value},
    common::Ranged,
};
pub use plain::plain_json;
pub use reader::{Mistake, Reader};

/// What a format allows beyond JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    /// Comments and trailing commas.
    Commented,
    /// Also JSON5's bare names, single quotes and numbers.
    Json5,
    /// Also missing commas.
    Lenient,
}

/// The value that a text holds, or what is wrong and where.
pub fn parse(text: &str, dialect: Dialect) -> Result<Value<'_>, (String, Range<usize>)> {
    let is_json5 = dialect >= Dialect::Json5;
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_loose_object_property_names: is_json5,
        allow_single_quoted_strings: is_json5,
        allow_hexadecimal_numbers: is_json5,
        allow_unary_plus_numbers: is_json5,
        allow_bare_decimal_point_numbers: is_json5,
        allow_non_finite_numbers: is_json5,
        allow_extended_string_escapes: is_json5,
        allow_missing_commas: dialect == Dialect::Lenient,
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options)
        .map_err(|error| (error.kind().to_string(), span(&error.range())))?;
    parsed.value.ok_or_else(|| ("the file is empty".into(), 0..0))
}

/// Where a value or a name lies in its text.
pub fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

/// A field that may be left out, or be `null`.
pub fn optional<'v, 'a>(object: &'v Object<'a>, name: &str) -> Option<&'v Value<'a>> {
    Some(&object.get(name)?.value).filter(|value| value.as_null_keyword().is_none())
}
