use std::{collections::BTreeMap, sync::Arc};

use greenroom_abstractions::{LoadContext, LoadError};

use super::xml::{Element, File};
use crate::text::{Text, beside};

/// Files that a map takes in, by their paths from its folder, with their paths from the root.
pub(super) struct Includes(BTreeMap<String, (String, Arc<[u8]>)>);

/// The same files, parsed.
pub(super) struct Parsed<'a>(Vec<(&'a str, File<'a>)>);

/// Asks for every file that an attribute of these elements names, and only then reports the first
/// that is missing, so that they all load at once.
pub(super) fn ask_for_all<'a, T>(
    elements: impl Iterator<Item = Element<'a>>,
    attribute: &str,
    mut ask: impl FnMut(&str) -> Result<T, LoadError>,
) -> Result<BTreeMap<String, T>, LoadError> {
    let mut answers = BTreeMap::new();
    for element in elements {
        if let Some(path) = element.path(attribute) {
            answers.entry(path).or_insert_with_key(|path| (element, ask(path)));
        }
    }
    let mut found = BTreeMap::new();
    for (path, (element, answer)) in answers {
        found.insert(path, answer.map_err(|error| element.blame(attribute, error))?);
    }
    Ok(found)
}

impl Includes {
    pub(super) fn read<'a>(
        elements: impl Iterator<Item = Element<'a>>,
        attribute: &str,
        context: &mut dyn LoadContext,
    ) -> Result<Self, LoadError> {
        let read = |source: &str| Ok((beside(context.path(), source), context.read(source)?));
        ask_for_all(elements, attribute, read).map(Self)
    }

    pub(super) fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub(super) fn parse(&self, root: &str) -> Result<Parsed<'_>, LoadError> {
        let files = self.0.iter().map(|(source, (path, bytes))| {
            Ok((source.as_str(), File::parse(source, Text::new(path, bytes)?, root)?))
        });
        files.collect::<Result<_, _>>().map(Parsed)
    }
}

impl<'a> Parsed<'a> {
    pub(super) fn roots(&'a self) -> impl Iterator<Item = (&'a str, Element<'a>)> {
        self.0.iter().map(|(source, file)| (*source, file.root()))
    }
}
