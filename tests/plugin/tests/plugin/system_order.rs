//! Ordering systems, and running them after the scene.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says, message};

/// Who has run in this tick, a letter each.
#[derive(Default, Serialize, Deserialize)]
struct Log {
    tick: u64,
    letters: String,
}

impl Model for Log {}

fn note(ctx: &mut Context, letter: char) -> Result {
    let (log, clock) = ctx.borrow::<(&mut Log, &greenroom::Clock)>()?;
    if log.tick != clock.tick() {
        *log = Log { tick: clock.tick(), letters: String::new() };
    }
    log.letters.push(letter);
    Ok(())
}

macro_rules! systems {
    ($($system:ident: $letter:literal),*) => {$(
        #[derive(Serialize, Deserialize)]
        struct $system;

        impl System for $system {
            fn update(&mut self, ctx: &mut Context) -> Result {
                note(ctx, $letter)
            }
        }
    )*};
}
systems!(A: 'a', B: 'b', C: 'c', D: 'd');

#[derive(Serialize, Deserialize)]
struct Level;

impl Scene for Level {
    fn update(&mut self, ctx: &mut Context) -> Result {
        note(ctx, '|')
    }
}

type Chains = &'static [&'static [&'static str]];

/// The last system comes from a plugin, and so is registered after the order is declared.
fn game(chains: Chains) -> Game {
    let game = Game::new("Order").model(Log::default()).system(A).system(B).system(C);
    let game = chains.iter().fold(game, |game, chain| game.order(chain.iter().copied()));
    game.plugin(|game: Game| game.system(D)).start(Level)
}

#[test]
fn systems_run_as_declared_and_otherwise_as_registered() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| game(&[])) else { return };
    session.run(&["wait(1)"]);
    let cases: [(Chains, &str); 6] = [
        (&[], "abcd|"),
        (&[&["d", "b"]], "adbc|"),
        (&[&["d", "c", "b", "a"]], "dcba|"),
        (&[&["c", Game::SCENE, "a"]], "bcd|a"),
        (&[&["b", "a"], &[Game::SCENE, "b"]], "cd|ba"),
        (&[&[Game::SCENE, "c"], &[Game::SCENE, "a"], &["d", "a"]], "bd|ac"),
    ];
    for (chains, expected) in cases {
        session.replace(move || game(chains)).expect("the order is sound");
        session.run(&["wait(1)"]);
        assert_eq!(session.state("/models/log/letters"), expected, "{chains:?}");
    }
}

#[test]
fn an_order_survives_the_five_changes() {
    let game = || game(&[&["d", "b", Game::SCENE, "c", "a"]]);
    let Some(end) = Rig::new().assert_survives_five_changes(game) else { return };
    assert_eq!(end["models"]["log"]["letters"], "db|ca");
}

#[test]
fn every_unknown_name_and_a_cycle_are_mistakes_in_the_definition() {
    let rig = Rig::new();
    let refusal = |chains| {
        message(rig.start(move || game(chains), rig.flags()).expect("no device is opened"))
    };
    assert_says(
        refusal(&[&["a", "b", "c"], &["phisics", "log"], &["c", "a"]]),
        &["cannot start", "no system `phisics`", "no system `log`", "a -> b -> c -> a"],
    );
    assert_says(refusal(&[&["a", Game::SCENE, "a"]]), &["a -> the scene -> a"]);
    assert_says(refusal(&[&["d", "d"]]), &["d -> d"]);
}
