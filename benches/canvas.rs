//! Recording sprites, sorted and not, and text that is and is not in the cache.

use std::{collections::BTreeMap, hint::black_box, sync::Arc};

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{UVec2, Vec2, vec2};
use greenroom_canvas::{Canvas, CanvasCache, TextStyle};
use greenroom_media::{Color, DrawList, Image};

fn record(criterion: &mut Criterion, name: &str, mut draw: impl FnMut(&mut Canvas)) {
    let (mut list, assets, cache) = (DrawList::default(), BTreeMap::new(), CanvasCache::default());
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            let canvas = Canvas::new(&mut list, &assets, UVec2::new(1280, 720), 1.0);
            let mut canvas = canvas.with_cache(&cache);
            draw(&mut canvas);
            black_box(canvas.finish())
        });
    });
}

fn sprites(criterion: &mut Criterion) {
    let image = Arc::new(Image::solid(Color::WHITE));
    let scattered = |index: u16| (vec2(0.7549, 0.5698) * f32::from(index)).fract() * 720.0;
    let places: Vec<_> = (0..10_000).map(scattered).collect();
    record(criterion, "canvas/10000 sprites/in order", |canvas| {
        places.iter().for_each(|&at| canvas.sprite(&image, at));
    });
    record(criterion, "canvas/10000 sprites/sorted by y", |canvas| {
        canvas.sorted(|layers| places.iter().for_each(|&at| layers.at(0, at.y).sprite(&image, at)));
    });
}

fn text(criterion: &mut Criterion) {
    let (page, style) =
        ("The stairs go down further. ".repeat(36), TextStyle::at(Vec2::ZERO).wrap(1280.0));
    record(criterion, "canvas/1000 characters/unchanged", |canvas| canvas.text(&page, style));
    let mut frame = 0;
    record(criterion, "canvas/1000 characters/new", |canvas| {
        frame += 1;
        canvas.text(format_args!("{page}{frame}"), style);
    });
}

criterion_group!(benches, sprites, text);
criterion_main!(benches);
