//! Recording one frame of a scrolling map, which should not depend on the map's size.

use std::{collections::BTreeMap, hint::black_box, sync::Arc};

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{UVec2, vec2};
use greenroom_canvas::Canvas;
use greenroom_media::{
    Cell, Cells, Color, DrawList, Grid, Image, Layer, LayerContent, Orientation, TileMap,
    TileSheet, Tileset,
};

const TILE: UVec2 = UVec2::splat(16);

/// Three full layers.
fn map(side: u32) -> Arc<TileMap> {
    let image = Arc::new(Image::from_fn(TILE * 8, |_| Color::WHITE).expect("the size is valid"));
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
        vec![Layer::new("ground", LayerContent::Tiles(cells)); 3],
    ))
}

fn scroll(criterion: &mut Criterion) {
    for side in [100, 1000] {
        let (map, assets, mut list, mut frame) =
            (map(side), BTreeMap::new(), DrawList::default(), 0);
        criterion.bench_function(&format!("tile_map/scroll/{side}x{side}"), |bencher| {
            bencher.iter(|| {
                frame = (frame + 1) % 1000;
                let mut canvas = Canvas::new(&mut list, &assets, UVec2::new(1280, 720), 1.0);
                canvas.tile_map(&map, vec2(-0.3, -0.8) * frame as f32);
                black_box(canvas.finish())
            });
        });
    }
}

criterion_group!(benches, scroll);
criterion_main!(benches);
