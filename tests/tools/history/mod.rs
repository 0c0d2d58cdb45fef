//! `state.history`, its plot, and the times of scenes and systems.

mod panels;
mod shop;

use serde_json::{Value, json};

use crate::rig::{Rig, assert_says};

const COINS: &str = "models.purse.coins";
const SHOP: &str = "`update` of the scene `shop`";
const SOLD: &str = "`shop`'s handler of the event `Sold`";

#[track_caller]
fn history(rig: &mut Rig, path: &str) -> Vec<Value> {
    serde_json::from_value(rig.run(&[&format!("state.history({path})")])).unwrap()
}

/// Each change as its value and its writer.
#[track_caller]
fn writes(rig: &mut Rig, path: &str) -> Value {
    history(rig, path).iter().map(|it| json!([it["value"], it["by"]])).collect()
}

fn tick(rig: &mut Rig) -> u64 {
    rig.run(&["step(0)"])["tick"].as_u64().unwrap()
}

#[test]
fn each_writer_of_a_tick_is_a_change_even_if_the_value_comes_back() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["step(70)", "press(sell)"]);
    let sold = tick(&mut rig);
    rig.run(&["step(60)"]);
    let change = |tick, value, by: &str| json!({ "tick": tick, "value": value, "by": by });
    assert_eq!(
        history(&mut rig, COINS),
        [
            change(sold, -1, "`update` of the system `tax`"),
            change(sold, 4, SHOP),
            change(sold, 14, &format!("the command `Pay`, in {SHOP}")),
            change(sold, -1, SHOP),
            change(sold, 0, SOLD),
            change(sold + 3, 2, "`shop`'s handler of the timer `tip`"),
        ]
    );
}

#[test]
fn an_owner_is_the_writer_of_what_is_lent_to_it() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(sell)", "gift(3)", "state.set(scenes.shop.sales, 7)"]);
    assert_eq!(
        writes(&mut rig, "scenes.shop.sales"),
        json!([
            [1, SHOP],
            [11, SOLD],
            [111, "the palette command `gift`"],
            [7, "the palette command `state.set`"],
        ])
    );
    assert_eq!(writes(&mut rig, "systems.tax.taken"), json!([[1, "`update` of the system `tax`"]]));
    let gift = history(&mut rig, COINS).pop().unwrap();
    assert_eq!(gift["by"], "the command `Pay`, in the palette command `gift`");
}

#[test]
fn an_asynchronous_command_writes_models_and_itself() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(borrow)", "step(1)"]);
    let poll = "`poll` of the command `instalments`";
    assert_eq!(
        writes(&mut rig, COINS),
        json!([[100, poll], [101, SOLD], [201, poll], [202, SOLD]])
    );
    assert_eq!(writes(&mut rig, "commands.0.left"), json!([[2, SHOP], [1, poll]]));
    assert_eq!(writes(&mut rig, "commands.1.left"), json!([[3, SHOP], [2, poll]]));
    assert_eq!(history(&mut rig, "engine.commands").len(), 1);
}

#[test]
fn scenes_and_entities_come_and_go() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(leave)", "step(10)", "press(hang)", "step(2)"]);
    let update = "`update` of the scene `cellar`";
    let enter = "`enter` of the scene `cellar`";
    let visit = json!([[0, SHOP], [5, enter], [6, update], [7, update], [null, "a scene switch"]]);
    assert_eq!(writes(&mut rig, "scenes.cellar.depth"), visit);
    assert_eq!(writes(&mut rig, "scenes.cellar#2.depth"), visit);
    assert_eq!(history(&mut rig, "scenes.cellar.depth")[4]["absent"], true);

    let signs = rig.run(&["state.get(scenes.shop.signs)"]);
    let sign = signs.as_object().unwrap().keys().next().unwrap();
    let path = format!("scenes.shop.signs.{sign}.transform.position.0");
    assert_eq!(writes(&mut rig, &path), json!([[0.0, SHOP], [1.0, SHOP], [2.0, SHOP]]));
}

#[test]
fn a_scene_s_name_means_its_latest_instance_and_a_number_means_one() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(reopen)", "step(30)", "press(sell)"]);
    assert_eq!(writes(&mut rig, "scenes.shop.sales"), json!([[50, SHOP], [51, SHOP], [61, SOLD]]));
    assert_eq!(writes(&mut rig, "scenes.shop#1.sales"), json!([[null, "a scene switch"]]));
}

