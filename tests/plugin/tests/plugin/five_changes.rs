//! Puts a game through a reload, a save and load, a rewind, a failed switch and a replay.

use std::collections::{BTreeMap, BTreeSet};

use greenroom::{Random, prelude::*, state::Snapshot};
use greenroom_host::{Flags, InputEvent, Session, abstractions::ENGINE_SECTION};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rig::{Drive, Rig, assert_says};

/// The fewest ticks that leave room for each change twice.
const TICKS: u64 = 48;
const SEEDS: [u64; 2] = [1, 2];
/// One of these is pressed in about half of the ticks.
const ACTIONS: [&str; 3] = ["left", "right", "confirm"];

impl Rig {
    /// Asserts that a game which is disturbed at random ticks has the state of an undisturbed run
    /// after every tick, and that its recording replays to the same end. After each change and at
    /// the end, the snapshots' checksums are compared too, which show what JSON does not.
    ///
    /// The game must not switch scenes itself: a failed switch uses up a scene's number.
    ///
    /// Gives the last state, or `None` if the test has to be skipped.
    pub(crate) fn assert_survives_five_changes(&self, game: fn() -> Game) -> Option<Value> {
        self.assert_survives_five_changes_with(game, TICKS, |tick| {
            let action = ACTIONS.get(Random::new(tick).int(0..6) as usize);
            Vec::from_iter(action.map(|&action| InputEvent::Action(action.into())))
        })
    }

    /// The same for more ticks, with a change about every 15, and with the `input` that follows each
    /// tick. The first two or three ticks go to starting the game, and `input` is not asked for them.
    ///
    /// A load lets go of whatever is held, so the run that it is compared with lets go at the same
    /// tick. Press a held button again now and then. The state that is given is of a run that never
    /// lets go.
    pub(crate) fn assert_survives_five_changes_with(
        &self,
        game: fn() -> Game,
        ticks: u64,
        input: impl Fn(u64) -> Vec<InputEvent>,
    ) -> Option<Value> {
        assert!(ticks >= TICKS, "the changes need {TICKS} ticks");
        let mut plain = Run::start(self, game, self.flags(), &input)?;
        let first = plain.tick;
        (first..ticks).for_each(|_| plain.play());
        let end = plain.state();
        drop(plain);

        for seed in SEEDS {
            let changes = schedule(first, ticks, &mut Random::new(seed));
            let (mut record, mut replay) = (self.flags(), self.flags());
            record.record = Some(self.path(&format!("{seed}.jsonl")));
            replay.replay = record.record.clone();

            let expected = Run::start(self, game, self.flags(), &input)?.observe(&changes, ticks);
            let mut run = Run::start(self, game, record, &input)?;
            for (&tick, &change) in &changes {
                run.play_until(tick, &expected);
                run.undergo(change, &expected);
            }
            run.play_until(ticks, &expected);
            let done = std::mem::take(&mut run.done);
            drop(run);

            let mut run = Run::start(self, game, replay, &input)?;
            (run.tick, run.done) = (ticks, format!("{done}, and a replay"));
            while !run.session.is_over() {
                run.session.step().unwrap_or_else(|error| panic!("{}: {error:?}", run.done));
            }
            run.compare(&expected);
        }
        Some(end)
    }
}

/// A load and a rewind each undo so many ticks.
#[derive(Clone, Copy, Debug)]
enum Change {
    Reload,
    SaveAndLoad(u64),
    Rewind(u64),
    FailedSwitch,
}

/// The changes by tick, in a random order. Each is over before the next begins.
fn schedule(first: u64, last: u64, random: &mut Random) -> BTreeMap<u64, Change> {
    let mut kinds = [0, 1, 2, 3].repeat((last as usize / 60).max(2));
    random.shuffle(&mut kinds);
    let room = (last - first - 1) / kinds.len() as u64;
    let starts = (first + 1..).step_by(room as usize);
    let changes = starts.zip(kinds).map(|(start, kind)| {
        let detour = random.int(1..room as i32) as u64;
        let tick = start + random.int(0..(room - detour) as i32) as u64;
        use self::Change::*;
        (tick, [Reload, SaveAndLoad(detour), Rewind(detour), FailedSwitch][kind])
    });
    changes.collect()
}

