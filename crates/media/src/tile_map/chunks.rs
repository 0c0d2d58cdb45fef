use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use glam::{IVec2, ivec2};

use super::{
    batch::{Chunk, area_of},
    grid::{Lattice, whole},
};
use crate::{Cells, Grid, Rect, Tile, Tileset};

/// How many sites of the [`Lattice`] a chunk spans, each way.
const SIDE: i32 = 32;

/// A tile layer cut into chunks, each of which is batched when it first comes into view.
///
/// Tiles that overlap must be drawn row by row, which square chunks would not do along their edges.
/// So chunks lean: each row starts `lean` sites before the row above. Whatever a tile covers is then
/// in its own chunk or an earlier one.
#[derive(Clone, Debug)]
pub(super) struct Chunks {
    /// What a tile may cover, from its cell's corner.
    reach: Rect,
    lean: i32,
    /// Whether no tile can overlap another.
    apart: bool,
    /// The chunks that hold anything, by band of rows and then along the band. A map shares each
    /// with its edited copies, until a cell in it changes.
    chunks: BTreeMap<(i32, i32), Arc<OnceLock<Chunk>>>,
}

impl Chunks {
    pub(super) fn new(cells: &Cells, grid: &Grid, tilesets: &[Tileset]) -> Self {
        let tiles = cells.distinct().into_iter().filter_map(|cell| Tile::find(tilesets, cell));
        let reach = tiles.map(|tile| area_of(&tile.on_cell(grid))).fold(Rect::EMPTY, Rect::union);
        Self::with_reach(reach, cells, grid)
    }

    fn with_reach(reach: Rect, cells: &Cells, grid: &Grid) -> Self {
        let (lean, apart) = cut(reach, grid);

        let (mut chunks, mut last) = (BTreeMap::new(), None);
        for (at, _) in cells.iter() {
            let key = key(grid.site(at), lean);
            if last.replace(key) != Some(key) {
                chunks.entry(key).or_default();
            }
        }
        Self { reach, lean, apart, chunks }
    }

    /// Follows a change of one cell. Only its chunk is batched again, unless the new tile overhangs
    /// so much further than the others that the layer must be cut anew.
    pub(super) fn update(&mut self, at: IVec2, cells: &Cells, grid: &Grid, tilesets: &[Tileset]) {
        if let Some(tile) = cells.get(at).and_then(|cell| Tile::find(tilesets, cell)) {
            self.reach = self.reach.union(area_of(&tile.on_cell(grid)));
        }
        if cut(self.reach, grid) == (self.lean, self.apart) {
            self.chunks.insert(key(grid.site(at), self.lean), Arc::default());
        } else {
            *self = Self::with_reach(self.reach, cells, grid);
        }
    }

    /// The chunks that may show in `view`, from back to front.
    pub(super) fn near<'a>(
        &'a self,
        view: Rect,
        cells: &'a Cells,
        grid: &'a Grid,
        tilesets: &'a [Tileset],
    ) -> impl Iterator<Item = &'a Chunk> {
        let Lattice { origin, step, .. } = grid.lattice();
        let [a, b] = [view.min - self.reach.max, view.max - self.reach.min]
            .map(|corner| whole((corner - origin) / step));
        let first = a.min(b).div_euclid(IVec2::splat(SIDE));
        let last = (a.max(b) + ivec2(self.lean * (SIDE - 1), 0)).div_euclid(IVec2::splat(SIDE));

        let band_from = move |band| Some(self.chunks.range((band, i32::MIN)..).next()?.0.0);
        std::iter::successors(band_from(first.y), move |band| band_from(band + 1))
            .take_while(move |&band| band <= last.y)
            .flat_map(move |band| self.chunks.range((band, first.x)..=(band, last.x)))
            .map(move |(&key, chunk)| chunk.get_or_init(|| self.batch(key, cells, grid, tilesets)))
    }

    fn batch(&self, key: (i32, i32), cells: &Cells, grid: &Grid, tilesets: &[Tileset]) -> Chunk {
        let lattice = grid.lattice();
        let tiles = (0..SIDE * SIDE).filter_map(|index| {
            let (row, column) = (index / SIDE, index % SIDE);
            let site = ivec2(key.1 * SIDE + column - self.lean * row, key.0 * SIDE + row);
            let tile = Tile::find(tilesets, cells.get(grid.cell_on(site)?)?)?;
            let mut sprite = tile.on_cell(grid);
            sprite.origin += lattice.corner(site);
            Some((tile, sprite))
        });
        Chunk::new(tiles, self.apart)
    }
}

/// How far chunks must lean for tiles of this reach, and whether such tiles lie apart.
fn cut(reach: Rect, grid: &Grid) -> (i32, bool) {
    let overhang = whole((reach.size() / grid.lattice().step.abs()).ceil()) - 1;
    let lean = if overhang.y > 0 { overhang.x.clamp(0, 1 << 16) } else { 0 };
    (lean, overhang.max_element() <= 0)
}

/// The chunk that a site is in.
fn key(IVec2 { x, y }: IVec2, lean: i32) -> (i32, i32) {
    (y.div_euclid(SIDE), (x + lean * y.rem_euclid(SIDE)).div_euclid(SIDE))
}
