//! Editing and picking in the State panel.

use greenroom::prelude::*;
use serde_json::json;

use super::{game::game, get, start};
use crate::rig::{Rig, assert_says};

fn open() -> Option<Rig> {
    let mut rig = start(game)?;
    rig.run(&["step(2)", "overlay.open(State)"]);
    rig.click("odds");
    Some(rig)
}

#[test]
fn a_flag_is_flipped_and_a_variant_is_picked() {
    let Some(mut rig) = open() else { return };
    rig.click("is_open");
    rig.click("mood");
    assert_says(rig.screen(), &["Calm\nAngry\nAsleep\n"]);
    rig.click("Angry");
    assert_eq!(get(&mut rig, "models.purse.is_open"), true);
    assert_eq!(get(&mut rig, "models.purse.mood"), json!({ "Angry": { "at": "", "heat": 0.0 } }));
    assert!(!rig.screen().contains("state.set"), "only a refusal is shown");

    for row in ["purse", "odds", "spot", "Some"] {
        rig.click(row);
    }
    assert_eq!(get(&mut rig, "models.odds.spot"), json!([0.0, 0.0]));
}

#[test]
fn a_click_in_the_game_opens_its_entity_and_does_not_reach_a_paused_game() {
    let Some(mut rig) = open() else { return };
    for (point, entity) in
        [("340, 540", json!("2v1")), ("105, 395", json!("3v1")), ("200, 500", json!(null))]
    {
        let path = entity.as_str().map(|id| format!("scenes.attic#1.world.{id}"));
        assert_eq!(rig.run(&[&format!("state.pick({point})")]), json!(path), "{point}");
    }
    // Input would drop the tick that is ahead.
    rig.run(&["state.set(models.purse.coins, 1)", "step(1)", "rewind(2)"]);
    rig.click_at(vec2(340.0, 540.0));
    assert_says(rig.screen(), &["2v1", "hearts 5"]);
    rig.run(&["step(2)"]);
    assert_eq!(get(&mut rig, "models.purse.coins"), 1);
}
