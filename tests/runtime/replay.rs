//! Recording, replay and rewind.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicU32, Ordering},
};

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

/// Too large to be checked at every tick. In tick 80, one crate moves as far as `SHOVE` says, or by
/// an amount that is never the same twice.
#[derive(Serialize, Deserialize)]
struct Yard<const SHOVE: u32> {
    crates: Vec<u32>,
}

const BY_CHANCE: u32 = 0;

fn yard<const SHOVE: u32>() -> Game {
    Game::new("Yard").start(Yard::<SHOVE> { crates: vec![1000; 2000] })
}

impl<const SHOVE: u32> Scene for Yard<SHOVE> {
    fn schema() -> Schema {
        Schema::new("yard", 1)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        static SHOVES: AtomicU32 = AtomicU32::new(0);
        ensure!(!ctx.input().pressed("confirm"), "a crate fell");
        self.crates[0] += 1;
        self.crates[7] += match SHOVE {
            _ if ctx.clock().tick() != 80 => 0,
            BY_CHANCE => SHOVES.fetch_add(1, Ordering::Relaxed),
            _ => SHOVE,
        };
        Ok(())
    }
}

fn recording_of(game: fn() -> Game, rig: &Rig) -> Option<Session> {
    let mut flags = rig.flags();
    flags.record = Some(rig.path("run.jsonl"));
    rig::start(game, flags).map(|started| started.expect("the game starts"))
}

#[test]
fn a_large_state_is_checked_each_second_and_a_recorded_replay_at_each_tick() {
    let rig = Rig::new();
    let Some(mut session) = recording_of(yard::<1>, &rig) else { return };
    let end = session.run(&["wait(200)", "state.dump"]);
    let text = fs::read_to_string(rig.path("run.jsonl")).unwrap();
    assert_eq!(text.matches("changed").count(), 4);
    let said = message(replay(yard::<2>, replay_flags(&rig)));
    assert_eq!(said, "the replay diverged between ticks 62 and 121, in `scenes/yard#1`");

    let mut flags = replay_flags(&rig);
    flags.record = flags.replay.clone();
    assert_says(message(replay(yard::<1>, flags.clone())), &["is being replayed"]);
    flags.record = Some(rig.path("exact.jsonl"));
    assert_eq!(replay(yard::<1>, flags.clone()).unwrap(), end);
    flags.replay = flags.record.take();
    assert_says(message(replay(yard::<2>, flags)), &["diverged at tick 80, in `scenes/yard#1`"]);
}

#[test]
fn a_replay_finds_the_tick_and_field_that_do_not_repeat() {
    let rig = Rig::new();
    let Some(mut session) = recording_of(yard::<BY_CHANCE>, &rig) else { return };
    session.run(&["wait(200)"]);
    assert_says(
        message(replay(yard::<BY_CHANCE>, replay_flags(&rig))),
        &["tick 80 does not run the same way twice: `scenes/yard#1` at `crates[7]` differs"],
    );
}

#[test]
fn a_recording_of_a_large_state_has_every_tick_at_once_and_leads_up_to_a_failure() {
    let rig = Rig::new();
    let Some(mut session) = recording_of(yard::<1>, &rig) else { return };
    let before_the_failure = session.run(&["wait(90)", "state.dump"]);
    assert_eq!(replay(yard::<1>, replay_flags(&rig)).unwrap(), before_the_failure);

    session.refusal("press(confirm)");
    _ = session.stop();
    assert_says(message(replay(yard::<1>, replay_flags(&rig))), &["a crate fell"]);
}

#[test]
fn the_ticks_before_a_load_and_before_the_end_are_checked() {
    for commands in [&["wait(90)"][..], &["save(game)", "wait(90)", "load(game)", "wait(9)"]] {
        let rig = Rig::new();
        let Some(mut session) = recording_of(yard::<1>, &rig) else { return };
        session.run(commands);
        session.stop().unwrap();
        replay(yard::<1>, replay_flags(&rig)).unwrap();
        assert_says(message(replay(yard::<2>, replay_flags(&rig))), &["between ticks 62 and 9"]);
    }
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
        (&whole.replace("recording\":3", "recording\":4"), "format 4"),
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
    let fixture = |format| {
        let (mut flags, file) = (rig.flags(), format!("fixtures/format-{format}/run.jsonl"));
        flags.replay = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join(file));
        flags
    };
    for format in 1..=3 {
        assert_eq!(
            replay(game, fixture(format)).unwrap()["scenes"].as_object().unwrap().values().next(),
            Some(&json!({ "depth": 2 }))
        );
    }
    rig.write("assets/rules.json", r#"{ "toll": 6 }"#);
    assert_says(message(replay(game, fixture(3))), &["`models.purse.gold` is 6 (expected 5)"]);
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
