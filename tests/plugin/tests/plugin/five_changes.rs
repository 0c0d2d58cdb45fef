//! Puts a game through a reload, a save and load, a rewind, a failed switch and a replay.

use std::collections::BTreeMap;

use greenroom::{Random, prelude::*};
use greenroom_host::{InputEvent, Session};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rig::{Drive, Rig, assert_says};

const TICKS: u64 = 48;
const SEEDS: [u64; 2] = [1, 2];
/// One of these is pressed in about half of the ticks.
const ACTIONS: [&str; 3] = ["left", "right", "confirm"];

#[derive(Clone, Copy, Debug)]
enum Change {
    Reload,
    SaveAndLoad,
    Rewind,
    FailedSwitch,
}

impl Rig {
    /// Asserts that a game which is disturbed at random ticks has the state of an undisturbed run
    /// after every tick, and that its recording replays to the same end.
    ///
    /// The game must not switch scenes itself: a failed switch uses up a scene's number.
    ///
    /// Gives the last state, or `None` if the test has to be skipped.
    pub(crate) fn assert_survives_five_changes(&self, game: fn() -> Game) -> Option<Value> {
        let game = move || game().system(Saboteur).scene(Trap);
        let mut calm = self.play(game)?;
        let mut expected = BTreeMap::from([(tick(&mut calm), state(&mut calm))]);
        while tick(&mut calm) < TICKS {
            play_a_tick(&mut calm);
            expected.insert(tick(&mut calm), state(&mut calm));
        }

        for seed in SEEDS {
            let mut flags = self.flags();
            flags.record = Some(self.path(&format!("{seed}.jsonl")));
            let mut replay_flags = self.flags();
            replay_flags.replay = flags.record.clone();

            let mut session = self.start(game, flags)?.expect("the game starts");
            let mut random = Random::new(seed);
            let mut changes = schedule(tick(&mut session), &mut random);
            let mut done = Vec::new();
            while tick(&mut session) < TICKS {
                match changes.remove(&tick(&mut session)) {
                    Some(change) => {
                        done.push((tick(&mut session), change));
                        change.make(&mut session, game, random.int(1..4));
                    }
                    None => play_a_tick(&mut session),
                }
                assert_eq!(state(&mut session), expected[&tick(&mut session)], "after {done:?}");
            }
            assert!(changes.is_empty(), "{changes:?} never came");
            drop(session);

            let mut replay = self.start(game, replay_flags)?.expect("the replay starts");
            while !replay.is_over() {
                replay.step().unwrap_or_else(|error| panic!("replaying {done:?}: {error:?}"));
            }
            assert_eq!(state(&mut replay), expected[&TICKS], "after replaying {done:?}");
        }
        expected.remove(&TICKS)
    }
}

/// Each change twice, at ticks of their own.
fn schedule(first: u64, random: &mut Random) -> BTreeMap<u64, Change> {
    let changes = [Change::Reload, Change::SaveAndLoad, Change::Rewind, Change::FailedSwitch];
    let mut ticks = Vec::from_iter(first + 1..TICKS - 4);
    random.shuffle(&mut ticks);
    ticks.into_iter().zip(changes.repeat(2)).collect()
}

impl Change {
    /// A load and a rewind each undo `detour` ticks.
    fn make(self, session: &mut Session, game: impl Fn() -> Game + 'static, detour: i32) {
        match self {
            Self::Reload => _ = session.replace(game).expect("the same code is accepted"),
            Self::SaveAndLoad => {
                session.run(&["save(detour)"]);
                (0..detour).for_each(|_| play_a_tick(session));
                session.run(&["load(detour)"]);
            }
            Self::Rewind => {
                (0..detour).for_each(|_| play_a_tick(session));
                session.run(&[&format!("rewind({detour})")]);
            }
            Self::FailedSwitch => {
                // Asking for the tick afterwards would wait for the switch to end.
                let now = tick(session);
                session.run(&["spring_trap"]);
                play_after(now, session);
                assert_says(session.run(&["scene.rollback"]).to_string(), &["it is a trap"]);
            }
        }
    }
}

fn play_a_tick(session: &mut Session) {
    play_after(tick(session), session);
}

/// The input depends on the tick alone, so a tick that is played again has it again.
fn play_after(tick: u64, session: &mut Session) {
    let mut random = Random::new(tick);
    if let Some(&action) = ACTIONS.get(random.int(0..6) as usize) {
        session.input(InputEvent::Action(action.into()));
    }
    session.step().expect("the game plays on");
}

fn tick(session: &mut Session) -> u64 {
    session.state("/engine/clock/tick").as_u64().expect("a tick is a whole number")
}

/// The whole state, but for the count of switches, in which a failed one counts too.
fn state(session: &mut Session) -> Value {
    let mut state = session.state("");
    state["engine"]["stage"]["last_id"].take();
    state
}

/// Its command asks for a switch that will fail.
#[derive(Serialize, Deserialize)]
struct Saboteur;

impl System for Saboteur {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("spring_trap", "", |_, ctx, ()| ctx.goto(Trap).map(drop));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Trap;

impl Scene for Trap {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.random().bits();
        bail!("it is a trap")
    }
}

/// Walks by its input and by chance. What it keeps outside its state, a restore forgets.
#[derive(Default, Serialize, Deserialize)]
struct Walker<const IS_FORGETFUL: bool> {
    at: f32,
    #[serde(skip)]
    unsaved_steps: f32,
}

impl<const IS_FORGETFUL: bool> Scene for Walker<IS_FORGETFUL> {
    fn schema() -> Schema {
        Schema::new("walker", 1)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.unsaved_steps += f32::from(IS_FORGETFUL);
        self.at += ctx.input().direction().x + ctx.random().unit() + self.unsaved_steps;
        Ok(())
    }
}

#[test]
fn the_five_changes_leave_plain_state_alone_and_expose_state_that_is_not_saved() {
    let sound = || Game::new("Walk").start(Walker::<false>::default());
    let Some(end) = Rig::new().assert_survives_five_changes(sound) else { return };
    assert_ne!(end["scenes"]["walker#1"]["at"], 0.0);

    let forgetful = || Game::new("Walk").start(Walker::<true>::default());
    let outcome = std::panic::catch_unwind(|| Rig::new().assert_survives_five_changes(forgetful));
    assert!(outcome.is_err());
}
