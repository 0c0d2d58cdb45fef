use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{batch::Chunk, chunks::Chunks, object_chunks::object_chunks};
use crate::{
    Cell, Cells, Color, Grid, Layer, LayerContent, LayerPart, MapObject, Properties, Rect, Tile,
    TileBatch, TileData, Tileset,
};

/// A level made of layers of tiles, objects and images. [`TileEdits`](crate::TileEdits) changes its
/// tiles.
///
/// ```
/// # use greenroom_media::TileMap;
/// # fn example(map: &TileMap) -> Option<()> {
/// let start = map.object("start")?.position;
/// let floor = map.tile_at("ground", map.grid().cell_at(start))?;
/// let slippery = floor.properties().bool("slippery").unwrap_or(false);
///
/// for bat in map.objects().filter(|object| object.class == "bat") {
///     println!("{} flies at {:?}", bat.name, bat.properties.float("speed"));
/// }
/// # None }
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    grid: Grid,
    /// Shared with its edited copies, and with no other map.
    pub(super) tilesets: Arc<[Tileset]>,
    layers: Vec<Layer>,
    /// For each layer.
    prepared: Vec<Prepared>,
    /// The map's custom class.
    pub class: String,
    /// The map's custom properties.
    pub properties: Properties,
    /// The colour that the designer put behind it. Drawing the map does not apply it.
    pub background: Option<Color>,
    /// With this point in the middle of the view, parallax moves no layer.
    pub parallax_origin: Vec2,
    /// The text of its file, if that is a `.json`, which a game may also load as plain data.
    pub json: Option<Arc<[u8]>>,
}

/// A layer in the form in which it is drawn.
#[derive(Clone, Debug)]
struct Prepared {
    tiles: Option<Chunks>,
    objects: Vec<Chunk>,
}

impl TileMap {
    /// A map of layers that are listed from back to front.
    pub fn new(grid: Grid, mut tilesets: Vec<Tileset>, layers: Vec<Layer>) -> Self {
        tilesets.sort_by_key(|tileset| tileset.first_number);
        let prepare = |layer: &Layer| Prepared {
            tiles: layer.cells().map(|cells| Chunks::new(cells, &grid, &tilesets)),
            objects: object_chunks(layer, &grid, &tilesets),
        };
        Self {
            prepared: layers.iter().map(prepare).collect(),
            grid,
            tilesets: tilesets.into(),
            layers,
            class: String::new(),
            properties: Properties::default(),
            background: None,
            parallax_origin: Vec2::ZERO,
            json: None,
        }
    }

    /// A map of empty tile layers with these names, from back to front, for a game to
    /// [fill](crate::TileEdits). The tilesets are numbered one after the other.
    pub fn blank(
        grid: Grid,
        tilesets: impl IntoIterator<Item = Tileset>,
        layers: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let mut next = 1_u32;
        let tilesets = tilesets.into_iter().map(|tileset| {
            let first_number = next;
            next = next.saturating_add(tileset.id_count());
            Tileset { first_number, ..tileset }
        });
        let empty = |name| Layer::new(name, LayerContent::Tiles(Cells::default()));
        Self::new(grid, tilesets.collect(), layers.into_iter().map(empty).collect())
    }

