//! The syntax that OBJ and MTL share: a keyword and its arguments on each line.

use std::borrow::Cow;

use greenroom_abstractions::LoadError;

use crate::{problem::Problem, text::Text};

/// Exporters write comments and names in the local code page, which does no harm to the numbers.
pub(super) fn decode<'a>(path: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, LoadError> {
    let length = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    if bytes[..length].contains(&0) {
        return Err(Text::new(path, b"")?.error(0..0, Problem::Encoding));
    }
    Ok(String::from_utf8_lossy(&bytes[..length]))
}

#[derive(Clone, Copy)]
pub(super) struct Statement<'a> {
    text: Text<'a>,
    pub(super) keyword: &'a str,
    /// All that follows the keyword. As a name, it may have spaces and `#` in it.
    pub(super) rest: &'a str,
}

pub(super) fn statements(text: Text<'_>) -> impl Iterator<Item = Statement<'_>> {
    let mut unread = text.body;
    std::iter::from_fn(move || {
        loop {
            unread = unread.trim_ascii_start();
            if unread.is_empty() {
                return None;
            }
            let is_comment = unread.starts_with('#');
            let mut end = line_end(unread, 0);
            while !is_comment && end < unread.len() && unread[..end].ends_with('\\') {
                end = line_end(unread, end + if unread[end..].starts_with("\r\n") { 2 } else { 1 });
            }
            let line;
            (line, unread) = unread.split_at(end);
            if !is_comment {
                let (keyword, rest) = first_word(line.trim_ascii_end());
                return Some(Statement { text, keyword, rest });
            }
        }
    })
}

fn line_end(text: &str, from: usize) -> usize {
    let length = text[from..].bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    length.map_or(text.len(), |length| from + length)
}

/// The first word, and what follows the spaces after it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
    (&text[..end], text[end..].trim_ascii_start())
}

impl<'a> Statement<'a> {
    /// The arguments, up to any comment.
    pub(super) fn words(self) -> impl Iterator<Item = &'a str> {
        let arguments = self.rest.split_once('#').map_or(self.rest, |(before, _)| before);
        let words = arguments.split_ascii_whitespace().map(|word| word.trim_end_matches('\\'));
        words.filter(|word| !word.is_empty())
    }

    /// The first `N` arguments, and how many there are. Those that are missing are 0.
    pub(super) fn numbers<const N: usize>(
        self,
        at_least: usize,
    ) -> Result<([f32; N], usize), LoadError> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (number, word) in numbers.iter_mut().zip(self.words()) {
            *number = finite(word).ok_or_else(|| self.expected("a number, such as -1.5", word))?;
            count += 1;
        }
        if count < at_least {
            let plural = if at_least == 1 { "" } else { "s" };
            let message =
                format!("`{}` needs {at_least} number{plural}, and has {count}", self.keyword);
            return Err(self.error(self.keyword, Problem::Syntax(message)));
        }
        Ok((numbers, count))
    }

    pub(super) fn expected(self, what: &str, word: &str) -> LoadError {
        self.error(word, Problem::Syntax(format!("expected {what}, found `{word:.40}`")))
    }

    /// An error at a slice of this statement.
    pub(super) fn error(self, part: &str, problem: Problem) -> LoadError {
        self.text.error(self.text.span_of(part), problem)
    }

    /// Adds this place to the failure of a file that it names.
    pub(super) fn blame(self, path: &str, error: LoadError) -> LoadError {
        self.text.blame(self.text.span_of(self.rest), path, error)
    }
}

pub(super) fn finite(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.is_finite())
}
