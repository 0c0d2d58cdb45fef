//! Recordings as tests.

mod farm;
mod migrations;
mod updating;

use std::{fs, path::PathBuf};

use farm::{AT, EDIT, Edit, FIELDS};
use greenroom::prelude::*;
use greenroom_host::{Host, Tester};
use greenroom_timeline::{Crash, Recording};

use crate::{
    dungeon,
    rig::{self, Drive, Rig, assert_says, message},
};

/// Records a run of these commands. `None` if the test has to be skipped.
fn record(game: fn() -> Game, rig: &Rig, commands: &[&str]) -> Option<PathBuf> {
    let mut flags = rig.flags();
    flags.record = Some(rig.path("run.jsonl"));
    let mut session = rig::start(game, flags)?.expect("the game starts");
    session.run(commands);
    session.stop().expect("it ends well");
    Some(rig.path("run.jsonl"))
}

fn tester(game: fn() -> Game, rig: &Rig) -> Tester {
    Host::new(game).tester(rig.flags()).expect("it needs no device")
}

#[test]
fn a_plain_recording_of_a_small_game_names_the_tick_the_field_and_both_values() {
    let rig = Rig::new();
    let Some(file) = record(farm::small, &rig, &["press(left)", "wait(620)"]) else { return };
    let mut tester = tester(farm::small, &rig);
    assert_eq!(tester.test(&file).unwrap().to_string(), "622 ticks");

    // The fields of each 300 ticks are a line, so these are on both sides of each seam.
    for (field, tick) in [3, 4, 299, 300, 301, 600, 601, 622].into_iter().enumerate() {
        EDIT.set(Edit::Field(field, tick));
        let said = format!("the replay diverged at tick {tick}, in `scenes/farm#1`: ");
        assert_eq!(message(tester.test(&file)), said + FIELDS[field]);
    }
}

#[test]
fn a_replay_names_a_field_that_state_get_takes() {
    let rig = Rig::new();
    let Some(file) = record(farm::small, &rig, &["wait(90)"]) else { return };
    EDIT.set(Edit::Field(5, AT));
    let mut flags = rig.flags();
    flags.replay = Some(file);
    let said = rig::start(farm::small, flags).unwrap().unwrap().refusal("wait(90)");
    let path = said.split_once(": `").unwrap().1.split_once('`').unwrap().0;
    assert_eq!(rig.play(farm::small).unwrap().run(&[&format!("state.get({path})")]), 9);
}

#[test]
fn a_test_follows_saves_loads_and_a_recorded_rollback_and_touches_no_save() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.record = Some(rig.path("run.jsonl"));
    let Some(mut session) = rig::start(dungeon::game, flags).map(Result::unwrap) else { return };
    session.run(&["press(dig)", "press(save)", "wait(40)", "press(load)", "wait(9)", "rewind(5)"]);
    session.refusal("scene.push(trap)");
    session.run(&["press(descend)", "wait(20)"]);
    session.stop().unwrap();
    fs::remove_dir_all(rig.path("saves")).unwrap();

    let mut tester = tester(dungeon::game, &rig);
    for _ in 0..2 {
        let passed = tester.update(&rig.path("run.jsonl")).unwrap();
        assert!(!passed.is_updated && passed.replayed.checks == passed.replayed.ticks);
    }
    assert!(!rig.path("saves").exists());

    // With no outcome to say that the switch failed then too, that is a fault.
    let input = Recording::open(&rig.path("run.jsonl")).unwrap();
    input.write(fs::File::create(rig.path("run.jsonl")).unwrap()).unwrap();
    assert_says(message(tester.test(&rig.path("run.jsonl"))), &["rolled back", "floor gave way"]);
}

