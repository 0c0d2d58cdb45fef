//! Recording one frame of a scrolling map, which should not depend on the map's size, and editing it.

mod tiles;

use std::{collections::BTreeMap, hint::black_box};

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{UVec2, vec2};
use greenroom_canvas::Canvas;
use greenroom_media::{Cell, DrawList, TileEdits};
use greenroom_state::{Schema, Snapshot};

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

/// A frame in which one tile in view changes, and a builder of colliders asks where.
fn edit(criterion: &mut Criterion) {
    for side in [100, 1000] {
        let (file, assets, mut list) = (tiles::map(side, 3), BTreeMap::new(), DrawList::default());
        let (mut edits, mut revision, mut frame) = (TileEdits::default(), file.revision(), 0);
        criterion.bench_function(&format!("tile_map/edit/{side}x{side}"), |bencher| {
            bencher.iter(|| {
                frame = (frame + 1) % 4001;
                let (at, tile) = ([frame % 80, frame / 80 % 45], Cell(1 + frame as u32 % 61));
                let mut map = edits.edit(&file);
                map.clear("ground", at).expect("there is such a layer");
                map.set("ground", at, tile).expect("there is such a tile");
                black_box(map.changes_since(&revision));
                revision = map.revision();
                let mut canvas = Canvas::new(&mut list, &assets, UVec2::new(1280, 720), 1.0);
                canvas.tile_map(&*map, vec2(0.0, 0.0));
                black_box(canvas.finish())
            });
        });
    }
}

/// The state of a level that was made in code, in which nearly every cell differs from the next.
fn snapshot(criterion: &mut Criterion) {
    let (file, mut edits) = (tiles::map(256, 1), TileEdits::default());
    let mut map = edits.edit(&file);
    for index in 0..256 * 256 {
        let tile = Cell(1 + index as u32 % 61);
        map.set("ground", [index % 256, index / 256], tile).expect("there is such a tile");
    }
    let (schema, mut snapshot) = (Schema::new("edits", 1), Snapshot::default());
    let capture = |snapshot: &mut Snapshot| {
        snapshot.clear();
        snapshot.write("edits", &schema, &edits).expect("they can be captured");
    };
    criterion.bench_function("tile_map/capture/256x256", |it| it.iter(|| capture(&mut snapshot)));
    capture(&mut snapshot);
    criterion.bench_function("tile_map/restore/256x256", |bencher| {
        bencher.iter(|| {
            let read = snapshot.read::<TileEdits>("edits", &schema).expect("they are sound");
            read.map(|it| it.value.over(&file))
        });
    });
}

criterion_group!(benches, scroll, edit, snapshot);
criterion_main!(benches);
