//! One tick of a thousand animated characters that share a machine.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use greenroom_fsm::{Instance, Machine, State};
use greenroom_media::{Clip, ClipFrame, Name};

const INSTANCES: usize = 1000;
const TICK: f32 = 1.0 / 60.0;
const SPEED: Name = Name::new("speed");

fn four_ways(state: State<u64>) -> State<u64> {
    ["up", "down", "left", "right"].into_iter().zip(0..).fold(state, |state, (way, facing)| {
        state.state(way, |it| it.clip("any")).pick(way, &format!("facing == {facing}"))
    })
}

fn character() -> Machine<u64> {
    let frames = (0..6).map(|index| ClipFrame { index, seconds: 0.1 }).collect();
    Machine::builder("character")
        .clips([("any", &Clip { frames, ..Clip::default() })])
        .number("speed", 0.0)
        .number("facing", 2.0)
        .number("health", 3.0)
        .trigger("attack")
        .state("idle", |it| four_ways(it).to("walk", "speed > 0.1"))
        .state("walk", |it| four_ways(it).on_enter(|walks| *walks += 1).to("idle", "speed <= 0.1"))
        .state("attack", |it| four_ways(it).to("idle", "finished"))
        .state("dead", |it| it)
        .any_to("dead", "health <= 0")
        .any_to("attack", "attack")
        .build()
        .expect("the character is well defined")
}

fn main() {
    let machine = character();
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("step");
    group.throughput(Throughput::Elements(INSTANCES as u64));
    for (name, speeds) in [("staying", [1.0, 2.0]), ("changing_state", [1.0, 0.0])] {
        let (mut crowd, mut walks) = (vec![Instance::default(); INSTANCES], 0);
        let mut speeds = speeds.into_iter().cycle();
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let speed = black_box(speeds.next().unwrap_or_default());
                for instance in &mut crowd {
                    let update = machine.update(instance).set(SPEED, speed);
                    update.step(TICK).expect("nothing loops").run(&mut walks);
                }
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
