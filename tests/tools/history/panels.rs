use greenroom::prelude::*;

use super::{history, shop, tick};
use crate::rig::{assert_says, place};

#[test]
fn a_click_on_the_plot_goes_to_that_tick_and_looking_runs_nothing_again() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["step(20)", "gift(30)", "step(40)", "gift(-10)", "step(20)", "overlay.open(State)"]);
    let ticks = Vec::from_iter(history(&mut rig, super::COINS).iter().map(|it| it["tick"].clone()));
    rig.click("coins");
    rig.click("History");
    let updates = shop::UPDATES.get();
    assert_says(
        rig.screen(),
        &["models.purse.coins", &format!("tick {}  30  the command", ticks[0])],
    );
    rig.run(&["wait(10)", "overlay.read"]);
    assert_eq!(shop::UPDATES.get(), updates);

    // The chart's highest level is labelled at its left, and the first gift is a quarter of the way along.
    let top = place(&rig.run(&["overlay.read"]), "30");
    rig.click_at(top + Vec2::X * 110.0);
    assert_eq!(tick(&mut rig), ticks[0]);
    rig.click(&format!("tick {}  20", ticks[1]));
    rig.run(&["wait(45)"]);
    assert_eq!(tick(&mut rig), ticks[1]);
}

#[test]
fn profile_times_each_scene_and_system_and_measures_the_snapshot() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(borrow)"]);
    let paused = rig.run(&["profile(3)"]);
    assert_eq!((paused["ticks"].as_u64(), paused["frames"].as_u64()), (Some(0), Some(3)));
    let parts = paused["snapshot_bytes"].as_object().unwrap();
    let mut names = Vec::from_iter(parts.keys());
    names.sort();
    assert_eq!(names, ["commands", "engine", "models.purse", "scenes.shop#1", "systems.tax"]);

    let before = rig.run(&["resume", "wait(5)", "profile(0)"])["snapshot_bytes"].take();
    let running = rig.run(&["press(hang)", "profile(5)"]);
    assert_eq!(running["ticks"], 5);
    for pass in ["update_ms", "draw_ms"] {
        let mut owners = Vec::from_iter(running[pass].as_object().unwrap().keys());
        owners.sort();
        assert_eq!(owners, ["(engine)", "shop#1", "tax"]);
    }
    let after = &running["snapshot_bytes"];
    assert!(after["scenes.shop#1"].as_u64() > before["scenes.shop#1"].as_u64());
    assert_eq!(after["systems.tax"], before["systems.tax"]);
}

#[test]
fn the_frame_panel_has_times_only_from_when_it_is_shown() {
    let Some(mut rig) = shop::start() else { return };
    rig.run(&["press(leave)", "step(5)", "overlay.open(Frame)", "step(2)"]);
    let screen = rig.screen();
    assert_says(
        &screen,
        &["SCENES AND SYSTEMS", "\nshop#1\n", "\ntax\n", "SNAPSHOT OF", "models.purse"],
    );
    assert!(!screen.contains("cellar"), "{screen}");
    rig.run(&["press(leave)", "step(5)"]);
    assert_says(rig.screen(), &["cellar#4"]);
}
