use std::ops::Range;

use greenroom_abstractions::LoadError;

use super::{Converter, Object, Raw};

/// What an element of the XML would be, with the places in the JSON that it came from.
pub(in crate::tiled) struct Node {
    pub(in crate::tiled) name: &'static str,
    pub(in crate::tiled) span: Range<usize>,
    pub(in crate::tiled) children: Vec<Node>,
    pub(in crate::tiled) content: Content,
    attributes: Vec<Attribute>,
}

/// The text inside an element.
pub(in crate::tiled) enum Content {
    /// A part of the file. A list of cells is CSV as it stands, so it is not copied.
    Slice(Range<usize>),
    Text(String),
}

struct Attribute {
    name: String,
    value: String,
    span: Range<usize>,
}

impl Node {
    /// An attribute's value, and its place.
    pub(in crate::tiled) fn attribute(&self, name: &str) -> Option<(&str, Range<usize>)> {
        let found = self.attributes.iter().find(|it| it.name == name)?;
        Some((&found.value, found.span.clone()))
    }

    /// The node with an attribute that has no place of its own in the file.
    pub(super) fn with(mut self, name: &str, value: impl Into<String>) -> Self {
        let span = self.span.clone();
        self.attributes.push(Attribute { name: name.to_owned(), value: value.into(), span });
        self
    }
}

impl<'a> Converter<'a> {
    /// An element whose attributes are the fields that are left in an object.
    pub(super) fn node(
        &mut self,
        name: &'static str,
        object: Object<'a>,
        children: Vec<Node>,
    ) -> Result<Node, LoadError> {
        let mut node = self.bare(name, object.json, children)?;
        node.attributes.reserve_exact(object.fields.len());
        for (name, value) in object.fields {
            self.set(&mut node, name, Some(value))?;
        }
        Ok(node)
    }

    /// An element with no attributes, at the place of a value.
    pub(super) fn bare(
        &mut self,
        name: &'static str,
        json: Raw<'a>,
        children: Vec<Node>,
    ) -> Result<Node, LoadError> {
        self.elements.spend(1).map_err(|problem| self.error(json, problem))?;
        let (span, content) = (self.text.span_of(json.get()), Content::Text(String::new()));
        Ok(Node { name, span, children, content, attributes: Vec::new() })
    }

    /// Gives an element an attribute, if there is a value.
    pub(super) fn set(
        &self,
        node: &mut Node,
        name: impl Into<String>,
        json: Option<Raw<'a>>,
    ) -> Result<(), LoadError> {
        if let Some(json) = json {
            let (value, span) = (self.word(json)?, self.text.span_of(json.get()));
            node.attributes.push(Attribute { name: name.into(), value, span });
        }
        Ok(())
    }
}
