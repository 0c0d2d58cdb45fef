use std::{collections::BTreeMap, ops::Range};

use super::{Object, Value, span};

/// What a [`Reader`] found wrong.
#[derive(Debug)]
#[expect(missing_docs, reason = "the variants describe the fields")]
pub enum Mistake<'a> {
    /// The value is not this, such as `a list`.
    Expected(&'static str),
    /// The object lacks this field.
    MissingField(&'static str),
    /// The field has been given before, at `first`.
    DuplicateField { name: &'a str, first: Range<usize> },
    /// The name of a field, or a string, is none of those that are `known`.
    Unknown { what: &'static str, name: &'a str, known: &'a [&'a str] },
}

/// Typed reads that carry on past a mistake to find the next. Each that gives `None` has reported why.
pub trait Reader: Sized {
    /// Turns a mistake into one of the format's own problems.
    fn report(&mut self, at: Range<usize>, mistake: Mistake);

    /// Reports that a value is not `what`.
    fn expected<T>(&mut self, what: &'static str, value: &Value) -> Option<T> {
        self.report(span(value), Mistake::Expected(what));
        None
    }

    /// A string.
    fn string<'v>(&mut self, value: &'v Value) -> Option<&'v str> {
        value.as_string_lit().map(|it| &*it.value).or_else(|| self.expected("a string", value))
    }

    /// `true` or `false`.
    fn boolean(&mut self, value: &Value) -> Option<bool> {
        let boolean = value.as_boolean_lit().map(|it| it.value);
        boolean.or_else(|| self.expected("`true` or `false`", value))
    }

    /// The choice that a string names.
    fn choice<T: Copy>(
        &mut self,
        what: &'static str,
        value: &Value,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let name = self.string(value)?;
        let found = choices.iter().find(|(other, _)| *other == name);
        if found.is_none() {
            let known = &Vec::from_iter(choices.iter().map(|&(name, _)| name));
            self.report(span(value), Mistake::Unknown { what, name, known });
        }
        Some(found?.1)
    }

    /// The items that `read` accepts, of a list that may be absent.
    fn list<T>(
        &mut self,
        value: Option<&Value>,
        mut read: impl FnMut(&mut Self, &Value) -> Option<T>,
    ) -> Vec<T> {
        match value {
            Some(Value::Array(list)) => {
                list.elements.iter().filter_map(|item| read(self, item)).collect()
            }
            Some(other) => self.expected("a list", other).unwrap_or_default(),
            None => Vec::new(),
        }
    }

    /// An object that may have each of these fields once, and no other.
    fn object<'v, 'a>(&mut self, value: &'v Value<'a>, known: &[&str]) -> Option<&'v Object<'a>> {
        let Value::Object(object) = value else { return self.expected("an object", value) };
        let mut seen = BTreeMap::<_, Range<usize>>::new();
        for field in &object.properties {
            let (name, at) = (field.name.as_str(), span(&field.name));
            if let Some(first) = seen.get(name).cloned() {
                self.report(at, Mistake::DuplicateField { name, first });
                continue;
            }
            seen.insert(name, at.clone());
            if !known.contains(&name) {
                self.report(at, Mistake::Unknown { what: "field", name, known });
            }
        }
        Some(object)
    }

    /// A field that the object must have.
    fn required<'v, 'a>(
        &mut self,
        object: &'v Object<'a>,
        name: &'static str,
    ) -> Option<&'v Value<'a>> {
        let field = object.get(name);
        if field.is_none() {
            let brace = span(object).start;
            self.report(brace..brace + 1, Mistake::MissingField(name));
        }
        Some(&field?.value)
    }
}
