//! Reads a definition's JSON into words, and its mistakes into problems.

use std::{ops::Range, sync::Arc};

use greenroom_syntax::json::{Mistake, Object, Reader, Value, span};
use miette::NamedSource;

use super::{
    ProblemKind,
    problem::Problems,
    word::{Source, Word},
};

const MAX_BYTES: usize = 1 << 20;

pub(super) struct FileReader<'a> {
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

impl Reader for FileReader<'_> {
    fn report(&mut self, at: Range<usize>, mistake: Mistake) {
        let found = match mistake {
            Mistake::Expected(what) => format!("expected {what}"),
            Mistake::MissingField(name) => format!("expected a field `{name}`"),
            Mistake::DuplicateField { name, .. } => {
                return self.problems.duplicate("field", &self.word_at(name, at));
            }
            Mistake::Unknown { what, name, known } => {
                return self.problems.unknown(what, &self.word_at(name, at), known.iter().copied());
            }
        };
        let help = "see docs/state-machines.md for the format";
        self.problems.push(&self.word_at("", at), ProblemKind::Syntax { found, help });
    }
}

impl FileReader<'_> {
    pub(super) fn word(&mut self, value: &Value) -> Option<Word> {
        self.string(value).map(|text| self.word_at(text, span(value)))
    }

    pub(super) fn word_in(&mut self, object: &Object, field: &'static str) -> Option<Word> {
        self.required(object, field).and_then(|value| self.word(value))
    }

    pub(super) fn word_at(&self, text: &str, at: Range<usize>) -> Word {
        Word { text: text.into(), place: Some((self.source.clone(), at)) }
    }
}
