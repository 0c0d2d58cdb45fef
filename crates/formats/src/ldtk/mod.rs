//! LDtk's projects.
//!
//! The crates for LDtk mirror the whole schema of one version, so they refuse the files of others,
//! and give no place for a value that is out of range. Only the fields that are used are read here.

mod background;
mod entities;
mod fields;
mod files;
mod int_grid;
mod level;
mod schema;
mod stack;
mod tiles;
mod tilesets;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use glam::{Vec2, vec2};
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Image, Name, Rect, TileWorld, Tileset, WorldLevel};

use self::{
    background::Backdrop,
    files::{LevelFiles, Source},
    schema::{EntityDef, LayerDef, Project, TilesetDef, World},
};
use crate::{problem::Budget, text::JsonFile};

const LEVELS: Budget = Budget::new(1 << 16, "levels in a project");
const LEVEL_SIDE: Budget = Budget::new(1 << 16, "cells along a side of a level");
const CELLS: Budget = Budget::new(1 << 26, "cells in all the layers of a project");
/// Each level has a copy of the tilesets that it uses, so a short project can ask for a great deal.
const COPIES: Budget = Budget::new(1 << 29, "bytes copied from tilesets and backgrounds");

/// Loads a [`TileWorld`] from an LDtk project, `.ldtk`, with the images and the separate level
/// files that it names. Each level is a [`TileMap`](greenroom_media::TileMap).
///
/// # What is read
///
/// - **Worlds**, one or several, in any layout. The levels of a linear one are laid edge to edge.
/// - **Tile and auto layers**, with flips, alpha, offset, opacity, visibility, pivot and parallax.
///   A cell holds one tile, so those that are stacked, shifted or faded go on further layers,
///   `NAME/2`, `NAME/3` and so on, whose [group](greenroom_media::Layer::group) is the layer `NAME`.
/// - **IntGrid layers.** `NAME` is a hidden layer of the values, and `NAME/tiles` has what its rules
///   painted. A value is the tile of that id in the tileset `NAME/values`. Its class is its
///   identifier, and its properties are `value`, `color` and `group`.
/// - **Entities**, as objects whose name and class are their identifier. An id is made from the
///   `iid`, so it outlasts edits and no other level has it. An entity's tile is fitted into its box,
///   or else stretched over it.
/// - **Fields** of entities and levels, as properties. A point is a class of `x` and `y`: the middle
///   of its cell, in the level's pixels. A reference is an object. A tile is a class of `tileset`,
///   `image`, `x`, `y`, `width` and `height`. A null is left out, or is empty text in an array.
/// - **Enums**, also external ones. A tile has each of its tags as a property that is true, the first
///   as its class, and its custom data as `data`.
/// - **Backgrounds.** The colour is the map's. The image is the layer `/background`, cropped,
///   scaled or repeated to the level's pixels.
///
/// A map has one grid: the largest that divides those of all IntGrid layers, or without any, that of
/// the finest layer. A value of a coarser IntGrid fills several cells.
///
/// # What collides
///
/// A word in the name of an IntGrid value decides, or else one in its group's, or else in its
/// layer's. It may be a plural, in any letter case.
///
/// | Word | Gives the property |
/// | --- | --- |
/// | `one_way` | `one_way` |
/// | `sensor`, `trigger`, `ladder`, `water`, `lava` | `sensor` |
/// | `solid`, `wall`, `collision`, `collider` | `solid` |
///
/// A tile's tag does the same if it is the property's own name. For anything else there is
/// [`with_tile_property`](greenroom_media::TileMap::with_tile_property).
#[derive(Clone, Copy, Debug, Default)]
pub struct LdtkLoader;

/// What all the levels of a project share.
struct Reader<'a> {
    layer_defs: HashMap<i64, &'a LayerDef>,
    entity_defs: HashMap<i64, &'a EntityDef>,
    /// Each with the path of its image, unless that is built into LDtk or was never chosen.
    tileset_defs: HashMap<i64, (&'a TilesetDef<'a>, Option<String>)>,
    /// Every image that is shown, by its path from the project's folder.
    images: BTreeMap<String, Arc<Image>>,
    /// The tilesets that have been made so far, by the `uid` of their definition or their IntGrid's.
    tilesets: HashMap<i64, Tileset>,
    value_sets: HashMap<i64, Tileset>,
    backdrops: HashMap<Backdrop, Arc<Image>>,
    ids: entities::Ids,
    cells: Budget,
    copies: Budget,
    warnings: BTreeSet<String>,
}

