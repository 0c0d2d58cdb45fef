//! Changing the courtyard from outside.

use greenroom::prelude::*;

use crate::rig::Player;

#[test]
fn the_hero_is_picked_where_it_is_drawn_and_goes_on_from_where_it_is_put() {
    let Some(mut player) = Player::start(|flags| flags.size = Some(uvec2(160, 90))) else { return };
    player.run(&["step(10)"]);
    let court = player.court();
    let (stood, id) = (court.hero(), court.0["hero"]["entity"].as_str().expect("it has an id"));
    let mut pick = |x, y| player.run(&[&format!("state.pick({x}, {y})")]);
    let is_hero =
        |path: &serde_json::Value| path.as_str().is_some_and(|it| it.ends_with(&format!(".{id}")));
    let path = (40..80).step_by(4).map(|y| pick(80, y)).find(is_hero).expect("it is in the middle");
    assert!(!is_hero(&pick(20, 80)));

    let (path, raised) = (path.as_str().unwrap_or_default(), stood.y + 1.0);
    player.run(&[&format!("state.set({path}.transform3d.position.1, {raised})"), "step(1)"]);
    assert!((player.court().hero() - stood - Vec3::Y).length() < 0.1);
}
