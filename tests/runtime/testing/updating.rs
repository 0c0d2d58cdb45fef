//! `--update`.

use std::{fs, path::Path};

use greenroom_timeline::Recording;

use super::{
    farm::{self, AT, EDIT, Edit, FIELDS},
    record, tester,
};
use crate::rig::{self, Drive, Rig, assert_says, message};

/// The lines of a recording's input, but for the versions of its assets.
fn input(file: &Path) -> Vec<serde_json::Value> {
    let entries = Recording::open(file).expect("it is whole").entries;
    let mut lines = Vec::from_iter(entries.iter().map(|it| serde_json::json!(it)));
    let ticks = lines.iter_mut().filter_map(|line| line.get_mut("tick")?.as_object_mut());
    ticks.for_each(|tick| drop(tick.remove("versions")));
    lines
}

#[test]
fn an_update_gives_a_large_game_its_fields_accepts_a_change_and_keeps_the_input() {
    let rig = Rig::new();
    let commands = ["press(left)", "wait(130)", "press(confirm)", "wait(5)"];
    let Some(file) = record(farm::large, &rig, &commands) else { return };
    let (recorded, mut tester) = (input(&file), tester(farm::large, &rig));
    assert_says(tester.test(&file).unwrap().to_string(), &["not all with their fields"]);
    assert!(tester.update(&file).unwrap().is_updated);

    let windows = format!("\u{feff}{}", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
    rig.write("run.jsonl", &windows);
    assert_eq!(tester.update(&file).unwrap().to_string(), "139 ticks");
    assert_eq!(fs::read_to_string(&file).unwrap(), windows);

    EDIT.set(Edit::Field(3, AT));
    assert_says(message(tester.test(&file)), &["at tick 80", FIELDS[3]]);
    assert!(tester.update(&file).unwrap().is_updated);
    tester.test(&file).unwrap();
    assert_eq!(input(&file), recorded);
    EDIT.set(Edit::None);
    assert_says(message(tester.test(&file)), &["Hungry` is 3 (expected -4)"]);
}

#[test]
fn an_update_accepts_no_fault_and_leaves_the_file_as_it_was() {
    let rig = Rig::new();
    let Some(file) = record(farm::small, &rig, &["wait(90)"]) else { return };
    let (bytes, mut tester) = (fs::read(&file).unwrap(), tester(farm::small, &rig));
    let files = || rig.path("").read_dir().unwrap().count();
    let before = files();
    for (edit, cause) in [
        (Edit::Panic, "the barn is on fire"),
        (Edit::Nan, "NaN"),
        (Edit::BreakInvariant, "the goats stay in"),
        (Edit::FailSwitch, "it sank"),
        (Edit::FailToDraw, "the paint ran out"),
        (Edit::FailToLeave, "the gate is stuck"),
        (Edit::Quit, "quit at tick 80"),
        (Edit::ReadStatic, "does not come again"),
    ] {
        EDIT.set(edit);
        assert!(tester.test(&file).is_err(), "{edit:?}");
        assert_says(message(tester.update(&file)), &[cause]);
        assert!(fs::read(&file).unwrap() == bytes && files() == before, "{edit:?}");
    }
    EDIT.set(Edit::None);
    tester.test(&file).unwrap();
}

#[test]
fn a_scene_that_comes_later_than_it_did_gets_its_assets() {
    let rig = Rig::new();
    let Some(file) = record(farm::small, &rig, &["press(confirm)", "wait(30)"]) else { return };
    EDIT.set(Edit::Dawdle);
    assert!(tester(farm::small, &rig).update(&file).unwrap().is_updated);

    let mut flags = rig.flags();
    flags.replay = Some(file);
    let mut session = rig::start(farm::small, flags).unwrap().unwrap();
    assert_eq!(session.run(&["wait(25)", "scene.current"])["id"], "cellar");
}

#[test]
fn an_update_takes_input_that_was_edited_by_hand_but_no_damaged_line_of_it() {
    let rig = Rig::new();
    let Some(file) = record(farm::small, &rig, &["wait(20)"]) else { return };
    let (text, mut tester) = (fs::read_to_string(&file).unwrap(), tester(farm::small, &rig));
    let mut lines = Vec::from_iter(text.lines());
    lines.splice(9..12, [r#"{"tick":{"input":[{"Action":"left"}]}}"#]);
    rig.write("run.jsonl", lines.join("\n"));
    assert!(tester.test(&file).is_err());
    assert_eq!(tester.update(&file).unwrap().to_string(), "19 ticks, updated");

    lines[15] = r#"{"tick":{"inptu":[]}}"#;
    rig.write("run.jsonl", lines.join("\n"));
    assert_says(message(tester.update(&file)), &["line 16", "inptu"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), lines.join("\n"));
}
