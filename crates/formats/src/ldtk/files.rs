//! The other files that a project names. All of one kind are asked for before any is waited for.

use std::{collections::BTreeSet, sync::Arc};

use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_syntax::resolve_path;

use super::{
    Reader,
    schema::{Entity, LayerInstance, Level, Raw},
};
use crate::{
    picture::picture,
    problem::Problem,
    text::{JsonFile, Text},
};

/// A level, and where it is written.
pub(super) struct Source<'a> {
    pub(super) text: Text<'a>,
    start: usize,
    pub(super) level: Level<'a>,
}

impl<'a> Source<'a> {
    pub(super) fn read(text: Text<'a>, part: &'a str) -> Result<Self, LoadError> {
        Ok(Self { text, start: text.span_of(part).start, level: text.json(part)? })
    }

    /// From front to back.
    pub(super) fn layers(&self) -> &[LayerInstance<'a>] {
        self.level.layer_instances.as_deref().unwrap_or_default()
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = &Entity<'a>> {
        self.layers().iter().flat_map(|layer| &layer.entity_instances)
    }

    pub(super) fn error(&self, problem: Problem) -> LoadError {
        self.text.error(self.start..self.start + 1, problem)
    }

    pub(super) fn error_at(&self, place: Raw, problem: Problem) -> LoadError {
        self.text.error(self.text.span_of(place.get()), problem)
    }
}

/// A path from the project's folder, as all are, even in a level's own file.
pub(super) fn path(text: Text, raw: Option<Raw>) -> Result<Option<String>, LoadError> {
    let written = raw.map(|raw| text.json::<String>(raw.get())).transpose()?;
    Ok(written.filter(|path| !path.is_empty()).map(|path| resolve_path("", &path)))
}

/// The levels that are saved separately: each one's index, its path from the asset root, and its bytes.
pub(super) struct LevelFiles(Vec<(usize, String, Arc<[u8]>)>);

impl LevelFiles {
    pub(super) fn read(
        levels: &[Source],
        context: &mut dyn LoadContext,
    ) -> Result<Self, LoadError> {
        let (mut answers, mut seen) = (Vec::new(), BTreeSet::new());
        for (index, source) in levels.iter().enumerate() {
            let Source { text, level, .. } = source;
            let raw = level.external_rel_path.filter(|_| level.layer_instances.is_none());
            let (Some(raw), Some(path)) = (raw, path(*text, raw)?) else { continue };
            if !seen.insert(path.clone()) {
                let problem = Problem::damaged(format!("two levels are saved in `{path}`"));
                return Err(source.error_at(raw, problem));
            }
            answers.push((index, raw, context.read(&path), path));
        }
        let files = answers.into_iter().map(|(index, raw, answer, path)| {
            let text = levels[index].text;
            let bytes =
                answer.map_err(|error| text.blame(text.span_of(raw.get()), &path, error))?;
            Ok((index, resolve_path(text.path, &path), bytes))
        });
        files.collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn decode(&self) -> Result<Vec<(usize, JsonFile<'_>)>, LoadError> {
        self.0
            .iter()
            .map(|(index, path, bytes)| Ok((*index, JsonFile::new(path, bytes)?)))
            .collect()
    }
}

impl Reader<'_> {
    /// Loads the backgrounds, and the tilesets that a layer or an entity uses.
    pub(super) fn ask_for_images(
        &mut self,
        project: Text,
        levels: &[Source],
        context: &mut dyn LoadContext,
    ) -> Result<(), LoadError> {
        let (mut answers, mut seen, mut used) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for source in levels {
            used.extend(source.layers().iter().filter_map(|layer| layer.tileset));
            used.extend(source.entities().filter_map(|it| Some(it.tile.as_ref()?.tileset_uid)));
        }
        let sheets = used.iter().filter_map(|uid| self.tileset_defs.get(uid));
        let sheets = sheets.map(|(def, _)| (project, def.rel_path));
        for (text, raw) in sheets.chain(levels.iter().map(|it| (it.text, it.level.bg_rel_path))) {
            if let (Some(raw), Some(path)) = (raw, path(text, raw)?)
                && seen.insert(path.clone())
            {
                answers.push((text, text.span_of(raw.get()), picture(&path, context), path));
            }
        }
        for (text, span, answer, path) in answers {
            let image = answer.map_err(|error| text.blame(span, &path, error))?;
            self.images.insert(path, image);
        }
        Ok(())
    }
}
