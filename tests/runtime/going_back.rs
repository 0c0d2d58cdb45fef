//! A rewind and a recovery give the state that was on the screen, or say why they cannot.

use std::{collections::HashMap, fs};

use greenroom::{RuntimeEvent, prelude::*};
use greenroom_host::Session;
use greenroom_tests::write_png;
use serde::{Deserialize, Serialize, Serializer, de::DeserializeOwned, ser::Error};
use serde_json::json;

use crate::{
    dungeon::{self, Purse},
    rig::{self, Drive, Rig, assert_says, message},
};

fn pausing(rig: &Rig, game: impl Fn() -> Game + 'static) -> Option<Session> {
    let mut flags = rig.flags();
    flags.pause_on_error = true;
    rig::start(game, flags).map(|started| started.expect("the game starts"))
}

/// Each enemy draws a number in each tick, in the order of the map `M`.
#[derive(Serialize, Deserialize)]
struct Swarm<M> {
    enemies: M,
}

impl<M: Serialize + DeserializeOwned + 'static> Scene for Swarm<M>
where
    for<'a> &'a mut M: IntoIterator<Item = (&'a u32, &'a mut f32)>,
{
    fn schema() -> Schema {
        Schema::new("swarm", 1)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        (&mut self.enemies).into_iter().for_each(|(_, at)| *at += ctx.random().unit());
        ensure!(!ctx.input().pressed("confirm"), "a bug");
        Ok(())
    }
}

fn enemies<M: FromIterator<(u32, f32)>>() -> Swarm<M> {
    Swarm { enemies: (0..40).rev().map(|id| (id, 0.0)).collect() }
}

#[test]
fn going_back_in_a_game_that_follows_a_hash_order_is_true_or_names_the_field() {
    let rig = Rig::new();
    let game = || Game::new("Swarm").start(enemies::<HashMap<_, _>>());
    let Some(mut session) = pausing(&rig, game) else { return };
    let shown = Vec::from_iter((0..90).map(|_| session.run(&["wait(1)", "state.dump"])));
    let place = ["`scenes/swarm#1`", "`enemies["];

    assert_says(session.refusal("rewind(10)"), &place);
    assert_eq!(session.run(&["rewind(0)", "state.dump"]), shown[89]);

    session.run(&["wait(9)", "press(confirm)"]);
    assert_says(session.run(&["troubles"]).to_string(), &[place[0], place[1], "a bug"]);
    assert!(shown.contains(&session.run(&["state.dump"])));
}

#[test]
fn the_preludes_map_goes_back_exactly() {
    let rig = Rig::new();
    let game = || Game::new("Swarm").start(enemies::<IndexMap<_, _>>());
    let Some(mut session) = pausing(&rig, game) else { return };
    let shown = Vec::from_iter((0..90).map(|_| session.run(&["wait(1)", "state.dump"])));
    assert_eq!(session.run(&["press(confirm)", "state.dump"]), shown[89]);
    assert_eq!(session.run(&["rewind(10)", "state.dump"]), shown[79]);
}

/// Cannot be serialised from 100 on, in one of two ways, unless it is mended.
#[derive(Deserialize)]
struct Brittle<const WAY: u8>(u32);

const FAILS: u8 = 0;
const PANICS: u8 = 1;
const MENDED: u8 = 2;

impl<const WAY: u8> Serialize for Brittle<WAY> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (WAY, self.0) {
            (FAILS, 100..) => Err(S::Error::custom("it snapped")),
            (PANICS, 100..) => panic!("it snapped"),
            (_, wear) => serializer.serialize_u32(wear),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Bridge<const WAY: u8> {
    ropes: Vec<(u8, Brittle<WAY>)>,
}

impl<const WAY: u8> System for Bridge<WAY> {
    fn schema() -> Schema {
        Schema::new("bridge", 1)
    }

    fn update(&mut self, _: &mut Context) -> Result {
        self.ropes[1].1.0 += 1;
        Ok(())
    }
}

fn bridge<const WAY: u8, const WEAR: u32>() -> Game {
    dungeon::game().system(Bridge::<WAY> { ropes: vec![(0, Brittle(0)), (0, Brittle(WEAR))] })
}

#[test]
fn a_keyframe_that_fails_pauses_the_game_until_a_build_mends_it() {
    for game in [bridge::<FAILS, 0>, bridge::<PANICS, 0>] {
        let rig = Rig::new();
        let Some(mut session) = pausing(&rig, game) else { return };
        session.run(&["wait(90)", "press(right)", "wait(60)"]);
        let cause = ["systems/bridge", "`ropes[1][1]`", "it snapped"];
        assert_says(session.run(&["troubles"]).to_string(), &cause);
        session.replace(game).unwrap();
        assert_says(session.run(&["wait(70)", "troubles"]).to_string(), &cause);

        // It goes on from the keyframe at tick 60, and the press comes again.
        session.replace(bridge::<MENDED, 0>).unwrap();
        assert_eq!(
            session.run(&["wait(65)", "state.dump"])["systems"]["bridge"]["ropes"][1][1],
            125
        );
        assert_eq!(session.state("/scenes/hall#1/at"), json!([1.0, 0.0]));
        assert_eq!(session.run(&["troubles"]), json!([]));
    }
}

#[test]
fn a_game_whose_first_keyframe_fails_starts_again_with_the_next_build() {
    let rig = Rig::new();
    let Some(mut session) = pausing(&rig, bridge::<FAILS, 100>) else { return };
    assert_says(session.run(&["troubles"]).to_string(), &["`ropes[1][1]`"]);
    session.replace(bridge::<MENDED, 100>).unwrap();
    assert_eq!(session.run(&["scene.current"])["id"], "hall");
}

#[derive(Serialize, Deserialize)]
struct Till;

impl Scene for Till {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("give(gold)", "", |_, ctx, gold: u64| {
            ctx.model_mut::<Purse>()?.gold += gold;
            Ok(())
        });
        Ok(())
    }
}

