//! Recording, replay and rewind.

use std::{fs, path::Path};

use greenroom::prelude::*;
use greenroom_host::{Flags, InputEvent, Session};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    dungeon::{self, Purse, game},
    rig::{self, Drive, Rig, assert_says, message},
};

fn recording(rig: &Rig) -> Option<Session> {
    let mut flags = rig.flags();
    (flags.record, flags.events) = (Some(rig.path("run.jsonl")), Some(rig.path("recorded events")));
    rig::start(game, flags).map(|started| started.expect("the game starts"))
}

fn replay_flags(rig: &Rig) -> Flags {
    let mut flags = rig.flags();
    (flags.replay, flags.events) = (Some(rig.path("run.jsonl")), Some(rig.path("replayed events")));
    flags
}

/// The state at the recording's end.
fn replay(game: fn() -> Game, flags: Flags) -> Result<Value> {
    let mut session = rig::start(game, flags).expect("there was a device a moment ago")?;
    while !session.is_over() {
        // A replay does not listen.
        session.input(InputEvent::Action("left".into()));
        session.step()?;
    }
    session.exec("state.dump")
}

fn events(path: &Path, prefixes: [&str; 2]) -> Vec<String> {
    let text = fs::read_to_string(path).expect("the events were written");
    text.lines()
        .filter(|line| prefixes.iter().any(|prefix| line.contains(prefix)))
        .map(Into::into)
        .collect()
}

#[test]
fn a_replay_repeats_a_run_tick_for_tick_and_touches_no_save() {
    let rig = Rig::new();
    let Some(mut session) = recording(&rig) else { return };
    session.run(&[
        "press(dig)",
        "press(save)",
        "wait(70)",
        "press(save_purse)",
        "press(right)",
        "press(load)",
    ]);
    session.refusal("scene.goto(void)");
    session.refusal("scene.push(trap)");
    let end =
        session.run(&["scene.push(menu)", "scene.pop", "press(descend)", "wait(4)", "state.dump"]);
    let recorded = events(&rig.path("recorded events"), ["\"asset:", "\"transition:"]);
    drop(session);
    fs::remove_dir_all(rig.path("saves")).unwrap();

    assert_eq!(replay(game, replay_flags(&rig)).unwrap(), end);
    assert_eq!(events(&rig.path("replayed events"), ["\"asset:", "\"transition:"]), recorded);
    assert!(!rig.path("saves").exists());
}

#[test]
fn a_replay_follows_a_load_and_a_rewind() {
    let rig = Rig::new();
    let Some(mut session) = recording(&rig) else { return };
    session.run(&[
        "press(dig)",
        "save(game)",
        "scene.goto(cellar)",
        "load(game)",
        "wait(9)",
        "rewind(5)",
    ]);
    let end = session.run(&["wait(8)", "state.dump"]);
    assert_eq!(replay(game, replay_flags(&rig)).unwrap(), end);
}

#[test]
fn a_load_arrives_in_the_tick_in_which_it_was_recorded() {
    let rig = Rig::new();
    let Some(mut session) = recording(&rig) else { return };
    session.run(&["wait(1)"]);
    // A slow disk: the first scene's assets take three more ticks.
    let text = fs::read_to_string(rig.path("run.jsonl")).unwrap();
    let mut lines: Vec<Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines.iter_mut().for_each(|line| {
        _ = line.get_mut("tick").and_then(|tick| tick.as_object_mut()?.remove("changed"))
    });
    lines.splice(3..3, vec![json!({ "tick": {} }); 3]);
    rig.write("run.jsonl", lines.iter().map(|line| format!("{line}\r\n")).collect::<String>());

    replay(game, replay_flags(&rig)).unwrap();
    let [recorded, replayed] = ["recorded events", "replayed events"]
        .map(|file| events(&rig.path(file), ["committed"; 2]));
    assert_says(&recorded[0], &["\"tick\":2"]);
    assert_says(&replayed[0], &["\"tick\":5"]);
}

