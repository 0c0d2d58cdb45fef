//! Typed reads of JSON that keep spans, and carry on past a problem to find the next.

use jsonc_parser::{
    CollectOptions, ParseOptions,
    ast::{Object, Value},
    common::Ranged,
};

use crate::report::{Place, ProblemKind, Problems, Source, Word};

/// JSON with comments and trailing commas.
const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: false,
    allow_trailing_commas: true,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Each read that gives `None` has reported why.
pub(super) struct Reader<'a> {
    pub(super) source: &'a Source,
    pub(super) problems: &'a mut Problems,
}

impl<'a> Reader<'a> {
    pub(super) fn root(&mut self) -> Option<Value<'a>> {
        let parsed =
            jsonc_parser::parse_to_ast(self.source.text(), &CollectOptions::default(), &DIALECT);
        let (span, cause) = match parsed.map(|parsed| parsed.value) {
            Ok(Some(value)) => return Some(value),
            Ok(None) => (0..0, "the file is empty".into()),
            Err(error) => (error.range().start..error.range().end, error.kind().to_string()),
        };
        let kind = ProblemKind::Syntax { cause: cause.to_ascii_lowercase() };
        self.problems.push(self.source.place(span).problem(kind));
        None
    }

    /// An object that may have these fields and no other.
    pub(super) fn object<'v>(
        &mut self,
        value: &'v Value<'a>,
        fields: &[&str],
    ) -> Option<&'v Object<'a>> {
        let Value::Object(object) = value else { return self.expected("an object", value) };
        let names = object.properties.iter().map(|field| &field.name);
        let mut names: Vec<_> = names.map(|name| self.word_at(name.as_str(), name)).collect();
        self.problems.dedup("field", &mut names, |name| name);
        for name in names.iter().filter(|name| !fields.contains(&&*name.text)) {
            self.problems.unknown("field", name, fields.iter().copied());
        }
        Some(object)
    }

    pub(super) fn required<'v>(
        &mut self,
        object: &'v Object<'a>,
        name: &'static str,
    ) -> Option<&'v Value<'a>> {
        let field = object.get(name);
        if field.is_none() {
            let brace = self.source.place(object.start()..object.start() + 1);
            self.problems.push(brace.problem(ProblemKind::MissingField { name }));
        }
        Some(&field?.value)
    }

    pub(super) fn name(&mut self, object: &Object<'a>, field: &'static str) -> Option<Word> {
        let value = self.required(object, field)?;
        self.string(value)
    }

    pub(super) fn string(&mut self, value: &Value<'a>) -> Option<Word> {
        match value {
            // Names are printed one a line.
            Value::StringLit(text)
                if text.value.is_empty() || text.value.contains(char::is_control) =>
            {
                self.expected("a name on one line", value)
            }
            Value::StringLit(text) => Some(self.word_at(&text.value, text)),
            _ => self.expected("a string", value),
        }
    }

    /// A flag is a string, and a number is taken as if it were quoted.
    pub(super) fn flag(&mut self, value: &Value<'a>) -> Option<Word> {
        match value {
            Value::StringLit(text) => Some(self.word_at(&text.value, text)),
            Value::NumberLit(number) => Some(self.word_at(number.value, number)),
            _ => self.expected("a string", value),
        }
    }

    pub(super) fn choice<T: Copy>(
        &mut self,
        object: &Object<'a>,
        field: &'static str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let word = self.name(object, field)?;
        let found = choices.iter().find(|(name, _)| *name == word.text);
        if found.is_none() {
            self.problems.unknown(field, &word, choices.iter().map(|&(name, _)| name));
        }
        Some(found?.1)
    }

    /// The items of a list that could be read.
    pub(super) fn list<T>(
        &mut self,
        value: Option<&Value<'a>>,
        read: fn(&mut Self, &Value<'a>) -> Option<T>,
    ) -> Vec<T> {
        match value {
            Some(Value::Array(list)) => {
                list.elements.iter().filter_map(|v| read(self, v)).collect()
            }
            Some(other) => self.expected("a list", other).unwrap_or_default(),
            None => Vec::new(),
        }
    }

    fn expected<T>(&mut self, expected: &'static str, value: &Value<'a>) -> Option<T> {
        self.problems.push(self.place(value).problem(ProblemKind::WrongType { expected }));
        None
    }

    fn word_at(&self, text: &str, node: &impl Ranged) -> Word {
        Word { text: text.into(), place: self.place(node) }
    }

    fn place(&self, node: &impl Ranged) -> Place {
        self.source.place(node.start()..node.end())
    }
}

/// A field that may be left out, or be `null`.
pub(super) fn optional<'v, 'a>(object: &'v Object<'a>, name: &str) -> Option<&'v Value<'a>> {
    Some(&object.get(name)?.value).filter(|value| !matches!(value, Value::NullKeyword(_)))
}
