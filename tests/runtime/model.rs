//! The host against a simple model, through random edits, failures, reloads, loads and rewinds.

use std::collections::VecDeque;

use greenroom::prelude::*;
use greenroom_host::{Host, MemorySource, Session, asset_cache};
use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig};

const WAGE: Handle<Json<u64>> = Handle::new("wage.json");

/// Code that cannot tick, and code that fails halfway through a tick with `cancel` in it.
const BROKEN: u64 = 0;
const BUGGY: u64 = 1;

/// Earns the wage in each tick, and `CODE` times as much on `confirm`.
#[derive(Serialize, Deserialize)]
struct Shop<const CODE: u64>(u64);

impl<const CODE: u64> Scene for Shop<CODE> {
    fn schema() -> Schema {
        Schema::new("shop", 1)
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(WAGE);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 += ctx.asset(WAGE)? * if ctx.input().pressed("confirm") { CODE } else { 1 };
        ensure!(CODE != BROKEN && !(CODE == BUGGY && ctx.input().pressed("cancel")), "a bug");
        Ok(())
    }
}

fn game(code: u64) -> Game {
    match code {
        BROKEN => Game::new("Shop").start(Shop::<BROKEN>(0)),
        BUGGY => Game::new("Shop").start(Shop::<BUGGY>(0)),
        2 => Game::new("Shop").start(Shop::<2>(0)),
        _ => Game::new("Shop").start(Shop::<3>(0)),
    }
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Wait(usize),
    Press,
    /// The file gets this wage, or text that loads and is no number, or text that does not load.
    Edit(Result<u64, &'static str>),
    Reload(u64),
    /// A tick fails, and this code mends it.
    Fail(u64),
    Save,
    Load,
    Rewind(usize),
}

struct Model {
    coins: u64,
    wage: u64,
    code: u64,
    saved: Option<u64>,
    /// Each tick since the last reload: the coins before it, and whether it had a press.
    past: Vec<(u64, bool)>,
    future: VecDeque<bool>,
}

impl Model {
    fn tick(&mut self, is_pressed: bool) {
        self.past.push((self.coins, is_pressed));
        self.coins += self.wage * if is_pressed { self.code } else { 1 };
    }

    fn take(&mut self, step: Step, session: &mut Session, files: &MemorySource) {
        match step {
            Step::Wait(ticks) => {
                session.run(&[&format!("step({ticks})")]);
                for _ in 0..ticks {
                    let is_pressed = self.future.pop_front().unwrap_or(false);
                    self.tick(is_pressed);
                }
            }
            Step::Press => {
                session.run(&["press(confirm)"]);
                self.future.clear();
                self.tick(true);
            }
            Step::Edit(edit) => {
                files.insert("wage.json", edit.map_or_else(Into::into, |wage| wage.to_string()));
                assert_eq!(session.exec("assets.reload(wage.json)").is_ok(), edit.is_ok());
                self.wage = edit.unwrap_or(self.wage);
            }
            Step::Reload(code) => {
                assert_eq!(session.replace(move || game(code)).is_ok(), code != BROKEN);
                session.run(&["pause"]);
                if code != BROKEN {
                    (self.code, self.past) = (code, Vec::new());
                }
            }
            Step::Fail(code) => {
                self.take(Step::Reload(BUGGY), session, files);
                self.take(Step::Press, session, files);
                session.run(&["press(cancel)"]);
                assert_eq!(session.state("/scenes/shop#1"), self.coins);
                self.take(Step::Reload(code), session, files);
                self.take(Step::Wait(1), session, files);
            }
            Step::Save => {
                session.run(&["save(game)"]);
                self.saved = Some(self.coins);
            }
            Step::Load => {
                let before = session.run(&["state.dump"]);
                assert_eq!(session.exec("load(game)").is_ok(), self.saved.is_some());
                self.coins = self.saved.unwrap_or(self.coins);
                if session.run(&["state.dump"]) != before {
                    self.future.clear();
                }
            }
            Step::Rewind(ticks) => {
                let ticks = ticks.min(self.past.len());
                session.run(&[&format!("rewind({ticks})")]);
                for (coins, is_pressed) in
                    self.past.split_off(self.past.len() - ticks).into_iter().rev()
                {
                    self.coins = coins;
                    self.future.push_front(is_pressed);
                }
            }
        }
    }
}

fn step() -> impl Strategy<Value = Step> {
    let edit = prop_oneof![2 => (1..9_u64).prop_map(Ok), 1 => Just(Err("[]")), 1 => Just(Err("{"))];
    prop_oneof![
        3 => (1..40_usize).prop_map(Step::Wait),
        3 => Just(Step::Press),
        3 => edit.prop_map(Step::Edit),
        2 => (0..4_u64).prop_map(Step::Reload),
        1 => (2..4_u64).prop_map(Step::Fail),
        1 => Just(Step::Save),
        1 => Just(Step::Load),
        3 => (0..70_usize).prop_map(Step::Rewind),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 900,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_host_does_what_the_model_does(steps in prop::collection::vec(step(), 1..30)) {
        let (rig, files) = (Rig::new(), MemorySource::default());
        files.insert("wage.json", "1");
        let mut flags = rig.flags();
        flags.pause_on_error = true;
        let host = Host::new(|| game(2)).asset_cache(asset_cache(files.clone()));
        let Some(started) = crate::rig::start_host(host, flags) else { return Ok(()) };
        let mut session = started.expect("the game starts");
        session.run(&["pause"]);
        let (past, future) = Default::default();
        let mut model = Model { coins: 0, wage: 1, code: 2, saved: None, past, future };
        for step in steps {
            model.take(step, &mut session, &files);
            prop_assert_eq!(session.state("/scenes/shop#1"), model.coins, "after {:?}", step);
        }
    }
}