/// An undisturbed run, by tick.
#[derive(Default)]
struct Expected {
    states: BTreeMap<u64, Value>,
    /// Only at some ticks, because each takes a save.
    snapshots: BTreeMap<u64, Snapshot>,
}

/// One session of the game under test.
struct Run<'a> {
    rig: &'a Rig,
    game: fn() -> Game,
    session: Session,
    input: &'a dyn Fn(u64) -> Vec<InputEvent>,
    tick: u64,
    /// The changes so far, for a message.
    done: String,
}

impl<'a> Run<'a> {
    fn start(
        rig: &'a Rig,
        game: fn() -> Game,
        flags: Flags,
        input: &'a dyn Fn(u64) -> Vec<InputEvent>,
    ) -> Option<Self> {
        let mut session = rig.start(move || sabotaged(game), flags)?.expect("the game starts");
        let tick = session.state("/engine/clock/tick").as_u64().expect("a tick is a whole number");
        Some(Self { rig, game, session, input, tick, done: "after a start".into() })
    }

    /// Plays without making the changes.
    fn observe(mut self, changes: &BTreeMap<u64, Change>, last: u64) -> Expected {
        let after_changes = changes.keys().flat_map(|&tick| [tick, tick + 1]);
        let saved = BTreeSet::from_iter(after_changes.chain([last]));
        let mut expected = Expected::default();
        while self.tick < last {
            if let Some(Change::SaveAndLoad(_)) = changes.get(&self.tick) {
                self.session.input(InputEvent::FocusLost);
            }
            self.play();
            expected.states.insert(self.tick, self.state());
            expected.snapshots.extend(saved.get(&self.tick).map(|&tick| (tick, self.snapshot())));
        }
        expected
    }

    fn undergo(&mut self, change: Change, expected: &Expected) {
        let (now, game) = (self.tick, self.game);
        self.done += &format!(", {change:?} at {now}");
        match change {
            Change::Reload => {
                self.session.replace(move || sabotaged(game)).expect("the same code is accepted");
            }
            Change::SaveAndLoad(ticks) => {
                self.session.run(&["save(detour)"]);
                (0..ticks).for_each(|_| self.play());
                self.session.run(&["load(detour)"]);
                self.tick = now;
            }
            Change::Rewind(ticks) => {
                self.play_until(now + ticks, expected);
                // Only the copy that finds the state is a new game: this one goes back in place.
                let made = GAMES_MADE.get();
                self.session.run(&[&format!("rewind({ticks})")]);
                assert!(GAMES_MADE.get() <= made + 1, "it was replaced, {}", self.done);
                self.session.run(&[&format!("seek(+{ticks})")]);
                self.compare(expected);
                self.session.run(&[&format!("seek({now})"), "resume"]);
                self.tick = now;
                // The same input comes again by itself.
                for _ in 0..ticks {
                    self.compare(expected);
                    self.step();
                }
            }
            Change::FailedSwitch => {
                self.session.run(&["spring_trap"]);
                self.play();
                assert_says(self.session.run(&["scene.rollback"]).to_string(), &["it is a trap"]);
            }
        }
        self.compare(expected);
    }

    fn play_until(&mut self, tick: u64, expected: &Expected) {
        while self.tick < tick {
            self.play();
            self.compare(expected);
        }
    }

    fn play(&mut self) {
        (self.input)(self.tick).into_iter().for_each(|event| self.session.input(event));
        self.step();
    }

    fn step(&mut self) {
        self.session.step().unwrap_or_else(|error| panic!("{}: {error:?}", self.done));
        self.tick += 1;
    }

    fn compare(&mut self, expected: &Expected) {
        let tick = self.tick;
        let found = difference(&self.state(), &expected.states[&tick]).or_else(|| {
            let place = expected.snapshots.get(&tick)?.difference(&self.snapshot())?;
            Some(format!("the bytes of {place}"))
        });
        if let Some(found) = found {
            panic!("tick {tick} differs in {found}, {}", self.done);
        }
    }

    /// The whole state, but for the count of switches, in which a failed one counts too.
    fn state(&mut self) -> Value {
        let mut state = self.session.state("");
        state["engine"]["stage"]["last_id"].take();
        state
    }

    /// The game's own sections, as a save has them. The engine's has the count of switches.
    fn snapshot(&mut self) -> Snapshot {
        self.session.run(&["save(probe)"]);
        let bytes = std::fs::read(self.rig.path("saves/slot-probe.save")).expect("it was saved");
        let is_the_games = |key: &str| ![ENGINE_SECTION, "saved"].contains(&key);
        Snapshot::from_bytes(bytes).and_then(|it| it.only(is_the_games)).expect("it is sound")
    }
}

