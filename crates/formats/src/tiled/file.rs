use greenroom_abstractions::LoadError;
use roxmltree::{Document, Error, ParsingOptions};

use super::{element::Element, json, node::Node};
use crate::{
    problem::Problem,
    text::{JsonFile, Text},
};

/// A parsed map, tileset or template.
pub(super) struct File<'a> {
    /// Its path from the map's folder.
    pub(super) source: &'a str,
    tree: Tree<'a>,
}

enum Tree<'a> {
    Xml(Text<'a>, Document<'a>),
    Json(JsonFile<'a>, json::Node),
}

impl<'a> File<'a> {
    /// Parses a file whose outermost element must be `root`.
    pub(super) fn parse(source: &'a str, text: Text<'a>, root: &str) -> Result<Self, LoadError> {
        if is_json(text) {
            let file = JsonFile::new(text.path, text.body.as_bytes())?;
            let node = json::convert(file.text(), root)?;
            return Ok(Self { source, tree: Tree::Json(file, node) });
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
        Ok(Self { source, tree: Tree::Xml(text, document) })
    }

    pub(super) fn root(&'a self) -> Element<'a> {
        let node = match &self.tree {
            Tree::Xml(_, document) => Node::Xml(document.root_element()),
            Tree::Json(_, node) => Node::Json(node),
        };
        Element::new(self, node)
    }

    pub(super) fn text(&self) -> Text<'_> {
        match &self.tree {
            Tree::Xml(text, _) => *text,
            Tree::Json(file, _) => file.text(),
        }
    }

    /// The whole text, if it is JSON. It is strict: comments and trailing commas are spaces.
    pub(super) fn json(&self) -> Option<&str> {
        matches!(self.tree, Tree::Json(..)).then(|| self.text().body)
    }
}

/// Whether a path has this extension, in any case.
pub(super) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension))
}

/// The contents decide, and the name only says how to describe a file that is neither form.
fn is_json(text: Text) -> bool {
    let named = |extension| has_extension(text.path, extension);
    match text.body.trim_start().chars().next() {
        Some('{' | '/') => true,
        Some('<') => named("json"),
        _ => ["json", "tmj", "tsj", "tj"].into_iter().any(named),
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
