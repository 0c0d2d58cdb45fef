//! `entity-stores WORK SIDE` prints the mean time of one tick or one capture, in milliseconds.
//!
//! The work is `entities` or `entities-capture`, and the side is `greenroom` or `hecs`.

mod game;
mod on_greenroom;
mod on_hecs;

use std::{
    hint::black_box,
    process::ExitCode,
    time::{Duration, Instant},
};

use game::{Game, Store};
use on_greenroom::OnGreenroom;
use on_hecs::{Bincode, OnHecs, Postcard};

/// Long enough for nearly every entity to have been replaced, so that the ids are well mixed.
const WARM_UP: u32 = 300;

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let ms = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["entities", "greenroom"] => ticks::<OnGreenroom>(),
        ["entities", "hecs"] => ticks::<OnHecs<Postcard>>(),
        ["entities-capture", "greenroom"] => captures::<OnGreenroom>(),
        ["entities-capture", "hecs"] => {
            captures::<OnHecs<Postcard>>().min(captures::<OnHecs<Bincode>>())
        }
        _ => {
            eprintln!("usage: entity-stores entities|entities-capture greenroom|hecs");
            return ExitCode::from(2);
        }
    };
    println!("{ms}");
    ExitCode::SUCCESS
}

fn ticks<S: Store>() -> f64 {
    let mut game = Game::<S>::new();
    mean_ms(2000, || timed(|| game.tick()))
}

/// A tick that is not timed comes before each capture, as it does in a game.
fn captures<S: Store>() -> f64 {
    let mut game = Game::<S>::new();
    mean_ms(300, || {
        game.tick();
        timed(|| _ = black_box(game.store.capture()))
    })
}

fn mean_ms(runs: u32, mut run: impl FnMut() -> Duration) -> f64 {
    (0..WARM_UP).for_each(|_| _ = run());
    (0..runs).map(|_| run()).sum::<Duration>().as_secs_f64() * 1000.0 / f64::from(runs)
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

#[test]
fn both_sides_play_the_same_game() {
    fn places<S: Store>() -> Vec<glam::Vec2> {
        let mut game = Game::<S>::new();
        (0..10).for_each(|_| game.tick());
        game.ids.iter().map(|&id| game.store.position(id)).collect()
    }
    assert!(places::<OnGreenroom>() == places::<OnHecs<Postcard>>());
}
