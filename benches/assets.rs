//! Finding a loaded asset, and how loading grows with the number of files.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use greenroom::{Owner, Wanted, prelude::*};
use greenroom_abstractions::{AssetData, AssetRequest, AssetUpdate, Inbox, IntoPlayable, Outbox};
use greenroom_host::{AssetCache, MemorySource, asset_cache};
use serde::{Deserialize, Serialize};

fn names(count: u32, extension: &str) -> Vec<Name> {
    (0..count).map(|index| Name::intern(&format!("levels/{index}.{extension}"))).collect()
}

struct Shelf(Vec<Handle<Image>>);

impl Utility for Shelf {}

#[derive(Serialize, Deserialize)]
struct Reader;

impl Scene for Reader {
    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.utility::<Shelf>()?
            .0
            .iter()
            .try_for_each(|&it| ctx.asset(it).map(|it| _ = black_box(it)))
    }
}

/// A tick in which a scene finds each of the game's assets.
fn look_up(criterion: &mut Criterion) {
    let (names, image) = (names(1000, "png"), AssetData::new(Image::solid(Color::WHITE)));
    let shelf = Shelf(names.iter().copied().map(Handle::named).collect());
    let game = Game::new("Bench").utility(shelf).start(Reader).into_playable();
    let (mut game, mut inbox) = (game.expect("it is sound"), Inbox::default());
    inbox.assets.extend(names.into_iter().map(|name| AssetUpdate::Loaded(name, image.clone())));
    while !game.status().has_scene {
        game.tick(&std::mem::take(&mut inbox), &mut Outbox::default()).expect("it starts");
    }
    criterion.bench_function("assets/1000_look_ups", |bencher| {
        bencher.iter(|| game.tick(&inbox, &mut Outbox::default()).expect("all are there"));
    });
}

/// The files are tiny, so this is the cache's own work.
fn load(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("assets/load");
    group.sample_size(10);
    for count in [1000, 10_000] {
        let (names, files) = (names(count, "json"), MemorySource::default());
        names.iter().for_each(|name| files.insert(name.as_str(), "[1, 2, 3]"));
        let new = || asset_cache(files.clone());
        let load = |cache: &mut AssetCache| {
            let (owner, wanted) = (Owner::named("level"), names.iter().copied().map(Wanted::Asset));
            cache.request(AssetRequest::Require {
                owner,
                transition: None,
                wanted: wanted.collect(),
            });
            cache.wait_until_idle();
            let mut updates = Vec::new();
            cache.poll(&mut updates, &mut Vec::new());
            assert!(matches!(updates.last(), Some(AssetUpdate::Ready(_))));
        };
        group.bench_function(format!("{count}_files"), |bencher| {
            bencher.iter_batched_ref(new, load, BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, look_up, load);
criterion_main!(benches);
