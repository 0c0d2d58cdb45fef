//! One tick and one frame of a scrolling list, which should not depend on its length.

use std::{collections::BTreeMap, hint::black_box};

use criterion::{Criterion, criterion_group, criterion_main};
use glam::UVec2;
use greenroom_canvas::{Canvas, CanvasCache};
use greenroom_media::DrawList;
use greenroom_ui::{Controls, Ui, heading, list, panel, text};

const WINDOW: UVec2 = UVec2::new(1280, 720);

fn scroll(criterion: &mut Criterion) {
    for count in [100, 100_000] {
        let rows = || list(count, |row| text(format!("Run {row:06}")), |row| row).id("runs");
        let menu = || panel([heading("Best runs"), rows()]).grow();
        let (mut frame, assets, cache) =
            (DrawList::default(), BTreeMap::new(), CanvasCache::default());
        let (mut ui, mut row, controls) =
            (Ui::default(), 0, Controls::new(WINDOW.as_vec2(), 1.0 / 60.0));
        criterion.bench_function(&format!("ui/scroll/{count} rows"), |bencher| {
            bencher.iter(|| {
                row = (row + 1) % count;
                ui.select("runs", row);
                ui.update(menu(), &controls, &|text, style| {
                    cache.measure_text(&assets, text, style)
                });
                let mut canvas = Canvas::new(&mut frame, &assets, WINDOW, 1.0).with_cache(&cache);
                ui.draw(&mut canvas, menu());
                black_box(canvas.finish())
            });
        });
    }
}

criterion_group!(benches, scroll);
criterion_main!(benches);
