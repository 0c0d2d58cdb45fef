//! Tiled's maps, with their tilesets and templates.
//!
//! JSON is turned into the elements that XML has, so that one reader serves both.
//!
//! The files are read here rather than by the `tiled` crate, which refuses older maps that Tiled opens,
//! allocates whatever a file claims before checking it, and gives no line for a bad value.

mod cells;
mod classes;
mod element;
mod file;
mod images;
mod includes;
mod json;
mod layers;
mod node;
mod objects;
mod project;
mod properties;
mod text_style;
mod tilesets;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use glam::{UVec2, Vec2};
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Grid, Image, Layer, Orientation, Stagger, TileMap, Tileset};

use self::{
    element::Element,
    file::{File, has_extension},
    includes::{Includes, ask_for_all},
    project::Project,
    properties::Members,
};
use crate::{
    problem::{Budget, Problem},
    text::Text,
};

const MAP_SIDE: Budget = Budget::new(1 << 16, "cells along a side of a map");
const CELL_SIDE: Budget = Budget::new(Image::MAX_SIDE as u64, "pixels along a side of a cell");
const CELLS: Budget = Budget::new(1 << 26, "cells in all the layers of a map");
/// Each use of a tileset, template, tile or class copies it, so a short map can ask for a great deal.
const COPIES: Budget =
    Budget::new(1 << 28, "bytes copied from tilesets, templates, classes and images");

/// Loads a [`TileMap`] from a `.tmx`, `.tmj` or `.json` file, with the tilesets, templates and
/// images that it names. XML and JSON give the same map, and may be mixed.
///
/// Classes get their default values from the nearest `.tiled-project`, in the map's folder or above.
///
/// Maps, layers, tilesets, tiles, objects and classes within properties all get them. An enum is
/// text or a whole number, as the project stores it. The object types file of Tiled 1.8 is read
/// too.
///
/// # What is read
///
/// - Cells in XML, CSV or Base64, plain or with zlib, gzip or Zstandard; flips and hexagonal turns;
///   each render order.
/// - Tilesets in the map or in a file, as a sheet or a collection of images with sub-rectangles;
///   margin, spacing, offset, transparent colour, object alignment, render size and fill mode;
///   animations; collision shapes, also from templates and on an isometric grid. Tiles are counted
///   from the image, so no `tilecount` is needed. Terrain and Wang sets are skipped.
/// - Tile, object, image and group layers, with visibility, offset, opacity, tint, parallax and
///   repeating images.
/// - Tiles, rectangles, ellipses, capsules, points, polygons, polylines and text as objects;
///   templates; and every type of property, with classes and lists.
/// - The size, colour, alignment and wrapping of text. Its font is the game's choice, and bold,
///   italic, underlined, struck out and justified text is drawn plain, with a warning.
///
/// # JSON
///
/// - The forms from before Tiled 1.2 are read too: properties by name with `propertytypes`, and
///   tiles by id with `tileproperties` and `tilepropertytypes`.
/// - JSON does not give the types of a class's members. They come from the project, and without one
///   a colour or a file is text, and an object or a float with no fraction is a whole number.
/// - If an image is not where a JSON map says, the file of that name beside the map is used, with a
///   warning.
/// - A map in a `.json` file [keeps its text](TileMap::json), for games that parse it themselves.
/// - Tiled rounds numbers to six digits in XML and not in JSON, so positions may differ that much.
/// - A file may have 2²² layers, objects, tiles and properties.
#[derive(Clone, Copy, Debug, Default)]
pub struct TiledLoader;

/// A map as far as it has been read.
struct Reader<'a> {
    grid: Grid,
    /// Tilesets and templates, by their paths from the map's folder.
    files: BTreeMap<&'a str, Element<'a>>,
    /// Every image that it needs, by its path from the map's folder.
    images: BTreeMap<String, Arc<Image>>,
    /// Copies in which one colour is transparent.
    keyed_images: HashMap<(String, [u8; 4]), Arc<Image>>,
    project: Project,
    tilesets: Vec<Tileset>,
    /// The properties that are set on tiles, by the tileset's first number and the tile's id.
    set_on_tiles: HashMap<(u32, u32), Members>,
    /// The first tile number of each tileset that has a file of its own.
    first_numbers: HashMap<String, u32>,
    layers: Vec<Layer>,
    cells: Budget,
    copies: Budget,
    warnings: BTreeSet<String>,
}

