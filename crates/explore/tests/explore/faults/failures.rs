//! Faults that one run shows.

use std::fs;

use greenroom::{describe, prelude::*};
use greenroom_explore::Kind;
use greenroom_host::Host;
use miette::{bail, ensure};
use serde::{Deserialize, Serialize};

use super::hall::{ONE_PULL, Plant, TICKS, assert_sound, explore, faulty, is_mended, mended};

#[derive(Default, Serialize, Deserialize)]
struct Shelf {
    taken: u8,
}

impl Plant for Shelf {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        let (jars, at) = (vec![1, 2], 2 + ctx.clock().tick() as usize);
        self.taken = jars[if is_mended(ctx) { at % 2 } else { at }];
        Ok(())
    }
}

#[test]
fn a_panic_is_one_fault_at_whatever_index() {
    explore(faulty::<Shelf>, TICKS)
        .expect_one(Kind::Panic, ONE_PULL, &["failures.rs", "index out of bounds"])
        .expect_mended_by(mended::<Shelf>);
}

#[derive(Default, Serialize, Deserialize)]
struct Twins;

impl Plant for Twins {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        let tick = ctx.clock().tick();
        assert!(is_mended(ctx) || tick % 2 == 1, "the lever sticks at {tick}");
        assert!(is_mended(ctx), "the lever sticks at {tick}");
        Ok(())
    }
}

#[test]
fn two_panics_with_the_same_words_are_two_faults() {
    let found = explore(faulty::<Twins>, TICKS);
    let kinds = Vec::from_iter(found.outcome.findings.iter().map(|it| it.fault.kind));
    assert_eq!(kinds, [Kind::Panic; 2]);
    found.expect_mended_by(mended::<Twins>);
}

#[derive(Default, Serialize, Deserialize)]
struct Jam;

impl Plant for Jam {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        let (angle, teeth) =
            (ctx.random().between(-1.0, 1.0), vec![7; ctx.clock().tick() as usize % 3]);
        ensure!(is_mended(ctx), "the lever jams at {angle}, on {teeth:?}");
        Ok(())
    }
}

#[test]
fn an_error_is_one_fault_whatever_its_values() {
    explore(faulty::<Jam>, TICKS)
        .expect_one(Kind::Error, ONE_PULL, &["the lever jams"])
        .expect_mended_by(mended::<Jam>);
}

/// It goes wrong in drawing, or else in leaving, once the lever has been pulled.
#[derive(Default, Serialize, Deserialize)]
struct Lamp<const IN_DRAW: bool> {
    is_lit: bool,
}

impl<const IN_DRAW: bool> Plant for Lamp<IN_DRAW> {
    fn pull(&mut self, _: &mut Context) -> Result {
        self.is_lit = true;
        Ok(())
    }

    fn draw(&self, ctx: &Context) -> Result {
        assert!(!(IN_DRAW && self.is_lit) || is_mended(ctx), "there is no picture of a lit lamp");
        Ok(())
    }

    fn leave(&mut self, ctx: &Context) -> Result {
        ensure!(IN_DRAW || !self.is_lit || is_mended(ctx), "the lamp still burns");
        Ok(())
    }
}

#[test]
fn a_panic_in_drawing_is_found() {
    explore(faulty::<Lamp<true>>, TICKS)
        .expect_one(Kind::Draw, ONE_PULL, &["no picture of a lit lamp"])
        .expect_mended_by(mended::<Lamp<true>>);
}

#[test]
fn an_error_in_leaving_is_found() {
    explore(faulty::<Lamp<false>>, 2 * TICKS)
        .expect_one(Kind::Leave, ONE_PULL, &["`hall`", "the lamp still burns"])
        .expect_mended_by(mended::<Lamp<false>>);
}

#[derive(Default, Serialize, Deserialize)]
struct Trapdoor<const IS_GUARDED: bool>;

#[derive(Serialize, Deserialize)]
struct Cellar;

impl Scene for Cellar {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ensure!(is_mended(ctx), "the cellar is flooded");
        Ok(())
    }
}

impl<const IS_GUARDED: bool> Plant for Trapdoor<IS_GUARDED> {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        ctx.goto(Cellar)
    }

    fn install(game: Game) -> Game {
        game.scene(Cellar).guard(|_, route| match route.from {
            Some(_) if IS_GUARDED => bail!("the trapdoor is locked"),
            _ => Ok(()),
        })
    }
}

