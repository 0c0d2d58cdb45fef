//! The action sample, played by two at one keyboard.

use greenroom::media::Image;
use greenroom_tests::Comparison;
use serde_json::{Value, json};

use crate::{
    crypt::wait_for_scene,
    rig::{FileServer, QUARRY, Tab, WebGl},
};

fn level(tab: &mut Tab) -> Value {
    tab.exec("state.dump")["scenes"].as_object().unwrap().values().next().unwrap().clone()
}

/// Where each player's miner is.
fn miners(tab: &mut Tab) -> Vec<Value> {
    let level = level(tab);
    let all = level["world"].as_object().unwrap().values();
    let mut miners = Vec::from_iter(all.filter(|it| it.get("miner").is_some()));
    miners.sort_by_key(|it| it["miner"]["player"].as_u64());
    miners.into_iter().map(|it| it["transform"]["position"].clone()).collect()
}

fn play(webgl: WebGl, renderer: &str) -> Option<Image> {
    let mut tab = Tab::open(webgl, [640, 360])?;
    let server = FileServer::new(&QUARRY);
    tab.play(&server.url);
    assert_eq!(tab.eval("[greenroom.renderer, document.title]"), json!([renderer, "Quarry"]));
    tab.press("Enter");
    wait_for_scene(&mut tab, "level");
    tab.exec("pause");

    // The first player runs up against a step, and the second joins there and runs back to the wall.
    tab.key("keyDown", "KeyD");
    tab.exec("step(130)");
    tab.key("keyUp", "KeyD");
    tab.key("keyDown", "Digit2");
    tab.key("keyDown", "ArrowLeft");
    tab.exec("step(170)");
    let near = |at: &Value, x: f64| (at[0].as_f64().unwrap() - x).abs() < 0.1 && at[1] == 216.0;
    let [first, second] = &miners(&mut tab)[..] else { panic!("nobody has joined") };
    assert!(near(first, 219.0) && near(second, 5.0), "{first}, {second}");
    let picture = tab.screenshot(&format!("quarry-{renderer}"));
    tab.assert_untroubled();

    // The level's start was saved, and outlives the page.
    tab.play(&server.url);
    tab.let_it_tick();
    tab.press("Enter");
    wait_for_scene(&mut tab, "level");
    assert_eq!(level(&mut tab)["start"]["map"], 0);
    assert!(near(&miners(&mut tab)[0], 56.0));
    tab.assert_untroubled();
    Some(picture)
}

#[test]
fn two_players_run_alike_with_and_without_webgl_2() {
    let Some((gl2, gl1)) = play(WebGl::Two, "gl2").zip(play(WebGl::One, "gl1")) else { return };
    // The clock and the miners' poses depend on when the game was paused.
    Comparison::new(&gl1, &gl2, 24).assert_at_most(gl2.pixels().len() / 100, "quarry in a browser");
}
