//! The game plays itself, with no hints.

use crypt::{
    ROOMS,
    rules::{Event, Fate},
};
use greenroom::prelude::*;
use greenroom_host::{
    Flags, Host,
    explore::{Options, Outcome, explore},
};
use serde::{Deserialize, Serialize};

fn search(game: fn() -> Game, configure: impl FnOnce(&mut Options)) -> Outcome {
    let (mut flags, mut options) = (Flags::default(), Options::default());
    flags.assets = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into());
    configure(&mut options);
    explore(Host::new(game).rig(flags).expect("the game starts"), &options).expect("it is explored")
}

/// Fails when the third room is won, which takes 13 right moves or more. It has no state, so it
/// leaves the search no trail to follow.
#[derive(Serialize, Deserialize)]
struct Planted;

impl System for Planted {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|_, ctx, event: &Event| {
            let is_won = ctx.asset(ROOMS[2].0).is_ok() && *event == Event::Ended(Fate::Escaped);
            assert!(!is_won, "the door is stuck");
            Ok(())
        });
        Ok(())
    }
}

fn finds_the_fault(seed: u64, is_random: bool) -> bool {
    let outcome = search(
        || crypt::game().system(Planted),
        |it| (it.seed, it.is_random, it.ticks, it.max_findings) = (seed, is_random, 200_000, 1),
    );
    println!("seed {seed}: {} ticks", outcome.ticks);
    outcome.findings.iter().any(|it| it.fault.cause.contains("the door is stuck"))
}

#[test]
#[ignore = "it takes minutes"]
fn a_fault_at_the_end_of_the_third_room_is_found() {
    assert!((0..2).all(|seed| finds_the_fault(seed, false)));
}

#[test]
#[ignore = "it takes minutes"]
fn random_input_does_not_find_that_fault() {
    assert!(!finds_the_fault(0, true));
}

#[test]
#[ignore = "it takes minutes"]
fn the_first_rooms_are_finished() {
    for (room, _) in &ROOMS[..3] {
        let goal = format!("models.progress.records.{}.is_perfect=false", room.name());
        let outcome = search(crypt::game, |it| (it.reach, it.ticks) = (Some(goal), 200_000));
        println!("{}: {:?} after {} ticks", room.name(), outcome.reached, outcome.ticks);
        assert!(outcome.reached.is_some() && outcome.findings.is_empty(), "{outcome:?}");
    }
}
