//! Swapping one definition of a game for another. The command line's tests do it through a library.

use greenroom::{Bundle, RuntimeEvent, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    dungeon::{self, GREEN, RED},
    rig::{self, Drive, Rig, assert_says, message},
};

#[derive(Default, Serialize, Deserialize)]
struct Hero {
    hp: u32,
}

impl Model for Hero {
    fn schema() -> Schema {
        Schema::new("hero", 1)
    }
}

/// `hp` has been renamed, and from version 2 there is a step for that.
#[derive(Default, Serialize, Deserialize)]
struct Renamed<const VERSION: u32> {
    health: u32,
}

impl<const VERSION: u32> Model for Renamed<VERSION> {
    fn schema() -> Schema {
        let schema = Schema::new("hero", VERSION);
        if VERSION == 2 { schema.step(1, |data| data.rename("hp", "health")) } else { schema }
    }
}

fn with<M: Model + Default>(model: fn() -> M) -> impl Fn() -> Game {
    move || dungeon::game().model(model())
}

#[test]
fn a_game_that_is_reloaded_at_every_tick_ends_as_one_that_never_was() {
    let rig = Rig::new();
    let (Some(mut reloaded), Some(mut plain)) = (rig.play(dungeon::game), rig.play(dungeon::game))
    else {
        return;
    };
    for command in ["press(dig)", "press(right)", "press(dig)"].into_iter().chain(["wait(1)"; 35]) {
        reloaded.replace(dungeon::game).unwrap();
        assert_eq!(reloaded.run(&[command, "state.dump"]), plain.run(&[command, "state.dump"]));
    }
    assert_eq!(reloaded.state("/models/purse/gold"), 5);
    assert_eq!(reloaded.heard(|event| matches!(event, RuntimeEvent::AssetLoaded { .. })), 2);
    assert_eq!(reloaded.run(&["assets.list"])["sessions"].as_array().unwrap().len(), 1);
}

#[test]
fn a_reload_in_the_middle_of_a_switch_lets_it_finish() {
    for ticks in 0..5 {
        let rig = Rig::new();
        let Some(mut session) = rig.play(dungeon::game) else { return };
        session.run(&["press(descend)"]);
        (0..ticks).for_each(|_| session.step().unwrap());
        session.replace(dungeon::game).unwrap();
        assert_eq!(session.run(&["scene.current"])["stack"], json!(["cellar"]));
        assert_eq!(
            session.heard(|event| *event == RuntimeEvent::AssetLoaded { name: GREEN.name() }),
            1
        );
    }
}

#[test]
fn a_renamed_field_is_refused_without_its_step_and_carried_over_with_it() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(with(|| Hero { hp: 9 })) else { return };
    let before = session.run(&["wait(10)", "state.dump"]);

    let refusal = message(session.replace(with(Renamed::<1>::default)));
    assert_says(refusal, &["old code plays on", r#".step(1, |data| data.rename("hp", "health"))"#]);
    assert_says(
        message(session.replace(with(Renamed::<3>::default))),
        &["`hero`", "1 to 3", "no step from 1"],
    );
    assert_eq!(session.run(&["state.dump"]), before);
    assert_eq!(session.run(&["troubles"]).as_array().unwrap().len(), 1);

    assert_eq!(session.replace(with(Renamed::<2>::default)).unwrap(), ["hero: 1->2"]);
    assert_eq!(session.state("/models/hero"), json!({ "health": 9 }));
    assert_eq!(session.run(&["troubles"]), json!([]));
}

/// Holds `blue.png`, and fails where it is told to.
#[derive(Serialize, Deserialize)]
struct Newcomer {
    fails_in: String,
    ticks: u32,
}

impl Newcomer {
    fn game(fails_in: &'static str) -> impl Fn() -> Game {
        move || {
            assert!(fails_in != "definition", "failed in definition");
            let newcomer = Self { fails_in: fails_in.into(), ticks: 0 };
            dungeon::game().bundle(Bundle::new("walls").with(RED).with(GREEN)).system(newcomer)
        }
    }

    fn check(&self, place: &str) -> Result {
        ensure!(self.fails_in != place, "failed in {place}");
        Ok(())
    }
}

impl System for Newcomer {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(Handle::<Image>::new(if self.fails_in == "assets" {
            "failed in assets.png"
        } else {
            "blue.png"
        }));
        setup.on_timer("pulse", |_, _| Ok(()));
        self.check("setup")
    }

    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.every("pulse", 1.0)?;
        self.check("init")
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks += 1;
        ctx.save("game");
        self.check("update")
    }
}