#[test]
fn a_replay_that_diverges_names_the_first_tick_and_model() {
    let rig = Rig::new();
    let Some(mut session) = recording(&rig) else { return };
    session.run(&["wait(70)"]);
    rig.write("assets/rules.json", r#"{ "toll": 6 }"#);
    assert_says(
        message(replay(game, replay_flags(&rig))),
        &["diverged at tick 32", "models/purse"],
    );

    fs::remove_file(rig.path("assets/rules.json")).unwrap();
    assert_says(message(replay(game, replay_flags(&rig))), &["rules.json"]);
}

#[test]
fn a_recording_leads_up_to_the_panic_that_ended_it() {
    let rig = Rig::new();
    let Some(mut session) = recording(&rig) else { return };
    session.refusal("press(explode)");
    assert_says(message(replay(game, replay_flags(&rig))), &["the roof fell in"]);
}

#[test]
fn a_recording_that_cannot_be_played_says_why() {
    let rig = Rig::new();
    let Some(mut session) = recording(&rig) else { return };
    session.run(&["wait(5)"]);
    let whole = fs::read_to_string(rig.path("run.jsonl")).unwrap();
    for (text, cause) in [
        ("", "no header"),
        ("\u{89}PNG", "line 1"),
        (&whole[..whole.len() - 9], "damaged at line 9"),
        (whole.lines().next().unwrap(), "no state to start from"),
        (&whole.replace("recording\":2", "recording\":3"), "format 3"),
        (&whole.replace("Dungeon", "Tower"), "a recording of `Tower`"),
    ] {
        rig.write("run.jsonl", text);
        assert_says(message(replay(game, replay_flags(&rig))), &["run.jsonl", cause]);
    }
}

/// Every later version must pass this with the same files.
#[test]
fn a_recording_in_each_format_plays_to_its_end() {
    let rig = Rig::new();
    let Some(_) = rig.play(game) else { return };
    for file in ["fixtures/format-1/run.jsonl", "fixtures/format-2/run.jsonl"] {
        let mut flags = rig.flags();
        flags.replay = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join(file));
        assert_eq!(
            replay(game, flags).unwrap()["scenes"].as_object().unwrap().values().next(),
            Some(&json!({ "depth": 2 }))
        );
    }
}

#[test]
fn a_rewind_reaches_each_earlier_state_and_then_plays_the_same_again() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    let script = [
        &["press(dig)", "press(right)"][..],
        &["wait(1)"; 60],
        &["press(dig)", "press(down)"],
        &["wait(1)"; 30],
    ];
    let states: Vec<_> =
        script.concat().iter().map(|command| session.run(&[command, "state.dump"])).collect();

    for ticks in [1, 31, 35, 93] {
        assert_eq!(
            session.run(&[&format!("rewind({ticks})"), "state.dump"]),
            states[states.len() - 1 - ticks]
        );
        assert_eq!(
            session.run(&[&format!("wait({ticks})"), "state.dump"]),
            states[states.len() - 1]
        );
    }
    assert_says(session.refusal("rewind(500)"), &["the last 96 are kept"]);

    // Pressing something ends the repeat, so `down` does not come again.
    session.run(&["rewind(40)", "press(left)", "wait(40)"]);
    assert_eq!(session.state("/scenes/hall#1/at"), json!([0.0, 0.0]));
}

#[test]
fn a_rewind_goes_back_through_a_switch_and_gets_its_assets_again() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["wait(5)", "scene.goto(menu)", "wait(10)"]);
    assert!(session.assets().is_empty());
    session.run(&["pause", "rewind(14)", "wait(1)"]);
    assert_eq!(
        (session.assets(), session.pixel()),
        (vec!["red.png".into(), "rules.json".into()], [255, 0, 0, 255])
    );
    assert_eq!(session.run(&["step(14)", "scene.current"])["id"], "menu");
}

#[test]
fn a_bug_can_be_fixed_and_watched_again() {
    #[derive(Serialize, Deserialize)]
    struct Bank<const PAYS: u64>;
    impl<const PAYS: u64> Scene for Bank<PAYS> {
        fn schema() -> Schema {
            Schema::new("bank", 1)
        }
        fn update(&mut self, ctx: &mut Context) -> Result {
            ctx.model_mut::<Purse>()?.gold += PAYS * u64::from(ctx.input().pressed("dig"));
            Ok(())
        }
    }
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| dungeon::game_with(Bank::<1000>)) else { return };
    session.run(&["wait(5)", "press(dig)", "wait(5)"]);
    session.replace(|| dungeon::game_with(Bank::<10>)).unwrap();
    assert_eq!(session.run(&["wait(2)", "state.dump"])["models"]["purse"]["gold"], 1000);

    assert_eq!(session.run(&["rewind(10)", "state.dump"])["models"]["purse"]["gold"], 0);
    assert_eq!(session.run(&["wait(10)", "state.dump"])["models"]["purse"]["gold"], 10);
}
