//! Edits as a snapshot holds them.

use glam::{IVec2, ivec2};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{
    cells::Block,
    layer_edits::{FIRST_TILE, LayerEdits},
    tile_ref::TilePlace,
};
use crate::{Cell, Cells};

/// The edits of one layer. Equal edits are saved alike, in whatever order they were made.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SavedLayer {
    /// The palette, in the order of first use.
    tiles: Vec<TilePlace>,
    /// Each block's first column and row, and its marks in runs: a length and a mark, in turn.
    pub(super) blocks: Vec<(i32, i32, Vec<u32>)>,
}

impl From<&LayerEdits> for SavedLayer {
    fn from(edits: &LayerEdits) -> Self {
        let mut tiles = Vec::new();
        let mut numbers = vec![None; edits.palette.len()];
        let mut renumber = |mark: Cell| {
            let Some(index) = mark.number().checked_sub(FIRST_TILE) else { return mark };
            mark.with_number(*numbers[index as usize].get_or_insert_with(|| {
                tiles.push(edits.palette[index as usize]);
                FIRST_TILE + tiles.len() as u32 - 1
            }))
        };
        let blocks = edits.marks.block_contents().map(|(IVec2 { x, y }, block)| {
            let runs = block.chunk_by(PartialEq::eq);
            (x, y, runs.flat_map(|run| [run.len() as u32, renumber(run[0]).0]).collect())
        });
        Self { blocks: blocks.collect(), tiles }
    }
}

impl TryFrom<SavedLayer> for LayerEdits {
    type Error = String;

    fn try_from(SavedLayer { tiles, blocks }: SavedLayer) -> Result<Self, String> {
        // A migration that renames one tileset to another can make two tiles the same.
        let mut palette = IndexSet::new();
        let numbers = tiles.into_iter().map(|tile| FIRST_TILE + palette.insert_full(tile).0 as u32);
        let numbers: Vec<_> = (0..FIRST_TILE).chain(numbers).collect();

        let (mut marks, side) = (Cells::default(), Cells::BLOCK_SIDE as i32);
        for (x, y, runs) in blocks {
            let corner = ivec2(x, y);
            let block = expand(&runs, &numbers)
                .filter(|_| Cells::reaches(corner) && corner % side == IVec2::ZERO)
                .ok_or_else(|| format!("the block of cells at {corner} is damaged"))?;
            for (y, row) in (y..).zip(block.chunks(side as usize)) {
                marks.set_row([x, y], row);
            }
        }
        Ok(Self { marks, palette })
    }
}

/// `None` unless the runs fill a block exactly, with marks that `numbers` has.
fn expand(runs: &[u32], numbers: &[u32]) -> Option<Block> {
    let mut block = [Cell(0); _];
    let ((runs, odd), mut rest) = (runs.as_chunks(), &mut block[..]);
    for &[length, mark] in runs {
        let number = *numbers.get(Cell(mark).number() as usize)?;
        rest.split_off_mut(..length as usize)?.fill(Cell(mark).with_number(number));
    }
    (rest.is_empty() && odd.is_empty()).then_some(block)
}
