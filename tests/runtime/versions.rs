//! Saves and reloads between two versions of a game.

use std::fs;

use greenroom::{RuntimeEvent, SaveReport, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    dungeon::{self, Journal, note},
    rig::{Drive, Rig, assert_says, message},
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Idle;
impl Scene for Idle {}

/// Writes down each outcome, and saves the model `M` alone on `confirm`.
#[derive(Serialize, Deserialize)]
struct Keeper<M>(#[serde(skip)] std::marker::PhantomData<M>);

impl<M: Model> System for Keeper<M> {
    fn schema() -> Schema {
        Schema::new("keeper", 1)
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|_, ctx, report: &SaveReport| note(ctx, format!("{:?}", report.outcome)));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") { ctx.save_models::<M>("alone") } else { Ok(()) }
    }
}

fn with<M: Model>(model: M) -> Game {
    let keeper = Keeper::<M>(Default::default());
    Game::new("Versions").model(Journal::default()).model(model).system(keeper).start(Idle)
}

#[derive(Serialize, Deserialize)]
struct Progress {
    level: u32,
}
impl Model for Progress {}

#[derive(Serialize, Deserialize)]
struct Campaign {
    level: u32,
}
impl Model for Campaign {}

/// `Campaign`, with the line that the refusal shows.
#[derive(Serialize, Deserialize)]
struct Declared {
    level: u32,
}
impl Model for Declared {
    fn schema() -> Schema {
        Schema::new("progress", 1)
    }
}

#[test]
fn data_that_nothing_claims_refuses_a_load_and_a_reload() {
    let rig = Rig::new();
    let Some(mut first) = rig.play(|| with(Progress { level: 7 })) else { return };
    first.run(&["save(whole)", "press(confirm)"]);
    let lines = ["models/progress", r#"Schema::new("progress", 1)"#, r#".removed("progress")"#];
    assert_says(message(first.replace(|| with(Campaign { level: 0 }))), &lines);

    let Some(mut second) = rig.play(|| with(Campaign { level: 0 })) else { return };
    assert_says(second.refusal("load(whole)"), &lines);
    assert_says(second.refusal("load(alone)"), &lines);

    for slot in ["whole", "alone"] {
        let Some(mut third) = rig.play(|| with(Declared { level: 0 })) else { return };
        third.run(&[&format!("load({slot})")]);
        assert_eq!(third.state("/models/progress/level"), 7);
    }
}

#[test]
fn a_model_that_becomes_a_system_keeps_its_data() {
    #[derive(Serialize, Deserialize)]
    struct Progress {
        level: u32,
    }
    impl System for Progress {}

    let rig = Rig::new();
    let game = || Game::new("Versions").start(Idle);
    let Some(mut session) = rig.play(move || game().model(self::Progress { level: 7 })) else {
        return;
    };
    session.replace(move || game().system(Progress { level: 0 })).unwrap();
    assert_eq!(session.state("/systems/progress/level"), 7);
}

#[test]
fn a_save_that_this_build_could_not_load_fails_and_leaves_the_slot() {
    #[derive(Serialize, Deserialize)]
    struct Bag {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        items: Vec<u8>,
    }
    impl Model for Bag {}
    #[derive(Serialize, Deserialize)]
    struct Cache {
        #[serde(skip_deserializing)]
        hits: u32,
    }
    impl Model for Cache {}
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Number {
        Real(f32),
        Whole(i32),
    }
    #[derive(Serialize, Deserialize)]
    struct Stats {
        luck: Number,
    }
    impl Model for Stats {}

    let games: [(fn() -> Game, _); 3] = [
        (|| with(Bag { items: Vec::new() }), ["`bag`", "`items`"]),
        (|| with(Cache { hits: 1 }), ["`cache`", "`hits`"]),
        (|| with(Stats { luck: Number::Whole(3) }), ["`stats`", "`luck`"]),
    ];
    let rig = Rig::new();
    let Some(mut sound) = rig.play(|| with(Bag { items: vec![1] })) else { return };
    sound.run(&["save(whole)", "press(confirm)"]);
    let slots =
        || ["whole", "alone"].map(|it| fs::read(rig.path(&format!("saves/slot-{it}.save"))));
    let before = slots().map(Result::unwrap);
    for (game, place) in games {
        let Some(mut session) = rig.play(game) else { return };
        session.run(&["press(confirm)", "wait(1)"]);
        assert_says(session.state("/models/journal/0").to_string(), &place);
        assert_says(session.refusal("save(whole)"), &place);
        assert_eq!(slots().map(Result::unwrap), before);
    }
}

#[test]
fn a_new_model_whose_init_loads_an_older_save_loads_it_once() {
    #[derive(Serialize, Deserialize)]
    struct Resume;
    impl Model for Resume {
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.load("game");
            Ok(())
        }
    }
    let rig = Rig::new();
    let Some(mut first) = rig.play(dungeon::game) else { return };
    first.run(&["wait(40)", "save(game)"]);

    let Some(mut second) = rig.play(|| dungeon::game().model(Resume)) else { return };
    second.run(&["wait(30)"]);
    assert_eq!(second.heard(|event| matches!(event, RuntimeEvent::SaveLoaded { .. })), 1);
    assert_eq!(second.state("/models/purse/gold"), 10);
}

/// Counts the beats of a timer, which version 2 renames.
#[derive(Serialize, Deserialize)]
struct Drum<const VERSION: u32>(u32);

impl<const VERSION: u32> Scene for Drum<VERSION> {
    fn schema() -> Schema {
        Schema::new("drum", 1)
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on_timer(if VERSION == 1 { "beat" } else { "pulse" }, |drum, _| {
            drum.0 += 1;
            Ok(())
        });
        match VERSION {
            3 => setup.rename_timer("beat", "pulse"),
            4 => setup.remove_timer("beat"),
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.every(if VERSION == 1 { "beat" } else { "pulse" }, 0.5)
    }
}

fn drum<const VERSION: u32>() -> Game {
    Game::new("Drum").start(Drum::<VERSION>(0))
}

#[test]
fn a_timer_that_nothing_handles_is_refused_by_name_or_migrated() {
    let rig = Rig::new();
    let Some(mut first) = rig.play(drum::<1>) else { return };
    first.run(&["wait(20)", "save(game)"]);
    let lines = ["`drum`", r#"setup.rename_timer("beat", "pulse")"#, r#"remove_timer("beat")"#];
    assert_says(message(first.replace(drum::<2>)), &lines);
    let Some(mut second) = rig.play(drum::<2>) else { return };
    assert_says(second.refusal("load(game)"), &lines);

    // The countdown goes on under its new name: 10 ticks are left, and then 30 more.
    first.replace(drum::<3>).unwrap();
    assert_eq!(first.run(&["wait(45)", "state.dump"])["scenes"]["drum#1"], 2);
    second.replace(drum::<4>).unwrap();
    second.run(&["load(game)"]);
    assert_eq!(second.state("/engine/timers"), json!([]));
}

#[test]
fn a_model_that_is_declared_removed_is_dropped() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| with(Progress { level: 7 })) else { return };
    session.run(&["save(whole)"]);
    session.replace(|| with(Campaign { level: 1 }).removed("progress")).unwrap();
    session.run(&["load(whole)"]);
    let models = session.state("/models");
    assert_eq!((models.get("progress"), &models["campaign"]["level"]), (None, &json!(1)));
}

#[test]
fn a_save_from_which_this_build_could_not_start_fails() {
    #[derive(Serialize, Deserialize)]
    struct Climb(u32);
    impl Scene for Climb {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.load(Handle::<Image>::new(if self.0 == 0 { "red.png" } else { "absent.png" }));
            Ok(())
        }
        fn update(&mut self, _: &mut Context) -> Result {
            self.0 += 1;
            Ok(())
        }
    }
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| Game::new("Climb").start(Climb(0))) else { return };
    session.run(&["save(game)", "wait(1)"]);
    assert_says(session.refusal("save(game)"), &["could not be loaded again", "absent.png"]);
    assert_eq!(session.run(&["load(game)"]), "loaded");
}