/// The path to the first value that differs, with both versions.
fn difference(found: &Value, expected: &Value) -> Option<String> {
    let inner = match (found, expected) {
        _ if found == expected => return None,
        (Value::Object(found), Value::Object(expected)) => found.iter().find_map(|(key, found)| {
            Some(format!("/{key}{}", difference(found, expected.get(key)?)?))
        }),
        (Value::Array(found), Value::Array(expected)) => {
            let mut pairs = found.iter().zip(expected).enumerate();
            pairs.find_map(|(index, (a, b))| Some(format!("/{index}{}", difference(a, b)?)))
        }
        _ => None,
    };
    inner.or_else(|| Some(format!(", which is {found} and not {expected}")))
}

thread_local!(static GAMES_MADE: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });

fn sabotaged(game: fn() -> Game) -> Game {
    GAMES_MADE.set(GAMES_MADE.get() + 1);
    game().system(Saboteur).scene(Trap)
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

/// Walks by its input and by chance. Each `FLAW` but 0 is a way to keep state outside the snapshot.
#[derive(Default, Serialize, Deserialize)]
struct Walker<const FLAW: u8> {
    at: f32,
    visits: IndexMap<i32, u32>,
    #[serde(skip)]
    unsaved_ticks: u32,
}

const SKIPPED_FIELD: u8 = 1;
const STATIC: u8 = 2;
/// The order of a map's entries, which a dump as JSON does not show.
const ORDER: u8 = 3;

impl<const FLAW: u8> Walker<FLAW> {
    fn game() -> Game {
        Game::new("Walk").start(Self::default())
    }

    fn failure() -> String {
        let outcome =
            std::panic::catch_unwind(|| Rig::new().assert_survives_five_changes(Self::game));
        *outcome.expect_err("the flaw is found").downcast().expect("the panic has a message")
    }
}

impl<const FLAW: u8> Scene for Walker<FLAW> {
    fn schema() -> Schema {
        Schema::new("walker", 1)
    }

    fn enter(&mut self, _: &mut Context) -> Result {
        STEPS.set(0.0);
        self.visits.extend((0..64).map(|place| (place, 0)));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.at += ctx.input().direction().x + ctx.random().unit();
        *self.visits.entry(self.at as i32).or_default() += 1;
        self.unsaved_ticks += 1;
        match FLAW {
            SKIPPED_FIELD => self.at += self.unsaved_ticks as f32,
            STATIC => self.at += STEPS.replace(STEPS.get() + 1.0),
            ORDER => self.visits.move_index(0, self.unsaved_ticks as usize % 64),
            _ => {}
        }
        Ok(())
    }
}

thread_local!(static STEPS: std::cell::Cell<f32> = const { std::cell::Cell::new(0.0) });

#[test]
fn the_five_changes_leave_plain_state_alone_and_expose_state_that_is_not_saved() {
    let Some(end) = Rig::new().assert_survives_five_changes(Walker::<0>::game) else { return };
    assert_ne!(end["scenes"]["walker#1"]["at"], 0.0);

    assert_says(Walker::<SKIPPED_FIELD>::failure(), &["differs in /scenes/walker#1/at"]);
    assert_says(Walker::<STATIC>::failure(), &["walker#1", "at"]);
    assert_says(Walker::<ORDER>::failure(), &["the bytes of `scenes/walker#1` at `visits"]);
}

#[test]
fn the_five_changes_leave_held_keys_and_sticks_alone() {
    let input = |tick| match tick % 40 {
        5 => vec![InputEvent::Pressed(Key::Right.into())],
        25 => vec![InputEvent::Released(Key::Right.into())],
        30 => vec![InputEvent::Tilted(Pad::LeftStickRight, 0.8)],
        35 => vec![InputEvent::Tilted(Pad::LeftStickRight, 0.0)],
        _ => Vec::new(),
    };
    let end = Rig::new().assert_survives_five_changes_with(Walker::<0>::game, 200, input);
    let Some(end) = end else { return };
    // Chance alone walks about 100, and the key another 100.
    assert!(end["scenes"]["walker#1"]["at"].as_f64().unwrap() > 200.0);
}