#[test]
fn a_failed_switch_writes_and_its_rollback_writes_back() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(raid)", "step(3)"]);
    let expected =
        json!([[-50, "`enter` of the scene `raid`"], [0, "the rollback after a failure"]]);
    assert_eq!(writes(&mut rig, COINS), expected);
    assert_eq!(writes(&mut rig, "scenes.raid"), json!([[null, SHOP], [null, "a scene switch"]]));
}

#[test]
fn loads_and_edits_are_writers_and_a_rewind_is_none() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["gift(1)", "press(save)", "step(2)", "save(whole)", "gift(1)", "load(purse)"]);
    rig.run(&["step(2)", "gift(5)", "load(whole)", "step(3)", "gift(9)", "step(1)", "rewind(2)"]);
    let gift = "the command `Pay`, in the palette command `gift`";
    let expected = json!([[1, gift], [2, gift], [1, "a load"], [6, gift], [1, "a load"]]);
    assert_eq!(writes(&mut rig, COINS), expected);

    std::fs::write(rig.path("price.json"), "12").unwrap();
    rig.run(&["assets.reload(price.json)", "wait(2)", "step(1)"]);
    let expected = json!([[10, "`enter` of the scene `shop`"], [12, "the edit of `price.json`"]]);
    assert_eq!(writes(&mut rig, "scenes.shop.price"), expected);
}

#[test]
fn ticks_that_do_not_repeat_are_unknown_and_those_round_them_are_not() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["gift(1)", "step(70)", "press(cheat)", "step(60)"]);
    let cheated = rig.run(&["state.get(models.purse.coins)"]);
    rig.run(&["gift(1)"]);
    let [before, gap, after] = &history(&mut rig, COINS)[..] else { panic!() };
    assert_eq!((&before["value"], &gap["value"]), (&json!(1), &cheated));
    assert_eq!((&gap["unknown_since"], &gap["tick"]), (&json!(60), &json!(120)));
    assert_says(gap["by"].as_str().unwrap(), &["unknown", "the same way twice", COINS]);
    assert_says(after["by"].as_str().unwrap(), &["`gift`"]);
}

#[test]
fn what_older_code_played_is_not_run_again_and_a_migration_is_a_reload() {
    use greenroom::prelude::*;

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Purse {
        coins: i32,
    }

    impl Model for Purse {
        fn schema() -> Schema {
            let double = |purse: &mut greenroom::state::Value| {
                let coins = purse.to::<Self>()?.coins * 2;
                greenroom::state::Value::of(&Self { coins }).map(|doubled| *purse = doubled)
            };
            Schema::new("purse", 2).step(1, double)
        }
    }

    let Some(mut rig) = shop::start() else { return };
    rig.run(&["gift(4)", "step(190)"]);
    let reloaded = tick(&mut rig);
    rig.session.replace(|| shop::with_purse(Purse { coins: 0 })).unwrap();
    rig.run(&["state.set(models.purse.coins, 9)"]);
    let older = "unknown: older code played these ticks";
    assert_eq!(
        history(&mut rig, COINS),
        [
            json!({ "tick": 60, "value": 4, "by": older, "unknown_since": 0 }),
            json!({ "tick": reloaded, "value": 4, "by": older, "unknown_since": 60 }),
            json!({ "tick": reloaded, "value": 8, "by": "a reload" }),
            json!({ "tick": reloaded, "value": 9, "by": "the palette command `state.set`" }),
        ]
    );
}

#[test]
fn asking_leaves_the_game_and_its_saves_alone() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(sell)", "press(save)", "step(5)", "saves.delete(purse)"]);
    let look = |rig: &mut Rig| ["state.dump", "saves.list", "events"].map(|it| rig.run(&[it]));
    let before = look(&mut rig);
    assert_eq!(history(&mut rig, COINS).len(), 6);
    rig.run(&["wait(2)"]);
    assert_eq!(look(&mut rig), before);
}

#[test]
fn a_path_that_never_led_anywhere_is_refused() {
    let Some(mut rig) = shop::start() else { return };
    assert_eq!(history(&mut rig, COINS), [] as [Value; 0]);
    for (path, says) in [
        ("models.purse.cions", "it has `coins`"),
        ("models.prse", "it has `purse`"),
        ("scenes.cellar.depth", "`scenes` has no `cellar`"),
        ("commands.x", "has no `commands`"),
        ("models", "more than one part"),
        ("..", "the state"),
    ] {
        assert_says(rig.refusal(&format!("state.history({path})")), &[says]);
    }
}
