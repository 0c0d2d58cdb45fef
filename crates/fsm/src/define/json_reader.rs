//! Takes values out of JSON with their places, and goes on past a mistake to find the next.

use std::{collections::BTreeMap, sync::Arc};

use jsonc_parser::{
    CollectOptions, ParseOptions,
    ast::{ObjectProp, Value},
    common::Ranged,
};
use miette::NamedSource;

use super::{
    ProblemKind,
    problem::Problems,
    word::{Source, Word},
};

const MAX_BYTES: usize = 1 << 20;

pub(super) type Fields<'v> = BTreeMap<&'v str, &'v Value<'v>>;

pub(super) struct Reader<'a> {
    pub(super) source: &'a Source,
    pub(super) problems: &'a mut Problems,
}

pub(super) fn source(file_name: &str, bytes: &[u8], problems: &mut Problems) -> Option<Source> {
    let nowhere = Word::default();
    if bytes.len() > MAX_BYTES {
        let limit = ProblemKind::Limit { what: "bytes in the file", limit: MAX_BYTES };
        return problems.add(&nowhere, limit);
    }
    let Ok(text) = str::from_utf8(bytes) else {
        let found = format!("`{file_name}` is not UTF-8 text");
        return problems.add(&nowhere, ProblemKind::Syntax { found, help: "save it as UTF-8" });
    };
    Some(Arc::new(NamedSource::new(file_name, text.trim_start_matches('\u{feff}').to_owned())))
}

impl<'a> Reader<'a> {
    pub(super) fn parse(&mut self) -> Option<Value<'a>> {
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed =
            jsonc_parser::parse_to_ast(self.source.inner(), &CollectOptions::default(), &options);
        let (span, found) = match parsed.map(|parsed| parsed.value) {
            Ok(Some(value)) => return Some(value),
            Ok(None) => (0..0, "the file is empty".into()),
            Err(error) => (error.range().start..error.range().end, error.kind().to_string()),
        };
        let at = Word { text: String::new(), place: Some((self.source.clone(), span)) };
        self.problems.add(&at, ProblemKind::Syntax { found, help: "a definition is a JSON object" })
    }

    pub(super) fn word(&self, text: &str, node: &impl Ranged) -> Word {
        Word { text: text.into(), place: Some((self.source.clone(), node.start()..node.end())) }
    }

    pub(super) fn expected<T>(&mut self, what: &str, value: &Value<'_>) -> Option<T> {
        let found = format!("expected {what}");
        let help = "see docs/state-machines.md for the format";
        self.problems.add(&self.word("", value), ProblemKind::Syntax { found, help })
    }

    pub(super) fn string(&mut self, value: &Value<'_>) -> Option<Word> {
        match value {
            Value::StringLit(string) => Some(self.word(&string.value, string)),
            _ => self.expected("a string", value),
        }
    }

    pub(super) fn boolean(&mut self, value: &Value<'_>) -> Option<bool> {
        match value {
            Value::BooleanLit(boolean) => Some(boolean.value),
            _ => self.expected("`true` or `false`", value),
        }
    }

    /// The items that `read` accepts, of a list that may be absent.
    pub(super) fn list<T>(
        &mut self,
        value: Option<&&Value<'_>>,
        mut read: impl FnMut(&mut Self, &Value<'_>) -> Option<T>,
    ) -> Vec<T> {
        match value {
            None => Vec::new(),
            Some(Value::Array(list)) => {
                list.elements.iter().filter_map(|it| read(self, it)).collect()
            }
            Some(other) => self.expected("a list", other).unwrap_or_default(),
        }
    }

    pub(super) fn properties<'v>(&mut self, value: &'v Value<'v>) -> Option<&'v [ObjectProp<'v>]> {
        match value {
            Value::Object(object) => Some(&object.properties),
            _ => self.expected("an object", value),
        }
    }

    /// An object with no fields but the `known`. A null field counts as absent.
    pub(super) fn fields<'v>(
        &mut self,
        value: &'v Value<'v>,
        known: &[&str],
    ) -> Option<Fields<'v>> {
        let mut fields = Fields::new();
        for ObjectProp { name, value, .. } in self.properties(value)? {
            let word = self.word(name.as_str(), name);
            if !known.contains(&name.as_str()) {
                self.problems.unknown("field", &word, known.iter().copied());
            } else if fields.insert(name.as_str(), value).is_some() {
                self.problems.duplicate("field", &word);
            }
        }
        fields.retain(|_, value| value.as_null_keyword().is_none());
        Some(fields)
    }

    /// A string field that `object` must have.
    pub(super) fn required(
        &mut self,
        object: &Value<'_>,
        of: &Fields<'_>,
        name: &str,
    ) -> Option<Word> {
        match of.get(name) {
            Some(value) => self.string(value),
            None => self.expected(&format!("a field `{name}`"), object),
        }
    }
}
