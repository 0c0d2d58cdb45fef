use std::{collections::BTreeMap, sync::Arc};

use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_syntax::resolve_path;

use super::{element::Element, file::File};
use crate::text::Text;

/// The tilesets and templates that a map takes in, by their paths from its folder and the
/// element that each must start with.
#[derive(Default)]
pub(super) struct Includes(BTreeMap<(String, &'static str), Include>);

struct Include {
    /// From the asset root.
    path: String,
    bytes: Arc<[u8]>,
}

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
    /// A template may name a tileset, whose collision shapes may name templates, and so on.
    pub(super) fn read(map: &File, context: &mut dyn LoadContext) -> Result<Self, LoadError> {
        let (mut all, mut newest) =
            (Self::default(), Self::named_by(std::slice::from_ref(map), context)?);
        while !newest.0.is_empty() {
            let mut next = Self::named_by(&newest.parse()?, context)?;
            all.0.append(&mut newest.0);
            next.0.retain(|key, _| !all.0.contains_key(key));
            newest = next;
        }
        Ok(all)
    }

    fn named_by(files: &[File], context: &mut dyn LoadContext) -> Result<Self, LoadError> {
        let mut read = |source: &str| {
            Ok(Include { path: resolve_path(context.path(), source), bytes: context.read(source)? })
        };
        let roots = || files.iter().map(|file| file.root());
        let templates =
            ask_for_all(roots().flat_map(|it| it.search("object")), "template", &mut read);
        let tilesets = ask_for_all(roots().flat_map(|it| it.all("tileset")), "source", &mut read);
        let kinds = [("template", templates?), ("tileset", tilesets?)].into_iter();
        let files = kinds.flat_map(|(root, files)| {
            files.into_iter().map(move |(source, file)| ((source, root), file))
        });
        Ok(Self(files.collect()))
    }

    pub(super) fn parse(&self) -> Result<Vec<File<'_>>, LoadError> {
        let files = self.0.iter().map(|((source, root), Include { path, bytes })| {
            File::parse(source, Text::new(path, bytes)?, root)
        });
        files.collect()
    }
}
