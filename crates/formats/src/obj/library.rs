//! Finds the MTL files and the images that a model uses.

use std::{collections::HashMap, sync::Arc};

use greenroom_abstractions::{LoadContext, LoadError, describe};
use greenroom_media::{Image, Material};
use indexmap::{IndexMap, IndexSet};

use super::{
    material::Definition,
    statement::{self, Statement, statements},
};
use crate::{problem::Budget, text::Text};

const FILES: Budget = Budget::new(256, "MTL files for a model");
const MATERIALS: Budget = Budget::new(1 << 16, "materials in a model");

pub(super) type Materials<'a> = HashMap<&'a str, Arc<Material>>;

/// The materials that the model uses, of those that can be found.
pub(super) fn materials<'a>(
    model: Text<'a>,
    context: &mut dyn LoadContext,
    warnings: &mut Vec<String>,
) -> Result<Materials<'a>, LoadError> {
    let (files, used) = mentions(model)?;
    let found: Vec<_> = files.iter().map(|name| find("", name, context)).collect();
    let mut libraries = Vec::new();
    for (name, found) in files.iter().zip(found) {
        match found? {
            Ok((path, bytes)) => {
                let from_root = format!("{}{path}", folder(model.path));
                let body = statement::decode(&from_root, &bytes)?.into_owned();
                libraries.push((path, from_root, body));
            }
            Err(why) => warnings.push(format!("the materials of `{name}` are left out: {why}")),
        }
    }

    let mut definitions = IndexMap::new();
    for (path, from_root, body) in &libraries {
        let mut current = None;
        for line in statements(Text::new(from_root, body.as_bytes())?) {
            if line.keyword.eq_ignore_ascii_case("newmtl") {
                let definition = Definition::new(folder(path));
                current = used.get(line.rest).map(|&it| definitions.insert_full(it, definition).0);
            } else if let Some(current) = current {
                definitions[current].read(line)?;
            }
        }
    }
    // Blender writes these for a polygon without a material.
    let is_undefined = |name: &&&str| {
        !definitions.contains_key(**name) && !matches!(**name, "" | "(null)" | "None")
    };
    if let Some(name) = used.iter().find(is_undefined).filter(|_| libraries.len() == files.len()) {
        warnings.push(format!("no MTL file defines the material `{name}`, so it is plain white"));
    }

    let mut images = Images { context, warnings: IndexSet::new(), is_waiting: false };
    let mut materials = Materials::new();
    for (name, definition) in definitions {
        materials.insert(name, Arc::new(definition.finish(&mut images)?));
    }
    warnings.extend(images.warnings);
    if images.is_waiting { Err(LoadError::Waiting) } else { Ok(materials) }
}

/// The names of the MTL files, and of the materials.
fn mentions(model: Text<'_>) -> Result<(IndexSet<&str>, IndexSet<&str>), LoadError> {
    let (mut files, mut used) = (IndexSet::new(), IndexSet::new());
    for line in statements(model) {
        let located = |problem| line.error(line.keyword, problem);
        if line.keyword == "usemtl" {
            used.insert(line.rest);
            MATERIALS.check(used.len() as u64).map_err(located)?;
        } else if line.keyword == "mtllib" {
            // Spaces should part several files, but are more often in the name of one.
            let is_file = |word: &str| word.to_ascii_lowercase().ends_with(".mtl");
            let is_list = line.words().next().is_some() && line.words().all(is_file);
            let whole = Some(line.rest).filter(|it| !is_list && !it.is_empty());
            for name in line.words().filter(|_| is_list).chain(whole) {
                files.insert(name);
                FILES.check(files.len() as u64).map_err(located)?;
            }
        }
    }
    Ok((files, used))
}

fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// A file's path from the model with its bytes, or why it cannot be read.
type Found = Result<(String, Arc<[u8]>), String>;

/// Exporters often write a path on the artist's machine, so the bare name is tried as well.
fn find(within: &str, name: &str, context: &mut dyn LoadContext) -> Result<Found, LoadError> {
    let name = name.trim_matches('"').replace('\\', "/");
    let mut why = None;
    for name in [&name, &name[folder(&name).len()..]] {
        let path = format!("{within}{name}");
        match context.read(&path) {
            Ok(bytes) => return Ok(Ok((path, bytes))),
            Err(LoadError::Failed(report)) => _ = why.get_or_insert(describe(report.as_ref())),
            Err(waiting) => return Err(waiting),
        }
    }
    Ok(Err(why.unwrap_or_default()))
}

/// Asks for every image before it waits for any.
pub(super) struct Images<'a> {
    context: &'a mut dyn LoadContext,
    pub(super) warnings: IndexSet<String>,
    is_waiting: bool,
}

impl Images<'_> {
    /// A missing image is left out. A broken one is an error, so that the last good version stays.
    pub(super) fn get(
        &mut self,
        line: Statement,
        within: &str,
        name: &str,
    ) -> Result<Option<Arc<Image>>, LoadError> {
        let image = find(within, name, self.context).and_then(|found| match found {
            Ok((path, _)) => crate::image::as_stored(&path, self.context).map(Some),
            Err(why) => {
                self.warnings.insert(format!("the texture `{name}` is left out: {why}"));
                Ok(None)
            }
        });
        if matches!(image, Err(LoadError::Waiting)) {
            self.is_waiting = true;
            return Ok(None);
        }
        image.map_err(|error| line.blame(name, error))
    }
}
