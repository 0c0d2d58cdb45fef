//! `seek` and `loop`, in a game that saves, loads, posts and switches.

use std::{cell::Cell, rc::Rc};

use greenroom::{Message, SaveReport, prelude::*};
use greenroom_host::{InputEvent, Mailbox, Session};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rig::{Drive, Rig, assert_says};

const LIFT: Handle<Json<u32>> = Handle::new("lift.json");

#[derive(Serialize, Deserialize)]
struct Cheer;

impl Message for Cheer {
    fn schema() -> Schema {
        Schema::new("cheer", 1)
    }
}

/// A jump is `legs` times the file's lift times `CODE`. The code 0 panics at a jump.
#[derive(Default, Serialize, Deserialize)]
struct Athlete<const CODE: u32> {
    legs: u32,
    height: u32,
    cheers: u32,
    reports: u32,
}

fn count(counter: &mut u32) -> Result {
    *counter += 1;
    Ok(())
}

impl<const CODE: u32> System for Athlete<CODE> {
    fn schema() -> Schema {
        Schema::new("athlete", 1)
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LIFT);
        setup.on(|athlete, _, _: &Cheer| count(&mut athlete.cheers));
        setup.on(|athlete, _, _: &SaveReport| count(&mut athlete.reports));
        setup.command("train", "", |athlete, _, ()| count(&mut athlete.legs));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("up") {
            assert!(CODE > 0, "a pulled muscle");
            self.height += self.legs * ctx.asset(LIFT)? * CODE;
            ctx.save("jump");
            ctx.post(&Cheer)?;
        } else if ctx.input().pressed("down") {
            ctx.load("jump");
        } else if ctx.input().pressed("right") {
            ctx.switch(Switch::goto(Field).fade(0.05))?;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Field;

impl Scene for Field {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LIFT);
        Ok(())
    }
}

thread_local!(static GAMES_MADE: Cell<u32> = const { Cell::new(0) });

fn game<const CODE: u32>() -> Game {
    GAMES_MADE.set(GAMES_MADE.get() + 1);
    let athlete = Athlete::<CODE> { legs: 1, ..Athlete::default() };
    Game::new("Jump").message::<Cheer>().system(athlete).start(Field)
}

struct Stadium {
    rig: Rig,
    session: Session,
    posts: Rc<Cell<u32>>,
}

impl Stadium {
    fn open() -> Option<Self> {
        let posts = Rc::<Cell<u32>>::default();
        let counted = posts.clone();
        let rig = Rig::with_host(move |host| {
            let counted = counted.clone();
            host.service(move |cheer: Cheer, game: &Mailbox| {
                counted.set(counted.get() + 1);
                game.post(&cheer)
            })
        });
        rig.write("assets/lift.json", "10");
        let mut flags = rig.flags();
        (flags.pause_on_error, flags.record) = (true, Some(rig.path("run.jsonl")));
        let session = rig.start(game::<1>, flags)?.expect("the game starts");
        Some(Self { rig, session, posts })
    }

    /// Plays a tick for each action, and gives the state after each. It leaves the game paused.
    fn play(&mut self, actions: &str) -> Vec<Value> {
        self.session.run(&["pause"]);
        let tick = |action: &str| {
            self.session.input(InputEvent::Action(Name::intern(action)));
            self.session.run(&["step(1)", "state.dump"])
        };
        actions.split(' ').map(|it| if it == "." { "left" } else { it }).map(tick).collect()
    }

    /// Steps to the end of the loop, and gives the athlete there.
    fn finish_lap(&mut self) -> Value {
        let end = self.session.run(&["timeline"])["loop"]["to"].take();
        for _ in 0..100 {
            self.session.step().expect("the game runs");
            if self.session.run(&["timeline"])["tick"] == end {
                return self.session.state("/systems/athlete");
            }
        }
        panic!("the lap does not end");
    }

    fn saves_written(&mut self) -> usize {
        self.session.run(&["events"]).to_string().matches("save:written").count()
    }

    fn marks(&mut self, kind: &str) -> Vec<Value> {
        let marks = self.session.run(&["timeline"])["marks"].take();
        let marks = marks.as_array().into_iter().flatten().filter(|mark| mark["kind"] == kind);
        marks.map(|mark| mark["text"].clone()).collect()
    }
}