#[test]
fn a_crash_report_fails_until_the_game_is_mended_and_is_never_updated() {
    let rig = Rig::new();
    let Some(file) = record(farm::small, &rig, &["wait(90)"]) else { return };
    let mut report = Recording::open(&file).unwrap();
    report.header.crash = Some(Crash { message: "the barn is on fire".into(), ..Crash::default() });
    report.write(fs::File::create(&file).unwrap()).unwrap();
    let (bytes, mut tester) = (fs::read(&file).unwrap(), tester(farm::small, &rig));

    for (edit, cause) in [(Edit::Panic, "the barn is on fire"), (Edit::Nan, "NaN")] {
        EDIT.set(edit);
        assert_says(message(tester.test(&file)), &[cause]);
        assert_says(message(tester.update(&file)), &[cause]);
    }
    // The mend may change what the game does.
    EDIT.set(Edit::Field(1, AT));
    assert_says(tester.update(&file).unwrap().to_string(), &["its fault no longer shows"]);
    assert_eq!(fs::read(&file).unwrap(), bytes);

    report.entries.clear();
    report.header.crash.as_mut().unwrap().message = "the barn\u{1b}is on fire".into();
    report.write(fs::File::create(&file).unwrap()).unwrap();
    assert_says(message(tester.test(&file)), &["before it had a state: the barn is on fire"]);
}

#[test]
fn one_call_tests_a_folder_and_no_failure_hides_another() {
    let rig = Rig::new();
    let Some(file) = record(farm::small, &rig, &["wait(90)"]) else { return };
    let (text, folder) = (fs::read_to_string(file).unwrap(), rig.path("tests"));
    let test = || Host::new(farm::small).test(&folder);
    assert_says(message(test()), &["cannot find recordings at", "tests"]);
    fs::create_dir_all(folder.join("more")).unwrap();
    rig.write("tests/notes.txt", "no recording");
    rig.write("tests/._windows.jsonl", "a Mac's");
    assert_says(message(test()), &["there are no recordings in"]);

    rig.write("tests/more/windows.jsonl", format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")));
    test().unwrap();

    let (_, fields) = text.rsplit_once("\"fields\":\"").unwrap();
    rig.write("tests/a.jsonl", "{");
    rig.write("tests/b.jsonl", text.replace(&fields[..40], &"A".repeat(40)));
    rig.write("tests/c.jsonl", text.replace("\"ticks\":91", "\"ticks\":92"));
    rig.write("tests/d.jsonl", text.replace("\"ticks\":91", "\"ticks\":9"));
    rig.write("tests/e.jsonl", text.replace("\"ticks\":91", "\"ticks\":99999999999"));
    assert_says(
        message(test()),
        &["5 of 6", "a.jsonl` is damaged at line 1", "b.jsonl` is damaged at line 94"],
    );
    assert_says(message(test()), &["92 ticks, and follows 91", "does not fit", "limit is 300"]);
    EDIT.set(Edit::Field(7, AT));
    assert_says(message(test()), &["6 of 6", "windows.jsonl`: the replay diverged at tick 80"]);
}

#[test]
fn a_running_game_replays_bytes_and_is_paused_at_their_end() {
    let rig = Rig::new();
    let commands = ["press(left)", "wait(90)", "press(confirm)", "wait(5)"];
    let Some(file) = record(farm::small, &rig, &commands) else { return };
    let (bytes, mut session) = (fs::read(file).unwrap(), rig.play(farm::small).unwrap());
    session.run(&["wait(500)", "pause"]);
    assert_says(message(session.replay(b"{}".into())), &["is not a recording"]);

    session.replay(bytes.clone()).unwrap();
    assert!(!session.fast_forward(50).unwrap() && session.fast_forward(1000).unwrap());
    assert_eq!(session.run(&["wait(3)", "state.get(scenes.cellar.depth)"]), 2);
    assert_eq!(session.run(&["step(1)"])["tick"], 100);

    EDIT.set(Edit::Field(7, AT));
    session.replay(bytes).unwrap();
    assert_says(message(session.fast_forward(1000)), &["at tick 80", FIELDS[7]]);
}
