//! A phone, and the ready menus.

use greenroom::prelude::*;
use greenroom_host::InputEvent;
use tempfile::TempDir;

use crate::{
    pilot::{PHONE, Pilot},
    playing::TO_THE_LANTERN,
    rig::{Player, miner, position},
};

fn tap(player: &mut Player, x: f32, y: f32) {
    for event in [InputEvent::Touched(9, vec2(x, y)), InputEvent::Lifted(9)] {
        player.0.input(event);
        player.wait(3);
    }
}

fn keys(player: &mut Player, keys: &[Key]) {
    keys.iter().for_each(|&key| player.hold(key, 3));
}

#[test]
fn an_upright_phone_starts_plays_to_the_lantern_and_pauses_by_touch_alone() {
    let saves = TempDir::new().unwrap();
    let Some(mut player) = Player::start(saves.path(), |_| {}) else { return };
    player.wait(10);
    player.0.input(InputEvent::Resized(PHONE));
    tap(&mut player, 195.0, 365.0);
    assert_eq!(player.scene(), "level");

    Pilot::with_thumbs(&mut player).follow(&format!("wait 30, {TO_THE_LANTERN}"));
    player.0.input(InputEvent::Lifted(0));
    let level = player.level();
    assert!(level["tally"]["gems"].as_u64() > Some(2) && level["edits"]["ground"].is_object());
    tap(&mut player, 352.0, 38.0);
    assert_eq!(player.scene(), "pause");
    tap(&mut player, 195.0, 340.0);
    assert_eq!(player.scene(), "level");
}

#[test]
fn it_starts_in_the_system_s_language_and_keeps_the_one_that_is_chosen() {
    use Key::{Down, Enter, Escape};
    let saves = TempDir::new().unwrap();
    let title = |system: &str, presses: &[Key]| {
        let mut player = Player::start(saves.path(), |_| {})?;
        player.0.set_languages([system]);
        player.wait(10);
        keys(&mut player, presses);
        assert_eq!(player.scene(), "title");
        drop(player);
        let mut player = Player::start(saves.path(), |_| {})?;
        player.0.set_languages([system]);
        player.wait(10);
        Some(player.0.screenshot().unwrap())
    };
    let Some(english) = title("fi", &[]) else { return };
    let [arabic, japanese] = ["ar-EG", "ja-JP"].map(|system| title(system, &[]).unwrap());
    assert!(english != arabic && english != japanese && arabic != japanese);
    let chosen = title("en", &[Down, Down, Enter, Down, Down, Down, Enter, Down, Enter, Escape]);
    assert!(chosen == Some(arabic));
}

#[test]
fn a_slot_and_a_new_key_are_there_on_another_day() {
    use Key::{Down, Enter, Escape, J, Up};
    let saves = TempDir::new().unwrap();
    let Some(mut player) = Player::start(saves.path(), |_| {}) else { return };
    let place = |player: &mut Player| miner(&player.level(), 0).map(position).unwrap();
    player.run(&["scene.goto(level)", "wait(10)"]);
    player.hold(Key::D, 30);
    player.wait(30);
    let saved_at = place(&mut player);
    // Pause, Save, the first slot, and back. Then Options, and from the bottom up to Jump.
    keys(&mut player, &[Escape, Down, Down, Enter, Enter, Escape]);
    keys(&mut player, &[Down, Enter, Up, Up, Up, Up, Enter, J]);
    player.run(&["saves.delete(run)"]);
    drop(player);

    let mut player = Player::start(saves.path(), |_| {}).unwrap();
    player.wait(10);
    keys(&mut player, &[Down, Enter, Enter]);
    player.wait(5);
    assert_eq!((player.scene(), place(&mut player)), ("pause".into(), saved_at));
    keys(&mut player, &[Escape]);
    player.hold(J, 10);
    assert!(place(&mut player).y < saved_at.y - 10.0);
}
