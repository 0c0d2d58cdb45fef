//! The two kinds of tree that a file may be, behind one face.

use std::ops::Range;

use super::json::{self, Content};

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a json::Node),
}

impl<'a> Node<'a> {
    pub(super) fn name(self) -> &'a str {
        match self {
            Self::Xml(node) => node.tag_name().name(),
            Self::Json(node) => node.name,
        }
    }

    pub(super) fn span(self) -> Range<usize> {
        match self {
            Self::Xml(node) => node.range(),
            Self::Json(node) => node.span.clone(),
        }
    }

    /// An attribute's value, and its place.
    pub(super) fn attribute(self, name: &str) -> Option<(&'a str, Range<usize>)> {
        match self {
            Self::Xml(node) => node.attribute_node(name).map(|it| (it.value(), it.range())),
            Self::Json(node) => node.attribute(name),
        }
    }

    pub(super) fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        let (xml, json) = match self {
            Self::Xml(node) => (Some(node.children()), &[][..]),
            Self::Json(node) => (None, &node.children[..]),
        };
        let xml = xml.into_iter().flatten().filter(roxmltree::Node::is_element);
        xml.map(Self::Xml).chain(json.iter().map(Self::Json))
    }

    /// This node and all inside it, in order.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().rev());
            Some(node)
        })
    }

    /// The text inside, in the pieces that comments leave, each with its offset in the `file`.
    pub(super) fn texts(self, file: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        let (xml, json) = match self {
            Self::Xml(node) => (Some(node.children()), None),
            Self::Json(node) => match &node.content {
                Content::Slice(span) => (None, Some((span.start, &file[span.clone()]))),
                Content::Text(text) => (None, Some((node.span.start, text.as_str()))),
            },
        };
        let xml = xml.into_iter().flatten().filter(roxmltree::Node::is_text);
        xml.filter_map(|node| Some((node.range().start, node.text()?))).chain(json)
    }
}
