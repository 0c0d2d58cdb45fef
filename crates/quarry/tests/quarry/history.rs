use serde_json::{Value, json};
use tempfile::TempDir;

use crate::rig::Player;

/// The level has physics, assets and entities, and the past has a switch and several keyframes.
#[test]
fn the_history_of_a_miner_s_place_is_what_each_tick_showed() {
    let saves = TempDir::new().unwrap();
    let Some(mut player) = Player::start(saves.path(), |_| {}) else { return };
    player.run(&["scene.goto(level)", "pause"]);
    let level = player.level();
    let mut world = level["world"].as_object().unwrap().iter();
    let (miner, _) = world.find(|(_, entity)| entity.get("miner").is_some()).unwrap();
    let path = format!("scenes.level.world.{miner}.transform.position");
    let get = format!("state.get({path})");

    let (mut last, mut seen) = (player.run(&[&get]), Vec::new());
    for action in ["right", "jump", "left"].into_iter().flat_map(|it| [it; 25]) {
        let tick = player.run(&[&format!("press({action})"), "pause"])["tick"].take();
        let value = player.run(&[&get]);
        if std::mem::replace(&mut last, value.clone()) != value {
            seen.push(
                json!({ "tick": tick, "value": value, "by": "`update` of the scene `level`" }),
            );
        }
    }
    let history: Vec<Value> =
        serde_json::from_value(player.run(&[&format!("state.history({path})")])).unwrap();
    assert!(seen.len() > 50 && history.ends_with(&seen), "{history:#?}");
    assert!(history.iter().all(|change| change.get("unknown_since").is_none()), "{history:#?}");
}
