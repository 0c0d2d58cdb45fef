use std::collections::BTreeMap;

use glam::{IVec2, Vec2, ivec2};
use greenroom_media::{Cell, Cells, Grid, Layer, Name, Rect, TileMap};

use super::{
    patch::{self, Patch, Pieces},
    properties::Rules,
};
use crate::physics2d::{Collidable, PhysicsError, geometry::moved};

const BLOCK_SIDE: i32 = Cells::BLOCK_SIDE as i32;

/// A tile layer, with the shapes of the tiles on it.
#[derive(Clone)]
pub(super) struct TileLayer {
    name: Name,
    grid: Grid,
    offset: Vec2,
    cells: Cells,
    /// For each tile and flip that has been on the layer.
    shapes: BTreeMap<Cell, Pieces>,
    /// What those may cover, from a cell's corner. `None` while nothing collides.
    reach: Option<Rect>,
}

impl TileLayer {
    /// An empty one, which must [`follow`](Self::follow) the layer.
    pub(super) fn new(map: &TileMap, layer: &Layer) -> Self {
        let (name, grid, offset) = (Name::intern(&layer.name), *map.grid(), layer.offset);
        Self { name, grid, offset, cells: Cells::default(), shapes: BTreeMap::new(), reach: None }
    }

    /// Works out the shapes of those tiles that are new to it.
    pub(super) fn learn(
        &mut self,
        map: &TileMap,
        layer: &Layer,
        cells: &mut dyn Iterator<Item = Cell>,
    ) -> Result<(), PhysicsError> {
        let rules = Rules::of_layer(map, layer);
        for cell in cells {
            let tile = (!self.shapes.contains_key(&cell)).then(|| map.tile(cell)).flatten();
            let Some(tile) = tile else { continue };
            let pieces = patch::of_tile(tile, &self.grid, &rules).map_err(|flaw| {
                let (id, tileset, layer) = (tile.id, &tile.tileset.name, self.name);
                flaw.in_map(format!("the tile {id} of `{tileset}`, on the layer `{layer}`,"))
            })?;
            let covered = pieces.iter().map(|(hull, _)| hull.bounds());
            self.reach = covered.chain(self.reach).reduce(Rect::union);
            self.shapes.insert(cell, pieces);
        }
        Ok(())
    }

    /// Takes the layer's cells, whose tiles it has learnt.
    pub(super) fn follow(&mut self, layer: &Layer) {
        self.cells = layer.cells().cloned().unwrap_or_default();
    }

    /// All that the tiles of a block may cover.
    pub(super) fn area_of(&self, block: IVec2) -> Option<Rect> {
        // The outermost cell of a staggered grid may be the second of its row.
        let ends = [0, 1, BLOCK_SIDE - 2, BLOCK_SIDE - 1];
        let cells = ends.into_iter().flat_map(|y| ends.map(|x| block * BLOCK_SIDE + ivec2(x, y)));
        let (corners, reach) = (Rect::around(cells.map(|cell| self.corner(cell))), self.reach?);
        Some(Rect { min: corners.min + reach.min, max: corners.max + reach.max })
    }

    /// Adds the patches that overlap an area, row by row.
    pub(super) fn gather(&self, area: Rect, patches: &mut Vec<Patch>) {
        let Some(reach) = self.reach else { return };
        let corners = Rect { min: area.min - reach.max, max: area.max - reach.min };
        let Rect { min, max } = moved(corners, -self.offset);
        let [a, b, c, d] =
            [min, min.with_x(max.x), max, min.with_y(max.y)].map(|it| self.grid.cell_at(it));
        let (first, last) = (a.min(b).min(c.min(d)) - 2, a.max(b).max(c.max(d)) + 2);
        for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
            let Some(pieces) = self.cells.get(cell).and_then(|it| self.shapes.get(&it)) else {
                continue;
            };
            let (owner, corner) = (Collidable::Tile { layer: self.name, cell }, self.corner(cell));
            let placed =
                pieces.iter().map(|(hull, it)| Patch::new(owner, hull.shifted(corner), *it));
            patches.extend(placed.filter(|patch| patch.bounds.overlaps(area)));
        }
    }

    pub(super) fn has_sensors(&self) -> bool {
        self.shapes.values().flatten().any(|(_, surface)| surface.is_sensor)
    }

    fn corner(&self, cell: IVec2) -> Vec2 {
        self.grid.cell_area(cell).min + self.offset
    }
}

/// The tiles in one block of a layer.
pub(super) fn cells_in(layer: &Layer, block: IVec2) -> impl Iterator<Item = Cell> {
    let places = (0..BLOCK_SIDE * BLOCK_SIDE).map(|it| ivec2(it % BLOCK_SIDE, it / BLOCK_SIDE));
    places.filter_map(move |at| layer.cells()?.get(block * BLOCK_SIDE + at))
}
