use glam::{Affine2, UVec2, Vec2, vec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{
    Cell, ClipFrame, Grid, MapObject, Orientation, TileData, TileSheet, Tileset,
};

use super::{CELL_SIDE, Reader, element::Element, properties::Members, size};
use crate::problem::Problem;

impl Reader<'_> {
    /// Reads the map's tilesets, and then those that only its templates use.
    pub(super) fn read_tilesets(&mut self, map: Element) -> Result<(), LoadError> {
        for element in map.all("tileset") {
            self.add_tileset(element, element.whole("firstgid")?.unwrap_or(1))?;
        }
        self.tilesets.sort_by_key(|tileset| tileset.first_number);

        let templates = self.files.values().filter(|file| file.name() == "template");
        for element in templates.flat_map(|it| it.all("tileset")).collect::<Vec<_>>() {
            let source = element.path("source").ok_or_else(|| {
                element.error("", Problem::damaged("a template's tileset must be a file"))
            })?;
            if !self.first_numbers.contains_key(&source) {
                let last = self.tilesets.last();
                let free = last.map_or(1, |last| last.first_number.saturating_add(last.id_count()));
                self.add_tileset(element, free)?;
            }
        }
        Ok(())
    }

    /// The map's cell for one that a template numbers by its own tileset.
    pub(super) fn renumber(&self, cell: Cell, template: Element) -> Result<Cell, LoadError> {
        let mut number = Cell::MAX_NUMBER;
        for tileset in template.all("tileset") {
            let id = cell.number().checked_sub(tileset.whole("firstgid")?.unwrap_or(1));
            let first = tileset.path("source").and_then(|it| self.first_numbers.get(&it));
            if let (Some(id), Some(first)) = (id, first) {
                number = (first + id).min(Cell::MAX_NUMBER);
            }
        }
        Ok(cell.with_number(number))
    }

    fn add_tileset(&mut self, reference: Element, first_number: u32) -> Result<(), LoadError> {
        if !(1..=Cell::MAX_NUMBER).contains(&first_number) {
            let problem = Problem::damaged(format!("no tile can have the number {first_number}"));
            return Err(reference.error("firstgid", problem));
        }
        let mut element = reference;
        if let Some(source) = reference.path("source") {
            element = self.files[source.as_str()];
            self.first_numbers.insert(source.clone(), first_number);
            self.copy(reference, element.length())?;
        }

        let offset = element.child("tileoffset").map(|it| it.pair(["x", "y"], Vec2::ZERO));
        let mut tileset = Tileset {
            name: element.string("name"),
            class: element.string("class"),
            properties: self.properties(element, "tileset")?,
            first_number,
            sheet: self.sheet(element)?,
            tiles: <_>::default(),
            offset: offset.transpose()?.unwrap_or_default(),
            object_anchor: self.object_anchor(element)?,
            fit_cell: element.attribute("tilerendersize") == Some("grid"),
            keep_aspect: element.attribute("fillmode") == Some("preserve-aspect-fit"),
        };
        let (grid, sheet_size) =
            (isometric_grid(element)?, tileset.sheet.as_ref().map(|it| it.tile_size));
        for tile in element.all("tile") {
            let (id, mut data) = (tile.required("id")?, self.tile(tile)?);
            let size = sheet_size.or(data.image.as_ref().map(|(.., size)| *size));
            data.shapes = self.shapes(tile, grid, size)?;
            tileset.tiles.insert(id, data);
            self.set_on_tiles.insert((first_number, id), Members::of(tile, &self.project)?);
        }
        let mut frames = tileset.tiles.values().flat_map(|tile| &tile.animation.frames);
        if let Some(ClipFrame { index, .. }) = frames.find(|it| tileset.image(it.index).is_none()) {
            let name = &tileset.name;
            self.warnings
                .insert(format!("an animation in `{name}` shows tile {index}, which it lacks"));
        }
        self.tilesets.push(tileset);
        Ok(())
    }

    /// Like Tiled, this counts tiles from the image itself. Older tilesets state no count.
    fn sheet(&mut self, tileset: Element) -> Result<Option<TileSheet>, LoadError> {
        let Some(image) = self.image(tileset)? else { return Ok(None) };
        let tile_size = size(tileset, ["tilewidth", "tileheight"], CELL_SIDE)?;
        if tile_size.min_element() == 0 {
            return Err(tileset.error("tilewidth", Problem::damaged("the tiles have no size")));
        }
        let margin = tileset.whole("margin")?.unwrap_or(0);
        let spacing = tileset.whole("spacing")?.unwrap_or(0);
        Ok(Some(TileSheet { image, tile_size, margin, spacing }))
    }

    fn tile(&mut self, element: Element) -> Result<TileData, LoadError> {
        let mut tile = TileData {
            class: element.class().unwrap_or_default().to_owned(),
            properties: self.properties(element, "tile")?,
            ..TileData::default()
        };
        if let Some(image) = self.image(element)? {
            let side = |name| Ok::<_, LoadError>(element.whole(name)?.unwrap_or(0));
            let corner = UVec2::new(side("x")?, side("y")?).min(image.size());
            let (size, room) = (UVec2::new(side("width")?, side("height")?), image.size() - corner);
            tile.image =
                Some((image, corner, if size == UVec2::ZERO { room } else { size.min(room) }));
        }
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            let seconds = frame.required::<u32>("duration")? as f32 / 1000.0;
            tile.animation.frames.push(ClipFrame { index: frame.required("tileid")?, seconds });
        }
        Ok(tile)
    }

    /// A tile's collision shapes, from its top left corner. With a grid, they were drawn on one
    /// cell of that, at the tile's bottom left.
    fn shapes(
        &mut self,
        tile: Element,
        grid: Option<Grid>,
        size: Option<UVec2>,
    ) -> Result<Vec<MapObject>, LoadError> {
        let ground = grid.map_or(Affine2::IDENTITY, |grid| grid.ground_to_map());
        let drop =
            grid.zip(size).map_or(0.0, |(grid, size)| size.y as f32 - grid.cell_size.y as f32);
        let mut shapes = Vec::new();
        for group in tile.all("objectgroup") {
            shapes.extend(self.objects(group, ground, vec2(0.0, drop))?.0);
        }
        Ok(shapes)
    }

    fn object_anchor(&self, tileset: Element) -> Result<Vec2, LoadError> {
        let usual =
            vec2(if self.grid.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 1.0);
        let anchor = tileset.read("objectalignment", "a side or corner", |name| {
            let names = "topleft top topright left center right bottomleft bottom bottomright";
            let index = names.split(' ').position(|known| known == name);
            let anchor = index.map(|index| vec2((index % 3) as f32, (index / 3) as f32) / 2.0);
            anchor.or((name == "unspecified").then_some(usual))
        });
        Ok(anchor?.unwrap_or(usual))
    }
}

/// One cell of the tileset's `<grid>`, if that is isometric. With no size it has that of a tile.
fn isometric_grid(tileset: Element) -> Result<Option<Grid>, LoadError> {
    let grid = tileset.child("grid").filter(|it| it.attribute("orientation") == Some("isometric"));
    let Some(grid) = grid else { return Ok(None) };
    let sizes = [
        grid.pair(["width", "height"], Vec2::ZERO)?,
        tileset.pair(["tilewidth", "tileheight"], Vec2::ZERO)?,
    ];
    let cell_size = sizes.map(|it| it.as_uvec2()).into_iter().find(|it| it.min_element() > 0);
    let (orientation, size) = (Orientation::Isometric, UVec2::ONE);
    Ok(cell_size.map(|cell_size| Grid { orientation, size, cell_size, endless: false }))
}
