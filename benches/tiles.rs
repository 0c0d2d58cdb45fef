//! The map that scrolls, here and beside the peers.

use std::sync::Arc;

use greenroom::{
    media::{Cell, Cells, Grid, Layer, LayerContent, Tileset},
    prelude::*,
};

pub(crate) const TILE: UVec2 = UVec2::splat(16);

/// A square of full layers, with 64 kinds of tile.
pub(crate) fn map(side: u32, layers: usize) -> Arc<TileMap> {
    let shade = |at: UVec2| Color::rgb(0.3 + at.x as f32 / 200.0, 0.3 + at.y as f32 / 200.0, 0.4);
    let image = Arc::new(Image::from_fn(TILE * 8, shade).expect("the size is valid"));
    let mut cells = Cells::default();
    for y in 0..side {
        let row: Vec<_> = (0..side).map(|x| Cell(1 + (x * 7 + y * 13) % 64)).collect();
        cells.set_row([0, y as i32], &row);
    }
    Arc::new(TileMap::new(
        Grid::orthogonal(UVec2::splat(side), TILE),
        vec![Tileset::from_sheet("shades", image, TILE)],
        vec![Layer::new("ground", LayerContent::Tiles(cells)); layers],
    ))
}