    /// Where its cells lie.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The map's tilesets.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// Every layer from back to front, with those inside groups.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The hindmost layer of this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The tile that a cell holds.
    pub fn tile(&self, cell: Cell) -> Option<Tile<'_>> {
        Tile::find(&self.tilesets, cell)
    }

    /// The tile at a column and row of the tile layer of this name.
    pub fn tile_at(&self, layer: &str, at: impl Into<IVec2>) -> Option<Tile<'_>> {
        self.tile(self.tile_layer(layer)?.1.get(at)?)
    }

    /// The index and the cells of the hindmost tile layer of this name.
    pub(super) fn tile_layer(&self, name: &str) -> Option<(usize, &Cells)> {
        let mut named = self.layers.iter().enumerate().filter(|(_, layer)| layer.name == name);
        named.find_map(|(index, layer)| Some((index, layer.cells()?)))
    }

    /// Sets a cell of a tile layer, by index. The map is copied first if it is shared.
    pub(super) fn put(map: &mut Arc<Self>, layer: usize, at: IVec2, cell: Cell) {
        if map.layers[layer].cells().is_some_and(|it| it.get(at).unwrap_or_default() == cell) {
            return;
        }
        let Self { grid, tilesets, layers, prepared, .. } = Arc::make_mut(map);
        if let (LayerContent::Tiles(cells), Some(chunks)) =
            (&mut layers[layer].content, &mut prepared[layer].tiles)
        {
            cells.set(at, cell);
            chunks.update(at, cells, grid, tilesets);
        }
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The first object of this name.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        self.objects().find(|object| object.name == name)
    }

    /// The object that a [property](Properties::object) points to.
    pub fn object_with_id(&self, id: u32) -> Option<&MapObject> {
        self.objects().find(|object| object.id == id)
    }

    /// The whole map in whole pixels, as Tiled exports it: the grid, or the painted part of an
    /// endless one, widened by the offsets of the layers.
    pub fn extent(&self) -> Rect {
        let painted = self.layers.iter().filter_map(Layer::cells).flat_map(Cells::block_corners);
        let cells = if self.grid.endless {
            let ends = painted.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
            self.grid.area(ends.0, ends.1)
        } else {
            self.grid.bounds()
        };
        let drawn = self.layers.iter().filter(|it| !matches!(it.content, LayerContent::Group));
        let moved = Rect::around(drawn.map(|layer| layer.offset).chain([Vec2::ZERO]));
        let corner = cells.min.floor();
        Rect {
            min: corner + moved.min.floor(),
            max: corner + cells.size().floor() + moved.max.ceil(),
        }
    }

    /// The tiles and tile objects of one layer, by index, that may show in `view`, from back to
    /// front. Both are measured from the layer's offset. What is out of view costs no time.
    pub fn batches(&self, layer: usize, view: Rect) -> impl Iterator<Item = &TileBatch> {
        self.chunks(layer, view).flat_map(|chunk| &chunk.batches)
    }

    /// The [batches](Self::batches) of a layer, with its text objects in their places among them.
    pub fn parts(&self, layer: usize, view: Rect) -> impl Iterator<Item = LayerPart<'_>> {
        self.chunks(layer, view).flat_map(move |chunk| {
            let layer = &self.layers[layer];
            let text = |index| LayerPart::Text(&layer.objects()[index], layer.text_style(index));
            chunk.batches.iter().map(LayerPart::Tiles).chain(chunk.text.map(text))
        })
    }

    fn chunks(&self, layer: usize, view: Rect) -> impl Iterator<Item = &Chunk> {
        let prepared = self.prepared.get(layer);
        let tiles = prepared.and_then(|prepared| {
            let (chunks, cells) = (prepared.tiles.as_ref()?, self.layers[layer].cells()?);
            Some(chunks.near(view, cells, &self.grid, &self.tilesets))
        });
        let objects = prepared.into_iter().flat_map(|prepared| &prepared.objects);
        let chunks = tiles.into_iter().flatten().chain(objects);
        chunks.filter(move |chunk| chunk.area.overlaps(view))
    }

    /// About how much memory it takes before it is drawn, without its images.
    pub fn bytes(&self) -> usize {
        let cells = self.layers.iter().filter_map(Layer::cells).map(Cells::bytes);
        let tiles = self.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
        let objects = self.objects().chain(tiles.clone().flat_map(|tile| &tile.shapes));
        let tiles = tiles.map(|tile| size_of::<TileData>() + tile.properties.bytes());
        size_of_val(self.layers())
            + self.json.as_ref().map_or(0, |json| json.len())
            + cells.chain(tiles).chain(objects.map(MapObject::bytes)).sum::<usize>()
    }
}
