//! Changing the level from outside.

use greenroom::prelude::*;

use crate::rig::{Player, miner, position};

#[test]
fn the_miner_is_picked_where_it_is_drawn_and_falls_from_where_it_is_put() {
    let saves = tempfile::tempdir().expect("there is a temporary folder");
    let Some(mut player) = Player::start(saves.path(), |_| {}) else { return };
    player.run(&["scene.goto(level)", "step(40)"]);
    let mut level = player.level();
    let stood = position(miner(&level, 0).expect("there is a miner"));
    let camera: Camera2d = serde_json::from_value(level["cameras"][0].clone()).expect("a camera");
    let Vec2 { x, y } =
        stood - camera.view(greenroom::canvas::Window { size: vec2(320.0, 180.0), scale: 1.0 }).min;
    let path = player.run(&[&format!("state.pick({}, {})", x + 3.0, y - 5.0)]);
    let path = path.as_str().expect("an entity is there");
    assert_eq!(player.run(&[&format!("state.get({path}.miner.player)")]), 0);

    let raised = serde_json::json!([stood.x + 8.0, stood.y - 24.0]);
    let raised = player.run(&[&format!("state.set({path}.transform.position, {raised})")]);
    level["world"][path.rsplit('.').next().unwrap_or_default()]["transform"]["position"] = raised;
    assert_eq!(player.level(), level);

    for (ticks, height) in [(1, 22.0..24.01), (40, -0.5..0.5)] {
        player.run(&[&format!("step({ticks})")]);
        let moved = position(miner(&player.level(), 0).expect("it lives")) - stood;
        assert!((moved.x - 8.0).abs() < 0.1 && height.contains(&-moved.y), "{moved}");
    }
}