#[test]
fn seeking_both_ways_gives_each_state_again_and_touches_nothing_outside() {
    let Some(mut it) = Stadium::open() else { return };
    let states = it.play(". up . . right . . . . . . . up . . . down . . up . .");
    let (mut now, mut random) = (states.len() as i32 - 1, greenroom::Random::new(1));
    assert_eq!(states[now as usize]["systems"]["athlete"]["height"], 30);
    let kinds = ["switch", "load", "event"];
    let marks = kinds.map(|kind| it.marks(kind));
    assert_eq!(marks.each_ref().map(Vec::len), [2, 1, 3]);

    for _ in 0..60 {
        let next = random.int(0..states.len() as i32);
        it.session.run(&[&format!("seek({:+})", next - std::mem::replace(&mut now, next))]);
        assert_eq!(it.session.state(""), states[next as usize], "at {next}");
    }
    assert_eq!((it.posts.get(), it.saves_written()), (3, 3));
    assert_eq!(kinds.map(|kind| it.marks(kind)), marks);

    // The load has made this tick come twice.
    let tick = &states[13]["engine"]["clock"]["tick"];
    assert_eq!(it.session.run(&[&format!("seek({tick})"), "state.dump"]), states[17]);
    for (command, why) in [
        ("seek(9999)", "out of reach"),
        ("seek(-9999)", "out of reach"),
        ("seek(18446744073709551615)", "out of reach"),
        ("seek(soon)", "`soon` is not a tick"),
        ("loop(+1, -1)", "must end after it begins"),
    ] {
        assert_says(it.session.refusal(command), &[why]);
    }
    assert_eq!(it.session.state(""), states[17]);

    it.session.stop().unwrap();
    let mut flags = it.rig.flags();
    flags.replay = Some(it.rig.path("run.jsonl"));
    let mut replay = it.rig.start(game::<1>, flags).unwrap().unwrap();
    while !replay.is_over() {
        replay.step().unwrap();
    }
}

#[test]
fn every_edit_of_one_moment_comes_again() {
    let Some(mut it) = Stadium::open() else { return };
    it.play(". . . . . .");
    for _ in 0..4 {
        it.session.run(&["seek(-1)", "train", "step(1)"]);
    }
    it.session.run(&["seek(-1)", "seek(-2)", "seek(+3)"]);
    assert_eq!(it.session.state("/systems/athlete/legs"), 5);
}

#[test]
fn a_loop_goes_on_through_edits_of_values_assets_and_code_and_through_a_panic() {
    let Some(mut it) = Stadium::open() else { return };
    let states = it.play(". . . up . . . . .");
    it.session.run(&["loop(-7, -1)"]);
    let jumped = |height: u32, legs: u32| json!({ "legs": legs, "height": height, "cheers": 1, "reports": 1 });
    assert_eq!(states[7]["systems"]["athlete"], jumped(10, 1));
    assert_eq!(it.finish_lap(), jumped(10, 1));

    it.session.run(&["train"]);
    assert_eq!([it.finish_lap(), it.finish_lap()], [jumped(20, 2), jumped(20, 2)]);
    it.session.run(&["wait(4)", "state.set(systems.athlete.legs, 3)"]);
    assert_eq!([it.finish_lap(), it.finish_lap()], [jumped(30, 3), jumped(30, 3)]);

    it.rig.write("assets/lift.json", "100");
    // The watcher reports the save when it will, and that must be over before memory is compared.
    for _ in 0..3000 {
        if it.finish_lap() != jumped(30, 3) {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(it.finish_lap(), jumped(300, 3));

    it.session.replace(game::<0>).unwrap();
    it.session.run(&["wait(20)"]);
    assert_says(it.session.run(&["troubles"]).to_string(), &["a pulled muscle"]);
    it.session.replace(game::<2>).unwrap();
    assert_eq!([it.finish_lap(), it.finish_lap()], [jumped(600, 3), jumped(600, 3)]);

    // Keys on the way to an editor change nothing, and a lap makes no game and takes no memory.
    let costs = |it: &mut Stadium| {
        (it.session.run(&["stats"])["memory"]["rewind_bytes"].take(), GAMES_MADE.get())
    };
    let before = costs(&mut it);
    for _ in 0..130 {
        it.session.input(InputEvent::Pressed(Key::Up.into()));
        it.session.input(InputEvent::FocusLost);
        it.session.run(&["wait(6)"]);
    }
    assert!(before.0.is_u64());
    assert_eq!(costs(&mut it), before);
    assert_eq!(it.session.state("/systems/athlete"), jumped(600, 3));
    assert_eq!((it.posts.get(), it.saves_written()), (1, 1));
    assert_eq!(it.session.run(&["timeline"])["first"], 0);
    assert_eq!(it.marks("reload").len(), 2);
    assert_says(json!(it.marks("edit")).to_string(), &["train()", "lift.json"]);

    it.session.run(&["loop.stop", "wait(10)", "press(up)", "wait(2)"]);
    assert_eq!(it.session.run(&["timeline"])["loop"], Value::Null);
    assert_eq!((it.posts.get(), it.saves_written()), (2, 2));
}

#[test]
fn a_loop_spans_a_switch_and_a_load_and_ends_when_the_game_is_taken_elsewhere() {
    let Some(mut it) = Stadium::open() else { return };
    let states = it.play(". up . right . . . . . . down . . .");
    it.session.run(&["loop(-13, +0)", "pause"]);
    for expected in states[1..].iter().cycle().take(3 * 13) {
        it.session.run(&["step(1)"]);
        // A load comes just before the tick after it.
        if expected != &states[10] {
            assert_eq!(&it.session.state(""), expected);
        }
    }
    for way_out in ["seek(-3)", "press(left)", "load(jump)", "scene.goto(field)"] {
        it.session.run(&["loop.stop", "resume", "wait(9)", "loop(-4, -1)", way_out]);
        assert_eq!(it.session.run(&["timeline"])["loop"], Value::Null, "{way_out}");
    }
}
