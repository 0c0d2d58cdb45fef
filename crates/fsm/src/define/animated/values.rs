//! Reads numbers, and names of parameters that stand for them.

use greenroom_media::Name;
use greenroom_syntax::json::{Object, Reader, Value, optional};

use crate::{Parameter, animated::Amount, define::json_reader::FileReader};

impl FileReader<'_> {
    pub(super) fn flag(&mut self, fields: &Object, name: &str) -> Option<bool> {
        self.boolean(optional(fields, name)?)
    }

    pub(super) fn number(&mut self, value: &Value) -> Option<f32> {
        self.number_where("a number", value, |_| true)
    }

    pub(super) fn seconds(&mut self, value: &Value) -> Option<f32> {
        self.number_where("a number of seconds, 0 or more", value, |it| it >= 0.0)
    }

    pub(super) fn number_where(
        &mut self,
        what: &'static str,
        value: &Value,
        fits: fn(f32) -> bool,
    ) -> Option<f32> {
        let number = value.as_number_lit().and_then(|text| text.value.parse::<f32>().ok());
        number.filter(|&it| it.is_finite() && fits(it)).or_else(|| self.expected(what, value))
    }

    /// A number, or the name of a parameter that is one.
    pub(super) fn amount(&mut self, value: &Value, among: &[(Name, Parameter)]) -> Option<Amount> {
        if value.as_string_lit().is_some() {
            return self.number_parameter(value, among);
        }
        self.number_where("a number, or the name of one", value, |_| true).map(Amount::Fixed)
    }

    pub(super) fn number_parameter(
        &mut self,
        value: &Value,
        among: &[(Name, Parameter)],
    ) -> Option<Amount> {
        let name = self.word(value)?;
        match among.iter().position(|it| it.0 == &*name.text).map(|it| (it, among[it].1)) {
            Some((index, Parameter::Number(_))) => return Some(Amount::Parameter(index)),
            Some((_, other)) => {
                let found = format!("`{}` is a {}, not a number", name.text, other.kind());
                self.problems.structure(&name, found, "name a parameter that is a number");
            }
            None => self.problems.unknown("parameter", &name, among.iter().map(|it| it.0.as_str())),
        }
        None
    }

    /// A list, whose brackets may be left out if it has one item.
    pub(super) fn one_or_list<T>(
        &mut self,
        value: Option<&Value>,
        mut read: impl FnMut(&mut Self, &Value) -> Option<T>,
    ) -> Vec<T> {
        match value {
            Some(one) if one.as_array().is_none() => Vec::from_iter(read(self, one)),
            list => self.list(list, read),
        }
    }
}
