//! A report holds no folder of the player's, by whichever way one has reached the game.

use std::{fs, path::PathBuf, process::Command};

use greenroom_host::InputEvent;
use greenroom_timeline::{Entry, Recording};

use super::{
    mine::{Bug, Letter},
    replay, shipped,
};
use crate::rig::{self, Drive, Rig, assert_says, message};

const USER: &str = "zebedee";

/// Runs in a process whose home folder is the user's.
fn crash_at_home(home: PathBuf) {
    let rig = Rig::new();
    let mut flags = rig.flags();
    // The saves are given by a relative path, and the assets are outside the home folder.
    (flags.saves, flags.assets) = (Some(format!("{USER}s-saves").into()), Some(rig.path(USER)));
    fs::rename(rig.path("assets"), rig.path(USER)).expect("the folder can be renamed");
    let (host, slot) = (shipped(Bug::Tells), home.join(format!("{USER}s-saves/slot-game.save")));
    let mailbox = host.mailbox();
    let Some(Ok(mut session)) = rig::start_host(host, flags.clone()) else { return };

    fs::create_dir_all(&slot).expect("the home folder can be written to");
    let path = home.join("a.txt").display().to_string();
    InputEvent::typed(&path).for_each(|event| session.input(event));
    mailbox.post(&Letter(path)).expect("it is a message");
    session.run(&["press(load)", "press(lose)", "wait(3)"]);
    assert_eq!(session.state("/systems/diary").to_string().matches(USER).count(), 3);
    // After a load, the report has a state that holds all three.
    fs::remove_dir(slot).expect("it is empty");
    session.run(&["press(save)", "press(load)", "wait(1)"]);
    session.refusal("press(light)");

    let report = session.crash_report().expect("there is a report");
    let recording = Recording::open(report).expect("it is a recording");
    let mut texts = vec![fs::read_to_string(report).expect("it is text")];
    texts.extend(recording.entries.iter().filter_map(|entry| match entry {
        Entry::State(state) => Some(String::from_utf8_lossy(state.as_bytes()).into_owned()),
        _ => None,
    }));
    assert_says(&texts[2], &["*/a.txt", "*/slot-game.save", "there is no `map.png` in `/*"]);
    let as_bytes = Vec::from_iter(USER.bytes().map(|it| it.to_string())).join(",");
    let as_typed =
        Vec::from_iter(USER.chars().map(|it| format!(r#"{{"Typed":"{it}"}}"#))).join(",");
    for private in [USER, &as_bytes, &as_typed] {
        assert_eq!(texts.iter().find(|text| text.contains(private)), None);
    }
    assert_says(&texts[0], &["******* heard", r#"{"Typed":"*"}"#, "42,42,42"]);
    assert_says(message(replay(Bug::Tells, flags, report)), &["heard", "*/slot-game.save"]);
}

#[test]
fn a_report_names_neither_the_user_nor_a_folder() {
    if let Some(home) = std::env::home_dir().filter(|home| home.ends_with(USER)) {
        return crash_at_home(home);
    }
    let rig = Rig::new();
    let home = rig.path("").canonicalize().unwrap().join(USER);
    fs::create_dir(&home).unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.arg("a_report_names_neither").env("HOME", &home).env("USER", USER).current_dir(home);
    let output = child.output().unwrap();
    assert_says(String::from_utf8_lossy(&output.stdout), &["ok. 1 passed"]);
}
