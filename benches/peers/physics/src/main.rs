//! `physics-worlds SIDE` prints the mean milliseconds of a tick. The side is `greenroom` or `rapier`.

mod on_greenroom;
mod on_rapier;
mod yard;

use std::{hint::black_box, process::ExitCode, time::Instant};

use yard::{BODIES, Simulation};

const WARM_UP: usize = 200;
const TICKS: usize = 600;

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("greenroom") => println!("{}", mean_ms(on_greenroom::OnGreenroom::new())),
        Some("rapier") => println!("{}", mean_ms(on_rapier::OnRapier::new())),
        _ => return ExitCode::from(2),
    }
    ExitCode::SUCCESS
}

fn mean_ms(mut simulation: impl Simulation) -> f64 {
    let mut tick = |tick| {
        yard::kicks(tick).for_each(|(body, impulse)| simulation.kick(body, impulse));
        black_box(simulation.step())
    };
    (0..WARM_UP).for_each(|nth| _ = tick(nth));
    let began = Instant::now();
    let sensed: usize = (WARM_UP..WARM_UP + TICKS).map(tick).sum();
    let took = began.elapsed();

    let busy = simulation.bodies().filter(|&(y, is_asleep)| !is_asleep && y < yard::BOTTOM).count();
    assert!(busy >= BODIES * 99 / 100, "only {busy} bodies are awake and on the map");
    assert!(sensed > TICKS, "the sensors found only {sensed} overlaps");
    took.as_secs_f64() * 1000.0 / TICKS as f64
}