#[test]
fn a_failed_switch_is_found() {
    explore(faulty::<Trapdoor<false>>, TICKS)
        .expect_one(Kind::Switch, ONE_PULL + 3, &["failed to enter", "the cellar is flooded"])
        .expect_mended_by(mended::<Trapdoor<false>>);
}

#[test]
fn a_switch_that_a_guard_refuses_is_no_fault() {
    assert_sound(faulty::<Trapdoor<true>>, TICKS);
}

#[derive(Default, Serialize, Deserialize)]
struct Sentry;

impl Plant for Sentry {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        ctx.goto(Cellar)
    }

    fn install(game: Game) -> Game {
        game.scene(Cellar).guard(|_, route| {
            assert!(route.from.is_none(), "the sentry has no orders");
            Ok(())
        })
    }
}

#[test]
fn a_guard_that_panics_is_found() {
    explore(faulty::<Sentry>, TICKS).expect_one(Kind::Switch, ONE_PULL + 3, &["has no orders"]);
}

#[derive(Default, Serialize, Deserialize)]
struct Tank {
    litres: u32,
}

impl Plant for Tank {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        self.litres = (self.litres + 4).min(if is_mended(ctx) { 10 } else { 100 });
        Ok(())
    }

    fn holds(&self) -> bool {
        self.litres <= 10
    }
}

#[test]
fn a_broken_invariant_is_found() {
    explore(faulty::<Tank>, TICKS)
        .expect_one(Kind::Invariant, ONE_PULL + 4, &["`the plant is well`"])
        .expect_mended_by(mended::<Tank>);
    assert_sound(mended::<Tank>, TICKS);
}

/// With a large state, not every tick is looked at, and the NaN spreads meanwhile.
#[derive(Serialize, Deserialize)]
struct Compass<const BALLAST: usize> {
    place: Vec2,
    heading: Vec2,
    needle: Vec2,
    range: f32,
    ballast: String,
}

impl<const BALLAST: usize> Default for Compass<BALLAST> {
    fn default() -> Self {
        let ballast = "x".repeat(BALLAST);
        Self { place: Vec2::ZERO, heading: Vec2::X, needle: Vec2::X, range: f32::INFINITY, ballast }
    }
}

impl<const BALLAST: usize> Plant for Compass<BALLAST> {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        self.heading = if is_mended(ctx) { Vec2::ZERO } else { Vec2::ZERO.normalize() };
        Ok(())
    }

    fn update(&mut self, _: &mut Context) -> Result {
        (self.place, self.needle) = (self.needle, self.heading);
        Ok(())
    }
}

#[test]
fn nan_is_reported_in_the_field_that_had_it_first() {
    let words = ["`scenes.hall#1.plant.heading.0` is NaN"];
    explore(faulty::<Compass<0>>, TICKS)
        .expect_one(Kind::Nan, ONE_PULL, &words)
        .expect_mended_by(mended::<Compass<0>>);
    explore(faulty::<Compass<5000>>, TICKS).expect_one(Kind::Nan, ONE_PULL, &words);
}

#[test]
fn infinity_is_no_fault() {
    assert_sound(mended::<Compass<0>>, TICKS);
}

#[test]
fn a_test_checks_invariants_in_any_recording_and_refuses_a_header_that_it_cannot_follow() {
    let found = explore(faulty::<Tank>, TICKS);
    let file = &found.outcome.files[0];
    let text = fs::read_to_string(file).unwrap();
    let said = |code: fn() -> Game, finding: &str| {
        let (_, lines) = text.split_once('\n').unwrap();
        let header = format!(r#"{{"greenroom_recording":3,"game":"Hall"{finding}}}"#);
        fs::write(file, format!("{header}\n{lines}")).unwrap();
        describe(Host::new(code).test(file).unwrap_err().as_ref())
    };
    assert!(said(faulty::<Tank>, "").contains("the invariant `the plant is well` does not hold"));
    for (finding, words) in [
        (r#"{"check":"smell"}"#, "asks for the check `smell`"),
        (r#"{"check":"growth"}"#, "is damaged"),
        (r#"{"check":"nan","detail":{"key":"","trail":[[[]],[[0,4000000000]]]}}"#, "more than"),
    ] {
        let said = said(mended::<Tank>, &format!(r#","finding":{finding}"#));
        assert!(said.contains(words), "{said}");
    }
}
