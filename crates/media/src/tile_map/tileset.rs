use std::{collections::BTreeMap, sync::Arc};

use glam::{UVec2, Vec2};

use crate::{Clip, Image, MapObject, Properties};

/// The tiles that a map is painted with: cut from one sheet, or each with an image of its own.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    /// The tileset's name.
    pub name: String,
    /// The tileset's custom class.
    pub class: String,
    /// The tileset's custom properties.
    pub properties: Properties,
    /// The [number](crate::Cell::number) by which the map knows its tile 0.
    pub first_number: u32,
    /// The image that its tiles are cut from, unless it is a collection of images.
    pub sheet: Option<TileSheet>,
    /// The tiles that have something of their own, by id.
    pub tiles: BTreeMap<u32, TileData>,
    /// How far its tiles are drawn from their places, in their own pixels.
    pub offset: Vec2,
    /// The point of a tile that lies at a tile object's position: (0, 1) is its bottom left.
    pub object_anchor: Vec2,
    /// Whether tiles on a tile layer are stretched to the size of a cell.
    pub fit_cell: bool,
    /// Whether a stretched tile keeps its proportions.
    pub keep_aspect: bool,
}

/// An image that is cut into equal tiles, row by row.
#[derive(Clone, Debug)]
pub struct TileSheet {
    /// The image.
    pub image: Arc<Image>,
    /// The size of a tile.
    pub tile_size: UVec2,
    /// The pixels above and to the left of the first tile.
    pub margin: u32,
    /// The pixels between tiles.
    pub spacing: u32,
}

/// What sets one tile of a [`Tileset`] apart.
#[derive(Clone, Debug, Default)]
pub struct TileData {
    /// The tile's custom class.
    pub class: String,
    /// The tile's custom properties.
    pub properties: Properties,
    /// The tile's picture, in a collection of images: an image, a corner in it and a size.
    pub image: Option<(Arc<Image>, UVec2, UVec2)>,
    /// The tiles, by id, that it shows in turn. It always loops.
    pub animation: Clip,
    /// The tile's collision shapes, in pixels from its top left corner, after any isometric slant.
    pub shapes: Vec<MapObject>,
}

/// The part of an image that a tile shows.
#[derive(Clone, Copy, Debug)]
pub struct TileImage<'a> {
    /// The image.
    pub image: &'a Arc<Image>,
    /// Left, top, width and height, in its pixels.
    pub source: [u16; 4],
}

impl TileImage<'_> {
    /// Width and height.
    pub fn size(self) -> Vec2 {
        Vec2::new(self.source[2].into(), self.source[3].into())
    }
}

impl Tileset {
    /// An image cut into tiles of one size, with no margin or spacing.
    pub fn from_sheet(
        name: impl Into<String>,
        image: Arc<Image>,
        tile_size: impl Into<UVec2>,
    ) -> Self {
        let sheet = TileSheet { image, tile_size: tile_size.into(), margin: 0, spacing: 0 };
        Self { name: name.into(), first_number: 1, sheet: Some(sheet), ..Self::default() }
    }

    /// The tileset with a class given to the tile of this id.
    pub fn with_class(mut self, id: u32, class: impl Into<String>) -> Self {
        self.tiles.entry(id).or_default().class = class.into();
        self
    }

    /// The picture of the tile with this id, if there is such a tile.
    pub fn image(&self, id: u32) -> Option<TileImage<'_>> {
        let (image, corner, size) = match &self.sheet {
            Some(sheet) => (&sheet.image, sheet.corner(id)?, sheet.tile_size),
            None => {
                let (image, corner, size) = self.tiles.get(&id)?.image.as_ref()?;
                (image, *corner, *size)
            }
        };
        let inside = corner.saturating_add(size).cmple(image.size()).all();
        let source = [corner.x, corner.y, size.x, size.y].map(|side| side as u16);
        (inside && size.min_element() > 0).then_some(TileImage { image, source })
    }

    /// One more than the highest id of a tile.
    pub fn id_count(&self) -> u32 {
        let described = self.tiles.last_key_value().map_or(0, |(id, _)| id.saturating_add(1));
        described.max(self.sheet.as_ref().map_or(0, |sheet| sheet.count().element_product()))
    }

    /// How many tiles make a row. A collection of images is one long row.
    pub(super) fn columns(&self) -> u32 {
        self.sheet.as_ref().map_or(u32::MAX, |sheet| sheet.count().x.max(1))
    }
}

impl TileSheet {
    fn pitch(&self) -> UVec2 {
        self.tile_size.saturating_add(UVec2::splat(self.spacing)).max(UVec2::ONE)
    }

    /// How many columns and rows fit in the image.
    fn count(&self) -> UVec2 {
        let room = self.image.size().saturating_sub(UVec2::splat(self.margin));
        room.saturating_add(UVec2::splat(self.spacing)) / self.pitch()
    }

    fn corner(&self, id: u32) -> Option<UVec2> {
        let count = self.count();
        let at = UVec2::new(id.checked_rem(count.x)?, id / count.x);
        (at.y < count.y).then(|| at * self.pitch() + self.margin)
    }
}