#[test]
fn after_a_rewind_a_command_takes_over_if_it_changes_the_state() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| dungeon::game_with(Till)) else { return };
    session.run(&["save(game)", "wait(30)", "give(100)", "wait(20)"]);
    for (command, gold) in [("give(0)", 100), ("give(1)", 1)] {
        session.run(&["rewind(40)", command, "wait(40)"]);
        assert_eq!(session.state("/models/purse/gold"), gold);
    }
    session.run(&["give(100)", "wait(5)", "rewind(9)", "load(game)", "wait(20)"]);
    assert_eq!(session.state("/models/purse/gold"), 0);
}

#[test]
fn a_rewind_runs_the_past_with_the_assets_that_it_had() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(dungeon::game) else { return };
    let shown = session.run(&["wait(40)", "state.dump"]);
    rig.write("assets/rules.json", r#"{ "toll": 1000 }"#);
    session.run(&["wait(5)", "assets.reload(rules.json)", "wait(30)"]);
    let tick = |state: &serde_json::Value| state["engine"]["clock"]["tick"].as_u64().unwrap();
    let since = tick(&session.run(&["state.dump"])) - tick(&shown);

    assert_eq!(session.run(&[&format!("rewind({since})"), "state.dump"]), shown);
    // From there on it is played with today's file.
    assert_eq!(session.run(&["wait(30)", "state.dump"])["models"]["purse"]["gold"], 1005);
}

#[test]
fn a_replay_that_diverges_names_the_assets_that_were_edited() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.record = Some(rig.path("run.jsonl"));
    let Some(Ok(mut session)) = rig::start(dungeon::game, flags.clone()) else { return };
    session.run(&["wait(40)"]);
    rig.write("assets/rules.json", r#"{ "toll": 6 }"#);
    session.run(&["assets.reload(rules.json)", "wait(40)"]);

    flags.replay = flags.record.take();
    let mut replay = rig::start(dungeon::game, flags).unwrap().unwrap();
    let cause = replay.refusal("wait(80)");
    assert_says(&cause, &["diverged at tick 32", "`rules.json`"]);
    assert!(!cause.contains("red.png"), "{cause}");
}

#[test]
fn a_start_that_fails_keeps_the_earlier_recording() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.record = Some(rig.path("run.jsonl"));
    let Some(Ok(mut session)) = rig::start(dungeon::game, flags.clone()) else { return };
    session.run(&["wait(40)"]);
    let earlier = fs::read(rig.path("run.jsonl")).unwrap();

    fs::remove_file(rig.path("assets/red.png")).unwrap();
    assert_says(message(rig::start(dungeon::game, flags.clone()).unwrap()), &["red.png"]);
    assert_eq!(fs::read(rig.path("run.jsonl")).unwrap(), earlier);

    rig::start(|| dungeon::game_with(Till), flags).unwrap().unwrap();
    let later = fs::read_to_string(rig.path("run.jsonl")).unwrap();
    assert!(later.starts_with("{\"greenroom_recording\"") && later.len() < earlier.len());
}

#[test]
fn an_edit_shows_while_the_game_is_paused_and_is_part_of_its_past() {
    #[derive(Serialize, Deserialize)]
    struct Edits(u32);
    impl System for Edits {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.on(|edits, _, event: &RuntimeEvent| {
                edits.0 += u32::from(matches!(event, RuntimeEvent::AssetReloaded { .. }));
                Ok(())
            });
            Ok(())
        }
    }
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| dungeon::game().system(Edits(0))) else { return };
    let paused_at = session.run(&["wait(5)", "pause"]);
    write_png(rig.path("assets/red.png"), &Image::solid(Color::WHITE));
    session.run(&["assets.reload(red.png)", "wait(1)"]);
    assert_eq!(session.pixel(), [255; 4]);
    assert_eq!(session.run(&["pause"]), paused_at);
    assert_ne!(session.state("/systems/edits"), 0);
    // The file has not changed this time, and the game still hears of it.
    session.run(&["assets.reload(red.png)", "wait(1)"]);

    let shown = session.run(&["step(2)", "state.dump"]);
    assert_eq!(session.run(&["step(2)", "rewind(2)", "state.dump"]), shown);
}

#[test]
fn a_trial_tries_each_scene_on_the_stack() {
    #[derive(Serialize, Deserialize)]
    struct Level<const BUG: u8>;
    impl<const BUG: u8> Scene for Level<BUG> {
        fn schema() -> Schema {
            Schema::new("level", 1)
        }
        fn update(&mut self, _: &mut Context) -> Result {
            ensure!(BUG != 1, "a bug in update");
            Ok(())
        }
        fn draw(&self, _: &Context, _: &mut Canvas) -> Result {
            ensure!(BUG != 2, "a bug in draw");
            Ok(())
        }
    }
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| dungeon::game_with(Level::<0>)) else { return };
    let before = session.run(&["scene.push(cellar)", "scene.push(menu)", "state.dump"]);
    assert_says(message(session.replace(|| dungeon::game_with(Level::<1>))), &["a bug in update"]);
    assert_says(message(session.replace(|| dungeon::game_with(Level::<2>))), &["a bug in draw"]);
    session.replace(|| dungeon::game_with(Level::<0>)).unwrap();
    assert_eq!(session.run(&["state.dump"]), before);
}
