//! Reads a module file's JSON into words, and its mistakes into problems.

use std::ops::Range;

use greenroom_syntax::json::{Mistake, Object, Reader, Value, span};

use crate::report::{ProblemKind, Problems, Source, Word};

pub(super) struct FileReader<'a> {
    pub(super) source: &'a Source,
    pub(super) problems: &'a mut Problems,
}

impl Reader for FileReader<'_> {
    fn report(&mut self, at: Range<usize>, mistake: Mistake) {
        let (source, problems) = (self.source, &mut *self.problems);
        let word = |text: &str, at| Word { text: text.into(), place: source.place(at) };
        match mistake {
            Mistake::Expected(expected) => {
                problems.push(source.place(at).problem(ProblemKind::WrongType { expected }));
            }
            Mistake::MissingField(name) => {
                problems.push(source.place(at).problem(ProblemKind::MissingField { name }));
            }
            Mistake::DuplicateField { name, first } => {
                problems.duplicate("field", &word(name, first), &word(name, at));
            }
            Mistake::Unknown { what, name, known } => {
                problems.unknown(what, name, Some(&source.place(at)), known.iter().copied());
            }
        }
    }
}

impl FileReader<'_> {
    pub(super) fn name(&mut self, value: &Value) -> Option<Word> {
        let name = self.string(value)?;
        // Names are printed one a line.
        if name.is_empty() || name.contains(char::is_control) {
            return self.expected("a name on one line", value);
        }
        Some(self.word(name, value))
    }

    pub(super) fn name_in(&mut self, object: &Object, field: &'static str) -> Option<Word> {
        self.required(object, field).and_then(|value| self.name(value))
    }

    pub(super) fn choice_in<T: Copy>(
        &mut self,
        object: &Object,
        field: &'static str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let value = self.required(object, field)?;
        self.name(value).and_then(|_| self.choice(field, value, choices))
    }

    /// A flag is a string, and a number is taken as if it were quoted.
    pub(super) fn flag(&mut self, value: &Value) -> Option<Word> {
        let number = value.as_number_lit().map(|number| number.value);
        number.or_else(|| self.string(value)).map(|text| self.word(text, value))
    }

    fn word(&self, text: &str, value: &Value) -> Word {
        Word { text: text.into(), place: self.source.place(span(value)) }
    }
}