impl Loader for LdtkLoader {
    type Asset = TileWorld;

    fn extensions(&self) -> &[&str] {
        &["ldtk"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<TileWorld, LoadError> {
        let path = context.path().to_owned();
        let file = JsonFile::new(&path, bytes)?;
        let text = file.text();
        let Project { defs, world_layout, levels, mut worlds } = text.json(text.body)?;
        worlds.insert(0, World { identifier: String::new(), world_layout, levels });

        let (mut sources, mut room) = (Vec::new(), LEVELS);
        for level in worlds.iter().flat_map(|world| &world.levels) {
            let source = Source::read(text, level.get())?;
            room.spend(1).map_err(|problem| source.error(problem))?;
            sources.push(source);
        }
        let files = LevelFiles::read(&sources, context)?;
        let files = files.decode()?;
        for (index, file) in &files {
            sources[*index] = Source::read(file.text(), file.text().body)?;
        }

        let tileset_defs = defs
            .tilesets
            .iter()
            .map(|def| Ok::<_, LoadError>((def.uid, (def, files::path(text, def.rel_path)?))));
        let mut reader = Reader {
            layer_defs: defs.layers.iter().map(|def| (def.uid, def)).collect(),
            entity_defs: defs.entities.iter().map(|def| (def.uid, def)).collect(),
            tileset_defs: tileset_defs.collect::<Result<_, _>>()?,
            images: BTreeMap::new(),
            tilesets: HashMap::new(),
            value_sets: HashMap::new(),
            backdrops: HashMap::new(),
            ids: entities::Ids::new(&sources),
            cells: CELLS,
            copies: COPIES,
            warnings: BTreeSet::new(),
        };
        reader.ask_for_images(text, &sources, context)?;

        let (mut project, mut sources) = (TileWorld::default(), sources.iter());
        for world in &worlds {
            let mut next = Vec2::ZERO;
            for source in sources.by_ref().take(world.levels.len()) {
                let mut level = reader.level(source, world.place(&source.level, &mut next))?;
                let unique = || format!("{}/{}", world.identifier, level.name);
                level.id = source.level.iid.clone().unwrap_or_else(unique);
                (level.world, level.path) = (world.identifier.clone(), Name::intern(&path));
                project.levels.push(level);
            }
        }
        for def in defs.enums.iter().chain(&defs.external_enums) {
            let values = def.values.iter().map(|value| value.id.clone());
            project.enums.insert(def.identifier.clone(), values.collect());
        }
        let tags = defs.entities.iter().map(|def| (def.identifier.clone(), def.tags.clone()));
        project.tags = tags.collect();
        reader.warnings.into_iter().for_each(|warning| context.warn(warning));
        Ok(project)
    }
}

impl World<'_> {
    /// Where a level lies. The file has no places in a linear layout, so `next` keeps count.
    fn place(&self, level: &schema::Level, next: &mut Vec2) -> Rect {
        let size = vec2(level.px_wid as f32, level.px_hei as f32);
        let along = match self.world_layout.as_deref() {
            Some("LinearHorizontal") => Vec2::X,
            Some("LinearVertical") => Vec2::Y,
            _ => return Rect::new(vec2(level.world_x as f32, level.world_y as f32), size),
        };
        Rect::new(std::mem::replace(next, *next + size * along), size)
    }
}

impl Reader<'_> {
    fn level(&mut self, source: &Source, area: Rect) -> Result<WorldLevel, LoadError> {
        let map = Arc::new(level::read(self, source)?);
        let mut level = WorldLevel::new(&source.level.identifier, area, map);
        level.depth = source.level.world_depth;
        let iids = source.entities().filter_map(|entity| entity.iid.as_ref());
        level.object_ids = iids.filter_map(|iid| Some((iid.clone(), self.ids.get(iid)?))).collect();
        Ok(level)
    }
}
