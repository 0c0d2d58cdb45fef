//! Recording one frame of a scrolling map, which should not depend on the map's size.

mod tiles;

use std::{collections::BTreeMap, hint::black_box};

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{UVec2, vec2};
use greenroom_canvas::Canvas;
use greenroom_media::DrawList;

fn scroll(criterion: &mut Criterion) {
    for side in [100, 1000] {
        let (map, assets, mut list, mut frame) =
            (tiles::map(side, 3), BTreeMap::new(), DrawList::default(), 0);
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
