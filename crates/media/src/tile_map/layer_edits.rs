use std::sync::Arc;

use glam::IVec2;
use indexmap::IndexSet;

use super::tile_ref::TilePlace;
use crate::{Cell, Cells, TileError, TileMap};

/// The edits of one layer, in terms that do not depend on how a map numbers its tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct LayerEdits {
    /// Empty where the file shows. Otherwise [`CLEARED`], or a tile of the palette with its flips.
    pub(super) marks: Cells,
    /// The tiles that marks name, numbered from [`FIRST_TILE`]. Some may be unused by now.
    pub(super) palette: IndexSet<TilePlace>,
}

pub(super) const CLEARED: u32 = 1;
pub(super) const FIRST_TILE: u32 = 2;

impl LayerEdits {
    /// Notes a tile, which is the same way round as `cell`, or else that the cell is cleared.
    pub(super) fn mark(&mut self, at: IVec2, cell: Cell, tile: Option<TilePlace>) {
        let index = tile.map(|tile| self.palette.insert_full(tile).0 as u32);
        self.marks.set(at, cell.with_number(index.map_or(CLEARED, |index| FIRST_TILE + index)));
    }

    /// Makes the edits on the layer of this name, and tells `misfit` once of each reason why some
    /// were left out.
    pub(super) fn apply(
        &self,
        layer: &str,
        map: &mut Arc<TileMap>,
        mut misfit: impl FnMut(TileError),
    ) {
        let Some((index, _)) = map.tile_layer(layer) else {
            return misfit(TileError::no_layer(map, layer));
        };
        let numbers: Vec<_> = self.palette.iter().map(|tile| tile.number(map)).collect();
        let (mut missed, mut outside) = (IndexSet::new(), None);
        for (at, mark) in self.marks.iter() {
            match mark.number().checked_sub(FIRST_TILE).map(|it| &numbers[it as usize]) {
                None => TileMap::put(map, index, at, Cell(0)),
                Some(Err(error)) => _ = missed.insert(error),
                Some(Ok(_)) if !map.grid().contains(at) => outside = outside.or(Some(at)),
                Some(&Ok(number)) => TileMap::put(map, index, at, mark.with_number(number)),
            }
        }
        let outside = outside.map(|at| TileError::outside(map, at));
        missed.into_iter().cloned().chain(outside).for_each(misfit);
    }
}
