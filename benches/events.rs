//! Sending and dispatching, and handlers and properties by the thousand.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use greenroom_events::{EventBus, Owner, Result, Terms};

#[derive(Default)]
struct Arena {
    bus: EventBus<Arena>,
    damage: u64,
}

impl AsMut<EventBus<Self>> for Arena {
    fn as_mut(&mut self) -> &mut EventBus<Self> {
        &mut self.bus
    }
}

struct Hit(u64);

impl Arena {
    fn take(&mut self, hit: &Hit) -> Result {
        self.damage += hit.0;
        Ok(())
    }

    fn hit(&mut self) {
        self.bus.send(Hit(black_box(1)));
        EventBus::dispatch(self).expect("no handler fails");
    }
}

/// Subscribes a handler for each of `count` owners, calls them, and releases the owners one by one.
fn come_and_go(count: u64) -> u64 {
    let mut arena = Arena::default();
    let owners = (0..count).map(|instance| Owner { name: "bee".into(), instance });
    for owner in owners.clone() {
        let terms = Terms::default().owner(owner).priority(owner.instance as i32 % 7);
        arena.bus.subscribe(terms, Arena::take);
    }
    arena.hit();
    owners.for_each(|owner| arena.bus.release(owner));
    arena.damage
}

fn main() -> Result {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("events");
    for count in [1, 100, 10_000] {
        let mut arena = Arena::default();
        (0..count).for_each(|_| _ = arena.bus.on(Arena::take));
        group.bench_function(BenchmarkId::new("send_and_dispatch", count), |bencher| {
            bencher.iter(|| arena.hit());
        });
    }
    for count in [1_000, 10_000] {
        group.bench_function(BenchmarkId::new("come_and_go", count), |bencher| {
            bencher.iter(|| come_and_go(count));
        });
    }
    let mut arena = Arena::default();
    for _ in 0..100 {
        EventBus::bind(&mut arena, Terms::default(), |arena| Ok(&arena.damage), |_, _| Ok(()))?;
    }
    group.bench_function("unchanged_properties/100", |bencher| {
        bencher.iter(|| EventBus::dispatch(&mut arena));
    });
    group.finish();
    criterion.final_summary();
    Ok(())
}
