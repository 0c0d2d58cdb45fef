use std::{collections::BTreeMap, ops::Deref, sync::Arc};

use glam::IVec2;

use super::{edits::Applied, layer_edits::LayerEdits, tile_ref::TilePlace};
use crate::{Cell, TileEdits, TileError, TileMap, TileRef};

/// A map that is being [edited](TileEdits::edit). It reads as a [`TileMap`], with every edit so far.
///
/// A layer is named as for [`TileMap::tile_at`]. An edit that fails changes nothing.
pub struct MapEditor<'a> {
    layers: &'a mut BTreeMap<String, LayerEdits>,
    maps: &'a mut Applied,
}

impl<'a> MapEditor<'a> {
    pub(super) fn new(layers: &'a mut BTreeMap<String, LayerEdits>, maps: &'a mut Applied) -> Self {
        Self { layers, maps }
    }

    /// Puts a tile at a column and row. If the map itself has that tile there, this is a
    /// [`reset`](Self::reset).
    pub fn set<'r>(
        &mut self,
        layer: &str,
        at: impl Into<IVec2>,
        tile: impl Into<TileRef<'r>>,
    ) -> Result<(), TileError> {
        let (at, map) = (at.into(), &self.maps.original);
        let tile = match tile.into() {
            TileRef::Cell(cell) if cell.number() == 0 => return self.clear(layer, at),
            tile => map.find_tile(tile)?,
        };
        let (index, original) = self.original(layer, at)?;
        if tile.cell == original {
            return self.reset(layer, at);
        }
        if !map.grid().contains(at) {
            return Err(TileError::outside(map, at));
        }
        let (cell, place) = (tile.cell, TilePlace::of(tile, map)?);
        self.edits_at(layer, at)?.mark(at, cell, Some(place));
        TileMap::put(&mut self.maps.edited, index, at, cell);
        Ok(())
    }

    /// Empties a cell. One outside the map is empty already.
    pub fn clear(&mut self, layer: &str, at: impl Into<IVec2>) -> Result<(), TileError> {
        let at = at.into();
        let (index, original) = self.original(layer, at)?;
        if original == Cell(0) {
            return self.reset(layer, at);
        }
        self.edits_at(layer, at)?.mark(at, Cell(0), None);
        TileMap::put(&mut self.maps.edited, index, at, Cell(0));
        Ok(())
    }

    /// Forgets a cell's edit, so that it follows the map's file again.
    pub fn reset(&mut self, layer: &str, at: impl Into<IVec2>) -> Result<(), TileError> {
        let at = at.into();
        let (index, original) = self.original(layer, at)?;
        if let Some(edits) = self.layers.get_mut(layer).filter(|it| it.marks.get(at).is_some()) {
            edits.marks.set(at, Cell(0));
            if edits.marks.blocks().len() == 0 {
                self.layers.remove(layer);
            }
            TileMap::put(&mut self.maps.edited, index, at, original);
        }
        Ok(())
    }

    /// The layer's index, and the cell as it is without edits.
    fn original(&self, layer: &str, at: IVec2) -> Result<(usize, Cell), TileError> {
        let map = &self.maps.original;
        let (index, cells) =
            map.tile_layer(layer).ok_or_else(|| TileError::no_layer(map, layer))?;
        Ok((index, cells.get(at).unwrap_or_default()))
    }

    /// The layer's edits, if there is room for one at this cell.
    fn edits_at(&mut self, layer: &str, at: IVec2) -> Result<&mut LayerEdits, TileError> {
        let blocks: usize = self.layers.values().map(|it| it.marks.blocks().len()).sum();
        let is_begun = |edits: &LayerEdits| edits.marks.has_block_at(at);
        if blocks >= TileEdits::MAX_BLOCKS && !self.layers.get(layer).is_some_and(is_begun) {
            return Err(TileError::TooMany);
        }
        Ok(self.layers.entry(layer.to_owned()).or_default())
    }
}

impl Deref for MapEditor<'_> {
    type Target = Arc<TileMap>;

    fn deref(&self) -> &Arc<TileMap> {
        &self.maps.edited
    }
}
