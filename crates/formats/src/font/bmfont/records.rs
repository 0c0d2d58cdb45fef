//! The two forms of a `.fnt` file say the same things: one as lines, and one as elements.

use std::{borrow::Cow, ops::Range, str::FromStr};

use greenroom_abstractions::LoadError;

use crate::{problem::Problem, text::Text};

/// A line or an element.
pub(super) struct Record<'a> {
    text: Text<'a>,
    pub(super) span: Range<usize>,
    pub(super) tag: &'a str,
    values: Vec<(&'a str, Cow<'a, str>)>,
}

/// Hands `visit` each record in turn.
pub(super) fn read(
    text: Text,
    visit: &mut dyn FnMut(&Record) -> Result<(), LoadError>,
) -> Result<(), LoadError> {
    if !text.body.trim_start().starts_with('<') {
        return text.body.lines().try_for_each(|line| visit(&Record::of_line(text, line.trim())));
    }
    let document = roxmltree::Document::parse(text.body).map_err(|error| {
        let line = text.body.lines().nth(error.pos().row as usize - 1).unwrap_or(text.body);
        text.error(text.span_of(line), Problem::Syntax(error.to_string()))
    })?;
    document.descendants().filter(|node| node.is_element()).try_for_each(|node| {
        let values = node.attributes().map(|it| (it.name(), it.value().into())).collect();
        visit(&Record { text, span: node.range(), tag: node.tag_name().name(), values })
    })
}

impl<'a> Record<'a> {
    fn of_line(text: Text<'a>, line: &'a str) -> Self {
        let (tag, mut rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut values = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                // Nothing is escaped: some tools write `letter="""`.
                Some(quoted) => {
                    quoted.split_once("\" ").unwrap_or((quoted.trim_end_matches('"'), ""))
                }
                None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            values.push((key.trim(), value.into()));
        }
        Self { text, span: text.span_of(line), tag, values }
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(name, _)| *name == key).map(|(_, value)| &**value)
    }

    pub(super) fn text(&self, key: &str) -> Result<&str, LoadError> {
        self.get(key).ok_or_else(|| self.damaged(format!("this `{}` has no `{key}`", self.tag)))
    }

    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<T, LoadError> {
        let value = self.text(key)?;
        value.parse().map_err(|_| self.damaged(format!("`{key}` cannot be `{value}`")))
    }

    pub(super) fn number_or<T: FromStr>(&self, key: &str, default: T) -> Result<T, LoadError> {
        if self.get(key).is_some() { self.number(key) } else { Ok(default) }
    }

    /// Some tools write fractions.
    pub(super) fn length(&self, key: &str) -> Result<f32, LoadError> {
        let length = Some(self.number::<f32>(key)?).filter(|it| it.abs() <= 16_384.0);
        length.ok_or_else(|| self.damaged(format!("`{key}` must be within 16384 pixels")))
    }

    pub(super) fn damaged(&self, what: String) -> LoadError {
        self.text.error(self.span.clone(), Problem::Damaged(what))
    }
}