impl Loader for TiledLoader {
    type Asset = TileMap;

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "json"]
    }

    /// A map in JSON has `layers`, and four of `orientation`, `tilesets`, `tilewidth`, `tileheight`,
    /// `tiledversion` and the `type` "map". Whatever is not well-formed JSON is taken too, as it
    /// may be XML or a broken map. A broken `.json` gets the error that any data would.
    fn accepts(&self, bytes: &[u8]) -> bool {
        !json::is_other_data(bytes)
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<TileMap, LoadError> {
        let path = context.path().to_owned();
        let file = File::parse("", Text::new(&path, bytes)?, "map")?;
        let root = file.root();
        let grid = grid(root)?;

        let includes = Includes::read(&file, context)?;
        let includes = includes.parse()?;
        let files: BTreeMap<_, _> =
            includes.iter().map(|file| file.root()).map(|it| (it.source(), it)).collect();
        let roots = || files.values().copied().chain([root]);
        let images = roots().flat_map(|file| file.search("image"));
        let images = ask_for_all(images, "source", |path| match file.json() {
            Some(_) => images::here_or_beside(path, context),
            None => context.dependency(path),
        });
        let project = Project::read(roots(), context);
        let (images, project) = (images?, project?);

        let mut reader = Reader {
            grid,
            files,
            images,
            keyed_images: HashMap::new(),
            project,
            tilesets: Vec::new(),
            set_on_tiles: HashMap::new(),
            first_numbers: HashMap::new(),
            layers: Vec::new(),
            cells: CELLS,
            copies: COPIES,
            warnings: BTreeSet::new(),
        };
        reader.read_tilesets(root)?;
        reader.read_layers(root, None, 0)?;
        let properties = reader.properties(root, "map")?;

        let mut map = TileMap::new(grid, reader.tilesets, reader.layers);
        map.json =
            file.json().filter(|_| has_extension(&path, "json")).map(|it| it.as_bytes().into());
        map.class = root.string("class");
        map.properties = properties;
        map.background = root.color("backgroundcolor")?;
        map.parallax_origin = root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
        reader.warnings.into_iter().for_each(|warning| context.warn(warning));
        Ok(map)
    }
}

impl Reader<'_> {
    /// Accounts for what is copied on behalf of an element.
    fn copy(&mut self, element: Element, bytes: u64) -> Result<(), LoadError> {
        self.copies.spend(bytes).map_err(|problem| element.error("", problem))
    }
}

fn grid(map: Element) -> Result<Grid, LoadError> {
    let cell_size = size(map, ["tilewidth", "tileheight"], CELL_SIDE)?;
    if cell_size.min_element() == 0 {
        return Err(map.error("tilewidth", Problem::damaged("the map's cells have no size")));
    }
    let choice = |name, choices: &[&str]| {
        let index = |value| choices.iter().position(|&choice| choice == value);
        Ok::<_, LoadError>(map.read(name, choices.join(" or "), index)?.unwrap_or(0))
    };
    let stagger = Stagger {
        columns: choice("staggeraxis", &["y", "x"])? == 1,
        even: choice("staggerindex", &["odd", "even"])? == 1,
    };
    let orientation = match map.attribute("orientation").unwrap_or("orthogonal") {
        "orthogonal" => {
            let order = choice("renderorder", &["right-down", "left-down", "right-up", "left-up"])?;
            Orientation::Orthogonal { leftward: order % 2 == 1, upward: order >= 2 }
        }
        "isometric" => Orientation::Isometric,
        "staggered" => Orientation::Staggered(stagger),
        "hexagonal" => {
            let side = map.whole::<u16>("hexsidelength")?.unwrap_or(0).into();
            Orientation::Hexagonal { stagger, side }
        }
        other => {
            let instead = "make the map orthogonal, isometric, staggered or hexagonal";
            let problem = Problem::unsupported(format!("the orientation `{other:.40}`"), instead);
            return Err(map.error("orientation", problem));
        }
    };
    let endless = map.flag("infinite")?.unwrap_or(false);
    Ok(Grid { orientation, size: size(map, ["width", "height"], MAP_SIDE)?, cell_size, endless })
}

/// Two attributes that must be there, neither beyond the limit.
fn size(element: Element, names: [&str; 2], limit: Budget) -> Result<UVec2, LoadError> {
    let [x, y] = names.map(|name| {
        let side: u64 = element.required(name)?;
        limit.check(side).map(|()| side as u32).map_err(|problem| element.error(name, problem))
    });
    Ok(UVec2::new(x?, y?))
}
