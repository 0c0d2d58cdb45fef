//! The game plays itself, with no hints.

use greenroom::{SaveOutcome, SaveReport, prelude::*};
use greenroom_host::{
    Flags, Host,
    explore::{Options, explore},
};
use serde::{Deserialize, Serialize};

/// Fails when a lantern is lit. The first lies beyond a pit, a beetle and a wall to dig through.
#[derive(Serialize, Deserialize)]
struct Planted {
    /// For how long a level has been on top, up to a second. It is saved as it begins, too.
    ticks_in_level: u8,
}

impl System for Planted {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|planted, _, report: &SaveReport| {
            let is_saved = report.slot == "run" && matches!(report.outcome, SaveOutcome::Saved);
            assert!(!(is_saved && planted.ticks_in_level == 60), "the lantern has no oil");
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let is_in_level = ctx.scene_name() == Some("level".into()) && ctx.switching().is_none();
        self.ticks_in_level = if is_in_level { (self.ticks_in_level + 1).min(60) } else { 0 };
        Ok(())
    }
}

fn finds_the_fault(seed: u64, is_random: bool) -> bool {
    let (mut flags, mut options) = (Flags::default(), Options::default());
    flags.assets = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into());
    (options.seed, options.is_random) = (seed, is_random);
    (options.ticks, options.max_findings) = (500_000, 1);
    let rig = Host::new(|| quarry::game().system(Planted { ticks_in_level: 0 }))
        .rig(flags)
        .expect("the game starts");
    let outcome = explore(rig, &options).expect("it is explored");
    println!("seed {seed}: {} ticks", outcome.ticks);
    outcome.findings.iter().any(|it| it.fault.cause.contains("has no oil"))
}

#[test]
#[ignore = "it takes minutes"]
fn a_fault_at_the_first_lantern_is_found() {
    std::thread::scope(|scope| {
        for seed in 0..2 {
            scope.spawn(move || assert!(finds_the_fault(seed, false), "seed {seed}"));
        }
    });
}

#[test]
#[ignore = "it takes minutes"]
fn random_input_does_not_find_that_fault() {
    assert!(!finds_the_fault(0, true));
}
