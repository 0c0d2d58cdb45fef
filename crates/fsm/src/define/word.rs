use std::{ops::Range, sync::Arc};

use miette::NamedSource;

pub(super) type Source = Arc<NamedSource<String>>;

/// Some text of a definition and, if it came from a file, where.
#[derive(Clone, Default)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) place: Option<(Source, Range<usize>)>,
}

impl Word {
    /// The word for `part`, which is a slice of this one's text.
    pub(super) fn part(&self, part: &str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let place = self.place.clone().map(|(source, span)| {
            // With escapes between the quotes, only the whole string can be pointed at.
            let is_plain = span.len() == self.text.len() + 2;
            let start = span.start + 1 + offset;
            (source, if is_plain { start..start + part.len() } else { span })
        });
        Self { text: part.into(), place }
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self { text: text.into(), place: None }
    }
}
