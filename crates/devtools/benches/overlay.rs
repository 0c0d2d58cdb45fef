//! What a frame pays for the overlay: closed, and when an open one looks at the game again.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use greenroom_abstractions::{InputEvent, RuntimeEvent, View};
use greenroom_devtools::{Inspect, Journal, Overlay};
use greenroom_media::Name;

const VIEW: View = View { pixels: glam::UVec2::new(1280, 720), scale: 1.0, between: 0.0 };

struct Game(Journal, Vec<RuntimeEvent>);

impl Inspect for Game {
    fn journal(&self) -> &Journal {
        &self.0
    }

    fn events(&self) -> Vec<(u64, &RuntimeEvent)> {
        (0..).zip(&self.1).collect()
    }
}

fn overlay(criterion: &mut Criterion) {
    let loaded = |index| RuntimeEvent::AssetLoaded { name: Name::intern(&format!("{index}.png")) };
    let mut game = Game(Journal::default(), (0..256).map(loaded).collect());
    let (mut overlay, mut input) = (Overlay::default(), Vec::new());
    criterion.bench_function("overlay/closed", |bencher| {
        bencher.iter(|| {
            input.clear();
            overlay.hear(black_box(InputEvent::PointerMoved(glam::Vec2::ONE)), &mut input);
            overlay.update(black_box(&mut game), VIEW, 0.0);
        });
    });

    overlay.select("Events");
    overlay.open();
    let mut seconds = 0.0;
    criterion.bench_function("overlay/256 events", |bencher| {
        bencher.iter(|| {
            seconds += 1.0;
            overlay.update(&mut game, VIEW, seconds);
        });
    });
}

criterion_group!(benches, overlay);
criterion_main!(benches);
