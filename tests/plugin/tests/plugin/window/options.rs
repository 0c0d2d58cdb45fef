//! The player's options belong to the host.

use greenroom::{WindowOptions, prelude::*};

use super::desk::{Play, game, rig, tap};
use crate::rig::Drive;

#[test]
fn they_are_kept_across_a_restart_whoever_changed_them() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    assert!(!rig.path("saves").exists(), "nothing is written until something is chosen");
    desk.run(&["choose(1, 3)", "wait(1)"]);
    desk.set_fullscreen(true);
    let chosen = desk.window_options();
    assert_eq!((chosen.size, chosen.frame_limit), (Some(uvec2(64, 64)), Some(10)));
    drop(desk);

    let mut desk = rig.play(game).unwrap();
    assert_eq!(desk.window_options(), chosen);
    assert_eq!(desk.tick([]).seen("is_fullscreen"), true);
    drop(desk);

    let resized = rig.play(|| game().size([300, 200])).unwrap().window_options();
    assert_eq!((resized.size, resized.fullscreen), (None, true));
}

#[test]
fn the_games_own_hold_until_the_player_chooses_and_when_the_file_is_damaged() {
    let (rig, game) = (rig(), || game().fullscreen());
    let Some(mut desk) = rig.play(game) else { return };
    assert!(desk.window_options().fullscreen);
    desk.tick(tap(Key::F1));
    drop(desk);
    assert_eq!(rig.play(game).unwrap().window_options(), WindowOptions::default());

    rig.write("saves/window.options", "half a fi");
    assert!(rig.play(game).unwrap().window_options().fullscreen);
}

#[test]
fn no_load_rewind_failed_switch_or_replay_changes_the_real_window() {
    let rig = rig();
    let (mut record, mut replay) = (rig.flags(), rig.flags());
    record.record = Some(rig.path("run.jsonl"));
    replay.replay = record.record.clone();
    let Some(desk) = rig.start(game, record) else { return };
    let mut desk = desk.unwrap();
    desk.run(&["save(windowed)", "wait(2)"]);
    desk.tick(tap(Key::F1)).tick([]).tick(tap(Key::F1)).tick([]).tick(tap(Key::F1));

    // The game goes through its past again, and the window stays.
    desk.run(&["rewind(5)"]);
    for was_fullscreen in [true, true, false, false, true] {
        assert_eq!(desk.tick([]).seen("is_fullscreen"), was_fullscreen);
        assert!(desk.window_options().fullscreen);
    }
    desk.run(&["rewind(2)"]);
    assert_eq!(desk.tick(tap(Key::Z)).seen("is_fullscreen"), true, "the present is back");

    desk.run(&["load(windowed)"]);
    assert_eq!(desk.tick([]).seen("is_fullscreen"), true);
    desk.tick(tap(Key::F1));
    desk.refusal("scene.push(mishap)");
    assert_eq!(desk.tick([]).seen("is_fullscreen"), false);
    assert_eq!(desk.window_options(), WindowOptions::default());
    assert_eq!((desk.window().title, desk.window().text_area), ("Desk", None));
    assert_eq!(desk.take_copied(), None);
    drop(desk);

    let (mut desk, mut fullscreen_ticks) = (rig.start(game, replay).unwrap().unwrap(), 0);
    while !desk.is_over() {
        fullscreen_ticks += u32::from(desk.tick([]).seen("is_fullscreen") == true);
        assert_eq!(desk.window_options(), WindowOptions::default());
    }
    assert!(fullscreen_ticks > 0);
}
