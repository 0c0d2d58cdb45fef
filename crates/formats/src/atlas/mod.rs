//! Sprite sheets in JSON, from TexturePacker, Aseprite and the packers that write as they do.

mod builder;
mod extras;
mod image;
mod marks;
mod schema;
mod series;
mod timeline;

use std::{collections::HashMap, sync::Arc};

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Atlas;
use greenroom_syntax::resolve_path;

use self::{
    builder::Builder,
    schema::{Raw, Sheet},
};
use crate::{
    problem::Budget,
    text::{JsonFile, Text},
};

const PACKS: Budget = Budget::new(1024, "related packs");

/// Loads an [`Atlas`] from a `.json` sprite sheet, in hash or array form, with all its pages.
///
/// - A `pivot` or `anchor` is the frame's default anchor, which is otherwise its top left.
/// - `meta.related_multi_packs` and Phaser's `textures` name more pages.
/// - `borders` and `scale9Borders` make a frame a nine-slice.
/// - The `data` and `color` of tags and slices are their user data.
/// - `animations` become looping clips, at 10 frames a second.
/// - `duration`, `meta.frameTags` and `meta.slices` are read as from an Aseprite file. Keys that
///   differ only in a number are put in its order.
/// - If `meta.image` is absolute or missing, the file of that name beside the sheet is used, or
///   else the image with the sheet's own name, with a warning.
///
/// # Tags
///
/// Aseprite's tags and slices count the sprite's frames even if the export leaves some out, so the
/// frames' names decide. In other tools' sheets, and Aseprite's before 1.2.35, tags count the
/// sheet's frames. A tag with no frame in the sheet is left out, with a warning.
///
/// - With Ignore Empty, a tag plays the frames whose numbers are in its range. If the names count
///   from 1, keep the sprite's last frame in a tag.
/// - With Split Tags, or `{tag}` in the names, it plays the frames that are named after it.
/// - With Split Layers, it plays its frames of the first layer.
/// - A lone tag that the names do not give plays all the frames if it is as long as the sheet, with
///   a warning.
#[derive(Clone, Copy, Debug, Default)]
pub struct AtlasLoader;

/// One of the JSON files of an atlas.
struct Pack<'a> {
    /// Its path from the folder of the first.
    source: &'a str,
    text: Text<'a>,
    sheet: Sheet<'a>,
}

/// Another pack, which is still to be parsed.
struct Related {
    source: String,
    /// From the asset root.
    path: String,
    bytes: Arc<[u8]>,
}

impl Loader for AtlasLoader {
    type Asset = Atlas;

    fn extensions(&self) -> &[&str] {
        &["json"]
    }

    /// A sheet has `frames` or `textures`, and a `meta` that names its `image` or its `app`. With
    /// both of those it is taken for one whatever else it lacks, so that the error says what.
    fn accepts(&self, bytes: &[u8]) -> bool {
        let Ok(file) = JsonFile::new("", bytes) else { return false };
        let fields = |json| serde_json::from_str::<HashMap<String, Raw>>(json).ok();
        let has = |fields: &HashMap<String, Raw>, names: [&str; 2]| {
            names.iter().any(|&name| fields.contains_key(name))
        };
        let Some(sheet) = fields(file.text().body) else { return false };
        let meta = sheet.get("meta").copied().and_then(|meta| fields(meta.get()));
        meta.is_some_and(|meta| match has(&sheet, ["frames", "textures"]) {
            true => has(&meta, ["image", "app"]),
            false => meta.contains_key("image") && meta.contains_key("app"),
        })
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Atlas, LoadError> {
        let path = context.path().to_owned();
        let file = JsonFile::new(&path, bytes)?;
        let first = Pack::parse("", file.text())?;
        let related = first.read_related(context)?;
        let files = related.iter().map(|it| JsonFile::new(&it.path, &it.bytes));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let mut packs = vec![first];
        for (Related { source, .. }, file) in related.iter().zip(&files) {
            packs.push(Pack::parse(source, file.text())?);
        }
        Builder::new(context).build(&packs)
    }
}

impl<'a> Pack<'a> {
    fn parse(source: &'a str, text: Text<'a>) -> Result<Self, LoadError> {
        let mut sheet: Sheet = text.json(text.body)?;
        if let Some(frames) = sheet.frames.as_mut().filter(|_| !sheet.meta.tags.is_empty()) {
            frames.sort_by_number();
        }
        Ok(Self { source, text, sheet })
    }

    /// The packs list one another, so they are read as files: as assets they would be a cycle.
    fn read_related(&self, context: &mut dyn LoadContext) -> Result<Vec<Related>, LoadError> {
        let (text, related) = (self.text, &self.sheet.meta.related_multi_packs);
        PACKS.check(related.len() as u64)?;
        let (mut seen, mut answers) = (vec![text.path.to_owned()], Vec::new());
        for name in related {
            let source: String = text.json(name.get())?;
            let path = resolve_path(text.path, &source);
            if !seen.contains(&path) {
                seen.push(path.clone());
                let blame = |error| text.blame(text.span_of(name.get()), &source, error);
                let answer = context.read(&source).map_err(blame);
                answers.push(answer.map(|bytes| Related { source, path, bytes }));
            }
        }
        answers.into_iter().collect()
    }
}
