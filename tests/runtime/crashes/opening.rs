//! `--open`, which `greenroom dev REPORT` passes on.

use std::{fs, path::Path};

use greenroom::prelude::*;
use greenroom_host::Session;
use greenroom_timeline::{Crash, Recording};
use serde::{Deserialize, Serialize};

use super::{
    crash, files_in,
    mine::{Bug, FUSE, game, game_with},
    replay, shipped,
};
use crate::rig::{self, Drive, Rig, assert_says, message};

fn try_to_open(
    game: impl Fn() -> Game + 'static,
    rig: &Rig,
    report: &Path,
) -> Option<Result<Session>> {
    let mut flags = rig.flags();
    (flags.open, flags.size) = (Some(report.into()), None);
    rig::start(move || game().size([8, 8]), flags)
}

fn open(bug: Bug, rig: &Rig, report: &Path) -> Session {
    try_to_open(game(bug), rig, report).expect("there was a device").expect("it opens")
}

fn troubles(session: &mut Session) -> String {
    session.run(&["troubles"]).to_string()
}

fn tick(session: &mut Session) -> u64 {
    session.state("/engine/clock/tick").as_u64().expect("it is a number")
}

#[test]
fn a_report_opens_before_its_crash_and_goes_on_after_a_fix() {
    let rig = Rig::new();
    let commands = ["press(down)", "wait(70)", "press(save)"];
    let Some((report, error)) = crash(shipped(Bug::Panics), rig.flags(), &commands) else { return };
    let words = error.rsplit(": ").next().unwrap();
    let saves =
        || (files_in(rig.path("saves")), fs::read(rig.path("saves/slot-game.save")).unwrap());
    let before = saves();

    let mut session = open(Bug::Panics, &rig, &report);
    assert_says(troubles(&mut session), &["next tick crashes as reported", words, "game 1.2.3"]);
    let paused = session.run(&["wait(3)", "state.dump"]);
    assert_eq!(paused["scenes"]["shaft#1"]["burnt"], FUSE - 1);
    for commands in [&["step(1)"][..], &["rewind(90)", "resume", "wait(100)"]] {
        session.run(commands);
        let shown = troubles(&mut session);
        assert!(shown.contains(words) && !shown.contains("reported"), "{shown}");
        assert_eq!(session.state("/scenes"), paused["scenes"]);
    }

    session.replace(game(Bug::None)).unwrap();
    session.run(&["wait(5)", "press(save)", "saves.delete(game)"]);
    assert!(session.state("/scenes/shaft#1/burnt").as_u64() > Some(FUSE.into()));
    assert_eq!(troubles(&mut session), "[]");
    assert_eq!(saves(), before);
}

#[test]
fn it_says_when_todays_code_does_otherwise() {
    let rig = Rig::new();
    let Some((report, _)) = crash(shipped(Bug::Panics), rig.flags(), &["wait(1)"]) else { return };
    fs::copy(rig.path("assets/blue.png"), rig.path("assets/red.png")).unwrap();
    for (bug, burnt, words) in [
        (Bug::None, FUSE - 1, "this code does not"),
        (Bug::Fails, FUSE - 1, "crashes otherwise than reported"),
        (Bug::PanicsEarly, 19, "10 ticks earlier"),
    ] {
        let mut session = open(bug, &rig, &report);
        assert_says(troubles(&mut session), &[words, "buried", "`red.png` has been edited"]);
        assert_eq!(session.state("/scenes/shaft#1/burnt"), burnt);
        session.run(&["step(1)"]);
        let steps = u32::from(bug == Bug::None);
        assert_eq!(session.state("/scenes/shaft#1/burnt"), burnt + steps, "{bug:?}");
    }
}

#[test]
fn a_crash_in_drawing_or_in_a_new_scene_is_one_step_away() {
    for (bug, words) in [(Bug::Draws, "too dark to see"), (Bug::Arrives, "the tunnel is flooded")] {
        let rig = Rig::new();
        let mut wide = rig.flags();
        wide.size = Some(uvec2(128, 64));
        let Some((report, _)) = crash(shipped(bug), wide, &["wait(1)"]) else { return };
        let mut session = open(bug, &rig, &report);
        assert_says(troubles(&mut session), &["crashes as reported"]);
        session.run(&["resume", "wait(1)"]);
        let shown = troubles(&mut session);
        assert!(shown.contains(words) && !shown.contains("reported"), "{shown}");
    }
}

/// Here a panic in `enter` rolls the switch back, but a browser's game ends in that tick.
#[test]
fn a_panic_that_only_a_browser_dies_of_is_shown() {
    let rig = Rig::new();
    let (mut flags, report) = (rig.flags(), rig.path("run.jsonl"));
    flags.record = Some(report.clone());
    let Some(Ok(mut session)) = rig::start(game(Bug::Enters), flags) else { return };
    session.run(&["press(light)"]);
    while !session.state("/systems/diary").to_string().contains("blocked") {
        session.step().unwrap();
    }
    let last = tick(&mut session);
    drop(session);
    assert_eq!(tick(&mut open(Bug::Enters, &rig, &report)), last, "a recording opens at its end");

    let mut recording = Recording::open(&report).unwrap();
    let words = "the game panicked at src/lib.rs:9:9:\nthe tunnel is blocked".into();
    recording.header.crash = Some(Crash { message: words, ..Crash::default() });
    recording.write(fs::File::create(&report).unwrap()).unwrap();
    assert_says(message(replay(Bug::Enters, rig.flags(), &report)), &["the tunnel is blocked"]);
    let mut session = open(Bug::Enters, &rig, &report);
    assert_says(troubles(&mut session), &["crashes as reported"]);
    assert_says(
        session.run(&["step(1)", "scene.rollback"]).to_string(),
        &["the tunnel is blocked"],
    );

    let mut session = open(Bug::Mended, &rig, &report);
    assert_eq!(session.run(&["resume", "wait(5)", "scene.current"])["id"], "tunnel");
}

#[derive(Serialize, Deserialize)]
struct Lamp<const VERSION: u32> {
    fuel: u32,
}

impl<const VERSION: u32> Model for Lamp<VERSION> {
    fn schema() -> Schema {
        match Schema::new("lamp", VERSION) {
            schema if VERSION == 1 => schema,
            schema => schema.step(1, |data| data.rename("oil", "fuel")),
        }
    }
}

/// Every later version must pass this with the same file.
#[test]
fn a_stored_report_opens_through_a_migration() {
    let (rig, report) = (Rig::new(), Path::new("fixtures/format-3/crash.jsonl"));
    let unmigrated = || game_with(Bug::Panics).model(Lamp::<1> { fuel: 0 });
    let Some(refused) = try_to_open(unmigrated, &rig, report) else { return };
    assert_says(message(refused.map(drop)), &["crash.jsonl", r#"rename("oil", "fuel")"#]);

    let migrated = || game_with(Bug::Panics).model(Lamp::<2> { fuel: 0 });
    let mut session = try_to_open(migrated, &rig, report).unwrap().unwrap();
    assert_eq!(session.state("/models/lamp/fuel"), 9);
    assert_says(troubles(&mut session), &["crashes as reported", "buried at 2"]);
}
