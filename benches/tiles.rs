//! The map that scrolls, here and beside the peers.

use std::sync::Arc;

use greenroom::{
    media::{Cell, Cells, Grid, Layer, LayerContent, Orientation, TileSheet, Tileset},
    prelude::*,
};

pub(crate) const TILE: UVec2 = UVec2::splat(16);

/// A square of full layers, with 64 kinds of tile.
pub(crate) fn map(side: u32, layers: usize) -> Arc<TileMap> {
    let shade = |at: UVec2| Color::rgb(0.3 + at.x as f32 / 200.0, 0.3 + at.y as f32 / 200.0, 0.4);
    let image = Arc::new(Image::from_fn(TILE * 8, shade).expect("the size is valid"));
    let sheet = Some(TileSheet { image, tile_size: TILE, margin: 0, spacing: 0 });
    let mut cells = Cells::default();
    for y in 0..side {
        let row: Vec<_> = (0..side).map(|x| Cell(1 + (x * 7 + y * 13) % 64)).collect();
        cells.set_row([0, y as i32], &row);
    }
    let orientation = Orientation::Orthogonal { leftward: false, upward: false };
    Arc::new(TileMap::new(
        Grid { orientation, size: UVec2::splat(side), cell_size: TILE, endless: false },
        vec![Tileset { first_number: 1, sheet, ..Tileset::default() }],
        vec![Layer::new("ground", LayerContent::Tiles(cells)); layers],
    ))
}