#[test]
fn new_code_that_fails_at_any_step_changes_nothing() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(dungeon::game) else { return };
    for place in ["definition", "setup", "assets", "init", "update"] {
        let before = session.run(&["wait(1)", "state.dump"]);
        assert_says(
            message(session.replace(Newcomer::game(place))),
            &[&format!("failed in {place}")],
        );
        assert_eq!(session.run(&["state.dump"]), before);
        session.step().unwrap();
        assert_eq!(
            (session.assets(), session.pixel()),
            (vec!["red.png".into(), "rules.json".into()], [255, 0, 0, 255])
        );
    }
    assert!(!rig.path("saves").exists(), "a trial tick's request was carried out");
}

#[test]
fn a_new_system_starts_and_a_removed_one_takes_what_it_owned() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(dungeon::game) else { return };
    session.replace(Newcomer::game("nowhere")).unwrap();
    assert_eq!(session.state("/systems/newcomer/ticks"), 0, "the trial tick was kept");
    session.step().unwrap();
    assert_eq!(session.assets(), ["blue.png", "green.png", "red.png", "rules.json"]);
    assert_says(session.state("/engine/timers").to_string(), &["pulse"]);

    session.replace(|| dungeon::game().removed("newcomer")).unwrap();
    session.step().unwrap();
    assert_eq!(session.assets(), ["red.png", "rules.json"]);
    assert!(!session.run(&["state.dump"]).to_string().contains("newcomer"));
}

#[test]
fn a_new_scene_can_be_entered_and_removed_once_it_has_been_left() {
    #[derive(Serialize, Deserialize)]
    struct Attic;
    impl Scene for Attic {}

    let rig = Rig::new();
    let Some(mut session) = rig.play(dungeon::game) else { return };
    assert_says(session.refusal("scene.push(attic)"), &["attic"]);
    session.replace(|| dungeon::game().scene(Attic)).unwrap();
    let current = session.run(&["scene.push(attic)", "scene.current"]);
    assert_eq!(current["stack"], json!(["hall", "attic"]));

    assert_says(message(session.replace(dungeon::game)), &["old code plays on", "`attic`"]);
    assert_eq!(session.run(&["scene.current"]), current);

    session.run(&["scene.pop"]);
    session.replace(dungeon::game).unwrap();
    assert_says(session.refusal("scene.push(attic)"), &["attic"]);
}

#[test]
fn a_panic_pauses_at_the_last_good_state_and_new_code_resumes() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.pause_on_error = true;
    let Some(Ok(mut session)) = rig::start(dungeon::game, flags) else { return };
    let good = session.run(&["press(dig)", "wait(70)", "press(right)", "press(dig)", "state.dump"]);

    session.run(&["press(explode)", "wait(5)"]);
    assert_eq!(session.run(&["state.dump"]), good);
    assert_says(session.run(&["troubles"]).to_string(), &["the roof fell in", "dungeon.rs:"]);
    assert_eq!(session.heard(|event| matches!(event, RuntimeEvent::ModulePanicked { .. })), 1);
    assert!(!rig.path("saves").exists());

    session.run(&["rewind(3)", "resume", "wait(10)"]);
    assert_eq!(session.heard(|event| matches!(event, RuntimeEvent::ModulePanicked { .. })), 2);
    assert_eq!(session.run(&["state.dump"]), good);

    // The press that failed is still waiting, and now means nothing.
    #[derive(Serialize, Deserialize)]
    struct Mended {
        at: Vec2,
        visits: u32,
    }
    impl Scene for Mended {
        fn schema() -> Schema {
            Schema::new("hall", 1)
        }
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.remove_timer("toll");
            Ok(())
        }
        fn update(&mut self, ctx: &mut Context) -> Result {
            self.visits += u32::from(ctx.input().pressed("explode"));
            Ok(())
        }
    }
    session.replace(|| dungeon::game_with(Mended { at: Vec2::ZERO, visits: 0 })).unwrap();
    session.run(&["wait(5)"]);
    assert_eq!(session.state("/scenes/hall#1"), json!({ "at": [1.0, 0.0], "visits": 1 }));
    assert_eq!(session.run(&["troubles"]), json!([]));
}

#[test]
fn without_that_flag_a_panic_ends_the_game_and_its_half_done_tick_is_not_saved() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(dungeon::game) else { return };
    assert_says(
        session.refusal("press(explode)"),
        &["`hall` failed to update", "the roof fell in"],
    );
    session.stop().unwrap();
    assert!(!rig.path("saves").exists());
}
