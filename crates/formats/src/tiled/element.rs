use std::{fmt::Display, ops::Range, str::FromStr};

use glam::Vec2;
use greenroom_abstractions::LoadError;
use greenroom_media::Color;
use greenroom_syntax::resolve_path;

use super::{file::File, json, node::Node};
use crate::problem::{Budget, Problem};

pub(super) const NESTING: Budget = Budget::new(64, "groups or properties inside one another");

/// An element of XML, or what stands for one in JSON, with what it takes to say where it is.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    file: &'a File<'a>,
    node: Node<'a>,
}

impl<'a> Element<'a> {
    pub(super) fn new(file: &'a File<'a>, node: Node<'a>) -> Self {
        Self { file, node }
    }

    pub(super) fn name(self) -> &'a str {
        self.node.name()
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().map(move |node| Self { node, ..self })
    }

    pub(super) fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(super) fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    /// Every element of this name inside this one, however deep.
    pub(super) fn search(self, name: &str) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |element| element.name() == name)
    }

    /// This element and all inside it.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().map(move |node| Self { node, ..self })
    }

    /// The text inside, in the pieces that comments leave, each with its offset in the file.
    pub(super) fn texts(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.node.texts(self.file.text().body)
    }

    pub(super) fn text(self) -> String {
        self.texts().map(|(_, text)| text).collect()
    }

    /// How many bytes of its file it takes.
    pub(super) fn length(self) -> u64 {
        self.node.span().len() as u64
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).map(|(value, _)| value)
    }

    pub(super) fn string(self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().to_owned()
    }

    /// Tiled has called this both `class` and `type`.
    pub(super) fn class(self) -> Option<&'a str> {
        self.attribute("class").or(self.attribute("type")).filter(|class| !class.is_empty())
    }

    /// The path of its file, from the map's folder.
    pub(super) fn source(self) -> &'a str {
        self.file.source
    }

    /// A path that an attribute gives, as seen from the map's folder.
    pub(super) fn path(self, name: &str) -> Option<String> {
        self.attribute(name)
            .filter(|path| !path.is_empty())
            .map(|path| resolve_path(self.source(), path))
    }

    /// An attribute, if it is there, which must be `expected` for `read` to accept it.
    pub(super) fn read<T>(
        self,
        name: &str,
        expected: impl Display,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>, LoadError> {
        let Some(value) = self.attribute(name) else { return Ok(None) };
        let problem = || format!("`{name}` should be {expected}, not `{value:.40}`");
        read(value.trim()).map(Some).ok_or_else(|| self.error(name, Problem::Damaged(problem())))
    }

    pub(super) fn whole<T: FromStr>(self, name: &str) -> Result<Option<T>, LoadError> {
        self.read(name, "a whole number in range", |value| value.parse().ok())
    }

    pub(super) fn required<T: FromStr>(self, name: &str) -> Result<T, LoadError> {
        let problem = || match self.node {
            Node::Xml(_) => Problem::damaged(format!("<{}> has no `{name}`", self.name())),
            Node::Json(_) => Problem::damaged(format!("this {} has no `{name}`", self.name())),
        };
        self.whole(name)?.ok_or_else(|| self.error(name, problem()))
    }

    pub(super) fn number(self, name: &str) -> Result<Option<f32>, LoadError> {
        self.read(name, "a number", finite)
    }

    pub(super) fn pair(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, LoadError> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }

    pub(super) fn flag(self, name: &str) -> Result<Option<bool>, LoadError> {
        self.read(
            name,
            if self.file.json().is_some() { "true or false" } else { "0 or 1" },
            boolean,
        )
    }

    pub(super) fn color(self, name: &str) -> Result<Option<Color>, LoadError> {
        let read = |text: &str| if text.is_empty() { Some(None) } else { color(text).map(Some) };
        Ok(self.read(name, "#RRGGBB or #AARRGGBB", read)?.flatten())
    }

    /// Refuses an element that is too deep to be read by recursion.
    pub(super) fn check_depth(self, depth: u64) -> Result<(), LoadError> {
        NESTING.check(depth).map_err(|problem| self.error("", problem))
    }

    /// An error at one of its attributes, or at the element if it has no such attribute.
    pub(super) fn error(self, attribute: &str, problem: Problem) -> LoadError {
        self.file.text().error(self.span(attribute), problem)
    }

    /// An error at a `part` of its text, which is so many lines below an offset in the file.
    pub(super) fn error_in_text(
        self,
        part: &str,
        offset: usize,
        lines: usize,
        problem: Problem,
    ) -> LoadError {
        let text = self.file.text();
        if let Node::Json(json::Node { content: json::Content::Slice(_), .. }) = self.node {
            return text.error(text.span_of(part), problem);
        }
        // Other text has been unescaped, so only its lines still match the file's.
        let below = text.body[offset..].split_inclusive('\n').take(lines);
        text.error(offset + below.map(str::len).sum::<usize>()..self.node.span().end, problem)
    }

    /// Says that this attribute named a file that failed.
    pub(super) fn blame(self, attribute: &str, error: LoadError) -> LoadError {
        self.file.text().blame(self.span(attribute), &self.string(attribute), error)
    }

    fn span(self, attribute: &str) -> Range<usize> {
        self.node.attribute(attribute).map_or(self.node.span(), |(_, span)| span)
    }
}

pub(super) fn finite(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// Tiled puts alpha first, and may leave out the `#`.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let (alpha, rgb) = digits.split_at_checked(if digits.len() == 8 { 2 } else { 0 })?;
    format!("#{rgb}{alpha}").parse().ok()
}
