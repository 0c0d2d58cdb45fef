//! LDtk lists tiles at any pixel, one over another. A map's layer has one in each cell, so the list
//! is dealt out to as few layers as keep each tile in front of those that it covers.

use std::collections::HashMap;

use glam::{IVec2, ivec2};
use greenroom_media::{Cell, Cells};

use crate::problem::{Budget, Problem};

const DEPTH: Budget = Budget::new(256, "tiles on top of one another");
/// In pixels. Beyond it, an `f32` does not tell them apart.
const REACH: i32 = 1 << 24;

/// What all the tiles on one layer have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    /// How far they are from their cells, in pixels.
    pub(super) shift: IVec2,
    pub(super) alpha: u8,
}

pub(super) struct Stack {
    /// The sides of a cell and of a tile, in pixels.
    cell: i32,
    tile: i32,
    /// From back to front.
    pub(super) layers: Vec<(Look, Cells)>,
    /// The indices of the layers of each look, in order.
    by_look: HashMap<Look, Vec<usize>>,
    /// Each tile's corner and layer, by the tile-sized square that the corner is in.
    placed: HashMap<IVec2, Vec<(IVec2, usize)>>,
}

impl Stack {
    /// Its first layer is for opaque tiles that are in line with one whose corner is at `origin`.
    pub(super) fn new(cell: i32, tile: i32, origin: IVec2) -> Self {
        let (by_look, placed) = (HashMap::new(), HashMap::new());
        let mut stack = Self { cell, tile, layers: Vec::new(), by_look, placed };
        stack.layer_from(0, Look { shift: stack.locate(origin).1, alpha: u8::MAX });
        stack
    }

    /// Puts a tile in front of those so far, by its top left corner.
    pub(super) fn push(
        &mut self,
        corner: IVec2,
        cell: Cell,
        alpha: u8,
        room: &mut Budget,
    ) -> Result<(), Problem> {
        let (at, shift) = self.locate(corner);
        let within = |it: IVec2, reach: i32| it.min_element() >= -reach && it.max_element() < reach;
        if !within(corner, REACH) || !within(at, Cells::REACH) {
            return Err(Problem::damaged(format!("the tile at {corner} is far outside its level")));
        }
        let square = corner.div_euclid(IVec2::splat(self.tile));
        let near = (0..9).filter_map(|i| self.placed.get(&(square + ivec2(i % 3, i / 3) - 1)));
        let covered =
            near.flatten().filter(|(it, _)| (it - corner).abs().max_element() < self.tile);
        let lowest = covered.map(|(_, layer)| layer + 1).max().unwrap_or(0);

        let layer = self.layer_from(lowest, Look { shift, alpha });
        let here = self.placed.entry(square).or_default();
        DEPTH.check(here.len() as u64 + 1)?;
        here.push((corner, layer));

        let cells = &mut self.layers[layer].1;
        let blocks = cells.blocks().len();
        cells.set(at, cell);
        room.spend((cells.blocks().len() - blocks) as u64 * u64::from(Cells::BLOCK_SIDE.pow(2)))
    }

    /// A tile's cell and its shift from there. A map stands a tile on its cell's bottom left corner.
    fn locate(&self, corner: IVec2) -> (IVec2, IVec2) {
        let (at, cell) =
            (corner.saturating_add(ivec2(0, self.tile - self.cell)), IVec2::splat(self.cell));
        (at.div_euclid(cell), at.rem_euclid(cell))
    }

    /// The first layer of this look, from the index `lowest` on. It is added if there is none.
    fn layer_from(&mut self, lowest: usize, look: Look) -> usize {
        let alike = self.by_look.entry(look).or_default();
        let found = alike.partition_point(|&index| index < lowest);
        if found == alike.len() {
            alike.push(self.layers.len());
            self.layers.push((look, Cells::default()));
        }
        alike[found]
    }
}
