//! The action sample, played by two at one keyboard, and by touch.

use greenroom::media::Image;
use greenroom_tests::Comparison;
use serde_json::{Value, json};

use crate::{
    crypt::wait_for_scene,
    rig::{FileServer, QUARRY, Tab, WebGl},
};

pub(crate) fn only_scene(tab: &mut Tab) -> Value {
    tab.exec("state.dump")["scenes"].as_object().unwrap().values().next().unwrap().clone()
}

/// Where each player's miner is.
fn miners(tab: &mut Tab) -> Vec<Value> {
    let level = only_scene(tab);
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
    assert_eq!(only_scene(&mut tab)["start"]["map"], 0);
    assert!(near(&miners(&mut tab)[0], 56.0));
    tab.assert_untroubled();
    Some(picture)
}

#[test]
#[ignore = "builds physics for the web"]
fn two_players_run_alike_with_and_without_webgl_2() {
    let Some((gl2, gl1)) = play(WebGl::Two, "gl2").zip(play(WebGl::One, "gl1")) else { return };
    // The clock and the miners' poses depend on when the game was paused.
    Comparison::new(&gl1, &gl2, 24).assert_at_most(gl2.pixels().len() / 100, "quarry in a browser");
}

#[test]
#[ignore = "builds physics for the web"]
fn it_is_played_with_two_thumbs() {
    const NEW_GAME: [u32; 2] = [320, 150];
    const STICK: [u32; 2] = [74, 286];
    const JUMP: [u32; 2] = [588, 277];
    const PAUSE: [u32; 2] = [602, 38];
    let Some(mut tab) = Tab::open(WebGl::One, [640, 360]) else { return };
    tab.play(&FileServer::new(&QUARRY).url);
    tab.let_it_tick();
    tab.tap(NEW_GAME);
    wait_for_scene(&mut tab, "level");
    tab.exec("pause");
    let place = |tab: &mut Tab| serde_json::from_value::<[f64; 2]>(miners(tab).remove(0)).unwrap();

    // One thumb runs up against a step, and holds on while the other jumps onto it.
    let pushed = [STICK[0] + 50, STICK[1]];
    tab.touch("touchStart", &[(0, STICK)]);
    tab.touch("touchMove", &[(0, pushed)]);
    tab.exec("step(130)");
    let at_the_step = place(&mut tab);
    assert!((at_the_step[0] - 219.0).abs() < 0.1, "{at_the_step:?}");
    tab.touch("touchStart", &[(0, pushed), (1, JUMP)]);
    tab.exec("step(20)");
    tab.screenshot("quarry-touch");
    tab.touch("touchEnd", &[]);
    tab.exec("step(40)");
    let on_it = place(&mut tab);
    assert!(on_it[0] > at_the_step[0] + 5.0 && on_it[1] < at_the_step[1] - 5.0, "{on_it:?}");
    tab.exec("step(10)");
    assert!(place(&mut tab)[0] - on_it[0] < 0.1, "it runs on, though the stick is let go");

    tab.exec("resume");
    tab.tap(PAUSE);
    wait_for_scene(&mut tab, "pause");
    tab.assert_untroubled();
}

#[test]
#[ignore = "builds physics for the web"]
fn the_browsers_language_comes_first_and_the_players_choice_is_kept() {
    let Some(mut tab) = Tab::open(WebGl::One, [640, 360]) else { return };
    let server = FileServer::new(&QUARRY);
    tab.prepare("Object.defineProperty(navigator, 'languages', { value: ['de', 'ar-EG', 'en'] })");
    let title = |tab: &mut Tab, name| {
        tab.play(&server.url);
        tab.let_it_tick();
        tab.screenshot(name);
        tab.exec("state.dump")
    };
    title(&mut tab, "quarry-arabic");
    // From the options' first row down to the language, and on to the one after the first choice.
    // They are English, Arabic and Japanese.
    tab.exec("scene.push(options)");
    for key in ["ArrowDown", "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter"] {
        tab.press(key);
    }
    tab.screenshot("quarry-options");
    assert_eq!(title(&mut tab, "quarry-chosen")["models"]["language"], json!({ "chosen": "ja" }));
    tab.assert_untroubled();
}
