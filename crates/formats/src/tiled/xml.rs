use std::{fmt::Display, ops::Range, str::FromStr};

use glam::Vec2;
use greenroom_abstractions::LoadError;
use greenroom_media::Color;
use greenroom_syntax::resolve_path;
use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::{
    problem::{Budget, Problem},
    text::Text,
};

pub(super) const NESTING: Budget = Budget::new(64, "groups or properties inside one another");

/// A parsed map, tileset or template.
pub(super) struct File<'a> {
    /// Its path from the map's folder.
    source: &'a str,
    text: Text<'a>,
    document: Document<'a>,
}

/// An element, with what it takes to say where it is.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    file: &'a File<'a>,
    node: Node<'a, 'a>,
}

impl<'a> File<'a> {
    /// Parses a file whose outermost element must be `root`.
    pub(super) fn parse(source: &'a str, text: Text<'a>, root: &str) -> Result<Self, LoadError> {
        if text.body.trim_start().starts_with('{') {
            let what = format!("a {root} in Tiled's JSON format");
            return Err(text.error(0..1, Problem::unsupported(what, "save it as XML in Tiled")));
        }
        // Old maps name a DTD. None declares entities, which could expand without bound.
        let options =
            ParsingOptions { allow_dtd: !text.body.contains("<!ENTITY"), ..<_>::default() };
        let document = Document::parse_with_options(text.body, options)
            .map_err(|error| syntax_error(text, &error))?;
        let found = document.root_element();
        if !found.has_tag_name(root) {
            let problem = format!("expected <{root}>, found <{}>", found.tag_name().name());
            return Err(text.error(found.range(), Problem::Damaged(problem)));
        }
        Ok(Self { source, text, document })
    }

    pub(super) fn root(&'a self) -> Element<'a> {
        Element { file: self, node: self.document.root_element() }
    }
}

fn syntax_error(text: Text, error: &Error) -> LoadError {
    let place = error.pos();
    let at = if let Error::UnclosedRootNode | Error::UnexpectedEndOfStream = error {
        text.body.trim_end().len()
    } else {
        let mut lines = text.body.split_inclusive('\n');
        let above: usize = lines.by_ref().take(place.row as usize - 1).map(str::len).sum();
        let before = lines.next().unwrap_or_default().chars().take(place.col as usize - 1);
        above + before.map(char::len_utf8).sum::<usize>()
    };
    text.error(at..at + 1, Problem::Syntax(error.to_string().replace(&format!(" at {place}"), "")))
}

impl<'a> Element<'a> {
    pub(super) fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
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
        self.node.descendants().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The text inside, in the pieces that comments leave, each with its offset in the file.
    pub(super) fn texts(self) -> impl Iterator<Item = (usize, &'a str)> {
        let texts = self.node.children().filter(Node::is_text);
        texts.filter_map(|node| Some((node.range().start, node.text()?)))
    }

    pub(super) fn text(self) -> String {
        self.texts().map(|(_, text)| text).collect()
    }

    /// How many bytes of its file it takes.
    pub(super) fn length(self) -> u64 {
        self.node.range().len() as u64
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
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
        let problem = || Problem::damaged(format!("<{}> has no `{name}`", self.name()));
        self.whole(name)?.ok_or_else(|| self.error(name, problem()))
    }

    pub(super) fn number(self, name: &str) -> Result<Option<f32>, LoadError> {
        self.read(name, "a number", finite)
    }

    pub(super) fn pair(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, LoadError> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }

    pub(super) fn flag(self, name: &str) -> Result<Option<bool>, LoadError> {
        self.read(name, "0 or 1", boolean)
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
        self.file.text.error(self.span(attribute), problem)
    }

    /// An error so many lines below an offset in the file.
    pub(super) fn error_below(self, offset: usize, lines: usize, problem: Problem) -> LoadError {
        let below = self.file.text.body[offset..].split_inclusive('\n').take(lines);
        let at = offset + below.map(str::len).sum::<usize>();
        self.file.text.error(at..self.node.range().end, problem)
    }

    /// Says that this attribute named a file that failed.
    pub(super) fn blame(self, attribute: &str, error: LoadError) -> LoadError {
        self.file.text.blame(self.span(attribute), &self.string(attribute), error)
    }

    fn span(self, attribute: &str) -> Range<usize> {
        self.node.attribute_node(attribute).map_or(self.node.range(), |found| found.range())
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
