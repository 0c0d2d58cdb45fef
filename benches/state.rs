//! Capture and restore of 25,000 structs of ten floats.

use std::{collections::HashMap, hint::black_box};

use criterion::Criterion;
use greenroom_state::{Schema, Snapshot};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Particle {
    x: f32,
    y: f32,
    velocity_x: f32,
    velocity_y: f32,
    angle: f32,
    spin: f32,
    size: f32,
    age: f32,
    lifetime: f32,
    opacity: f32,
}

fn measure<T: Serialize + DeserializeOwned>(criterion: &mut Criterion, name: &str, state: &T) {
    let current = Schema::new("particles", 1);
    let next = Schema::new("particles", 2).step(1, |data| data.add("*.age", 0.0_f32));
    let capture = |snapshot: &mut Snapshot| {
        snapshot.clear();
        snapshot.write("all", &current, black_box(state)).expect("it can be captured");
    };
    let mut snapshot = Snapshot::default();
    capture(&mut snapshot);

    let mut group = criterion.benchmark_group(name);
    group.sample_size(20);
    group.bench_function("capture", |bencher| bencher.iter(|| capture(&mut snapshot)));
    for (name, schema) in [("restore", &current), ("migrate", &next)] {
        let restore = || snapshot.read_verified::<T>("all", schema).expect("it can be restored");
        group.bench_function(name, |bencher| bencher.iter(restore));
    }
}

fn main() {
    let particle = |index| Particle { x: index as f32, ..Particle::default() };
    let list: Vec<_> = (0..25_000).map(particle).collect();
    let map: HashMap<u32, _> = (0..).zip(list.clone()).collect();

    let mut criterion = Criterion::default().configure_from_args();
    measure(&mut criterion, "vec", &list);
    measure(&mut criterion, "hash_map", &map);
    criterion.final_summary();
}
