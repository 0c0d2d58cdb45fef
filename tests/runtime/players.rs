//! The models that are the player's, and not one playthrough's.

use greenroom::Scope;
use greenroom::{Bindings, Volumes, prelude::*};
use serde::{Deserialize, Serialize};

use crate::rig::{self, Drive, Rig};

/// As in the tutorial.
#[derive(Default, Serialize, Deserialize)]
struct Best(u32);

impl Model for Best {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.load("best");
        Ok(())
    }
}

/// Is never saved alone.
#[derive(Default, Serialize, Deserialize)]
struct Rounds(u32);

impl Model for Rounds {
    const SCOPE: Scope = Scope::Player;

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on_timer("nag", |_, _| Ok(()));
        Ok(())
    }

    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.every("nag", 60.0)
    }
}

/// Is saved alone too.
#[derive(Default, Serialize, Deserialize)]
struct Coins(u32);

impl Model for Coins {
    const SCOPE: Scope = Scope::Playthrough;
}

#[derive(Serialize, Deserialize)]
struct Arena;

impl Scene for Arena {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("score(coins)", "", |_, ctx, coins: u32| {
            ctx.model_mut::<Coins>()?.0 = coins;
            ctx.save_models::<Coins>("coins")?;
            if coins > ctx.model::<Best>()?.0 {
                ctx.model_mut::<Best>()?.0 = coins;
                ctx.save_models::<Best>("best")?;
            }
            Ok(())
        });
        setup.command("tune", "", |_, ctx, (): ()| {
            ctx.model_mut::<Rounds>()?.0 += 1;
            ctx.model_mut::<Volumes>()?.set("music", 0.25);
            ctx.rebind("confirm", Key::Z)
        });
        Ok(())
    }
}

fn first_version() -> Game {
    let game = Game::new("Arena").model(Best::default()).model(Coins::default());
    game.model(Bindings::default()).model(Volumes::default()).start(Arena)
}

fn game() -> Game {
    first_version().model(Rounds::default())
}

#[test]
fn a_whole_load_leaves_a_model_that_has_a_slot_of_its_own() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["score(3)", "wait(1)", "save(quick)", "score(50)", "wait(1)", "load(quick)"]);
    assert_eq!(session.state("/models/coins"), 3);
    session.run(&["score(4)", "wait(1)"]);

    let Some(mut next) = rig.play(game) else { return };
    assert_eq!(next.state("/models/best"), 50);
    next.run(&["load(quick)"]);
    assert_eq!(next.state("/models/best"), 50);
}

#[test]
fn a_whole_load_leaves_the_options_and_what_the_game_calls_the_players() {
    let rig = Rig::new();
    let Some(mut first) = rig.play(first_version) else { return };
    first.run(&["save(older)"]);
    let Some(mut session) = rig.play(game) else { return };
    let tuned = session.run(&["save(quick)", "tune", "state.dump"]);
    for load in ["load(quick)", "load(older)"] {
        let loaded = session.run(&[load, "state.dump"]);
        assert_eq!(loaded["models"], tuned["models"]);
        assert_eq!(loaded["engine"]["timers"][0][0]["name"], "nag");
    }
}

#[test]
fn rewind_and_replay_take_the_players_models_back_too() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.record = Some(rig.path("run.jsonl"));
    let Some(Ok(mut session)) = rig::start(game, flags.clone()) else { return };
    let early = session.run(&["score(3)", "wait(1)", "save(quick)", "wait(2)", "state.dump"]);
    session.run(&["wait(1)", "score(50)", "tune", "wait(1)", "load(quick)", "wait(2)"]);
    assert_eq!(session.state("/models/best"), 50);
    assert_eq!(session.run(&["rewind(4)", "state.dump"]), early);
    let end = session.run(&["wait(2)", "state.dump"]);

    flags.replay = flags.record.take();
    let Some(Ok(mut replay)) = rig::start(game, flags) else { return };
    while !replay.is_over() {
        replay.step().unwrap();
    }
    assert_eq!(replay.run(&["state.dump"]), end);
}

#[test]
fn a_whole_load_that_comes_first_takes_such_a_model_from_its_slot() {
    /// Has the name of `Best`, and is not loaded at the start.
    #[derive(Default, Serialize, Deserialize)]
    struct Late(u32);
    impl Model for Late {
        fn schema() -> Schema {
            Best::schema()
        }
    }
    let rig = Rig::new();
    let Some(mut first) = rig.play(game) else { return };
    first.run(&["score(3)", "wait(1)", "save(quick)", "score(50)", "wait(1)"]);

    let late = || {
        let game = Game::new("Arena").model(Late(0)).model(Coins(0)).model(Rounds(0));
        game.model(Bindings::default()).model(Volumes::default()).start(Arena)
    };
    assert_eq!(rig.play(late).unwrap().run(&["load(quick)", "state.dump"])["models"]["best"], 50);
}
