//! Tiled's `.world` files.

mod pattern;

use std::collections::BTreeSet;

use glam::{Vec2, vec2};
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Name, Rect, TileMap, TileWorld, WorldLevel};
use greenroom_syntax::resolve_path;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use crate::{
    problem::{Budget, Problem},
    text::{JsonFile, Text},
};

const MAPS: Budget = Budget::new(1 << 16, "maps in a world");

/// Loads a [`TileWorld`] from one of Tiled's `.world` files, with all its maps.
///
/// A map is also an asset of its own, so it loads once, and saving it reloads the world.
///
/// # What is read
///
/// - `maps`, each with its place. One without a size is as large as its grid.
/// - `patterns`: a regular expression with two groups, which find x and y in the names of the
///   `.tmx`, `.tmj` and `.json` files beside the world, with multipliers, offsets and a size. It may
///   not look ahead or behind. Its maps come in the order of their names.
///
/// A map that is named twice keeps its first place.
#[derive(Clone, Copy, Debug, Default)]
pub struct TiledWorldLoader;

#[derive(Deserialize)]
#[serde(expecting = "a Tiled world")]
struct World<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(default, borrow)]
    maps: Vec<Listed<'a>>,
    #[serde(default, borrow)]
    patterns: Vec<pattern::Pattern<'a>>,
    #[serde(default)]
    properties: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map and its place")]
struct Listed<'a> {
    #[serde(borrow)]
    file_name: &'a RawValue,
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    #[serde(default)]
    width: f32,
    #[serde(default)]
    height: f32,
}

/// A map that is yet to be loaded.
struct Entry<'a> {
    /// From the world's folder.
    path: String,
    area: Rect,
    /// The text that asks for it.
    cause: &'a str,
}

impl Loader for TiledWorldLoader {
    type Asset = TileWorld;

    fn extensions(&self) -> &[&str] {
        &["world"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<TileWorld, LoadError> {
        let path = context.path().to_owned();
        let file = JsonFile::new(&path, bytes)?;
        let text = file.text();
        let world: World = text.json(text.body)?;
        if let Some(kind) = world.kind.as_ref().filter(|kind| *kind != "world") {
            let problem = Problem::damaged(format!("its type is `{kind:.40}`, and not `world`"));
            return Err(text.error(0..1, problem));
        }
        let mut warnings = Vec::new();
        let entries = entries(text, &world, context, &mut warnings)?;
        let maps = Vec::from_iter(entries.iter().map(|it| context.dependency::<TileMap>(&it.path)));

        let mut levels = Vec::new();
        for (Entry { path: id, mut area, cause }, map) in entries.into_iter().zip(maps) {
            let map = map.map_err(|error| text.blame(text.span_of(cause), &id, error))?;
            if area.size().cmple(Vec2::ZERO).any() {
                area = Rect::new(area.min, map.grid().bounds().size());
            }
            let file = id.rsplit('/').next().unwrap_or(&id);
            let mut level =
                WorldLevel::new(file.rsplit_once('.').map_or(file, |it| it.0), area, map);
            (level.path, level.id) = (Name::intern(&resolve_path(&path, &id)), id);
            levels.push(level);
        }
        if !world.properties.is_empty() {
            warnings.push("the world's own properties are left out".to_owned());
        }
        warnings.into_iter().for_each(|warning| context.warn(warning));
        Ok(TileWorld::new(levels))
    }
}

fn entries<'a>(
    text: Text<'a>,
    world: &World<'a>,
    context: &mut dyn LoadContext,
    warnings: &mut Vec<String>,
) -> Result<Vec<Entry<'a>>, LoadError> {
    let (mut entries, mut seen, mut room) = (Vec::new(), BTreeSet::new(), MAPS);
    let mut add = |entry: Entry<'a>| {
        let fail = |problem| text.error(text.span_of(entry.cause), problem);
        if !entry.area.size().is_finite() {
            return Err(fail(Problem::damaged(format!("`{}` is out of reach", entry.path))));
        }
        if seen.insert(entry.path.clone()) {
            room.spend(1).map_err(fail)?;
            entries.push(entry);
        }
        Ok(())
    };
    for map in &world.maps {
        let (cause, area) =
            (map.file_name.get(), Rect::new(vec2(map.x, map.y), vec2(map.width, map.height)));
        add(Entry { path: resolve_path("", &text.json::<String>(cause)?), area, cause })?;
    }
    pattern::search(text, &world.patterns, context, warnings, add)?;
    Ok(entries)
}
