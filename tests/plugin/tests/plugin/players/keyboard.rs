//! Two players at one keyboard.

use greenroom::prelude::*;
use greenroom_host::InputEvent::*;
use serde_json::json;

use super::couch::{Play, game, key, pad, pick_up, players, solo};
use crate::rig::{Drive, Rig};

#[test]
fn a_player_joins_with_keys_of_their_own_which_the_other_then_loses() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&key(Key::Space)).tick(&key(Key::Enter)).tick(&key(Key::D));
    couch.assert_sees("devices", ["0: [Keyboard]"]);

    couch.tick(&key(Key::Numpad0)).assert_sees("devices", ["0: [Keyboard]", "1: [Keyboard]"]);
    couch.tick(&[Pressed(Key::Right.into())]).assert_sees("ways", [0.0, 1.0, 0.0, 1.0]);
    couch.tick(&[Pressed(Key::A.into())]).assert_sees("ways", [-1.0, 1.0, 0.0, 0.0]);
    couch.tick(&key(Key::Numpad0)).tick(&key(Key::Space)).assert_sees("jumps", [2, 1, 0, 3]);
    couch.tick(&[FocusLost]).assert_sees("ways", [0.0; 4]);

    couch.run(&["close", "leave(1)"]);
    couch.tick(&[Pressed(Key::Right.into())]).assert_sees("ways", [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn own_keys_leave_the_gamepads_buttons_alone() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0, 1])).tick(&pad(1, Pad::North)).assert_sees("jumps", [0, 1, 0, 1]);
}

#[test]
fn each_player_rebinds_their_own_and_that_is_saved() {
    let rig = Rig::new();
    let jumps = |couch: &mut greenroom_host::Session| {
        couch.tick(&key(Key::A)).tick(&key(Key::Left));
        for (times, it) in [(1, Key::Space), (2, Key::K), (4, Key::Numpad0)] {
            (0..times).for_each(|_| _ = couch.tick(&key(it)));
        }
        couch.seen("jumps")
    };
    let Some(mut couch) = rig.play(game) else { return };
    couch.run(&["jump_with_k(1)", "wait(1)"]);
    assert_eq!(jumps(&mut couch), serde_json::json!([1, 2, 0, 3]));
    drop(couch);

    let Some(mut couch) = rig.play(game) else { return };
    assert_eq!(jumps(&mut couch), serde_json::json!([1, 4, 0, 5]));
    couch.run(&["load(options)"]);
    assert_eq!(jumps(&mut couch), serde_json::json!([2, 6, 0, 8]));
}

#[test]
fn a_player_whose_gamepad_is_gone_takes_the_keys_that_nobody_uses() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0])).tick(&key(Key::Right)).tick(&[Disconnected(0)]);
    couch.tick(&key(Key::D)).assert_sees("devices", ["0: [Keyboard]", "1: [Keyboard]"]);
    couch.assert_sees("news", ["Joined(1)", "Unplugged(0)", "Reconnected(0)"]);
}

#[test]
fn an_own_key_goes_to_its_owner_before_another_who_waits() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.run(&["add(1)"]);
    couch.tick(&key(Key::Right)).assert_sees("devices", ["0: []", "1: [Keyboard]"]);
    couch.assert_sees("walked", [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn the_key_to_join_with_works_before_the_first_player_has_pressed_any() {
    let game = || solo().players(players().bind(1, "join", [Key::Digit2]).join_with("join"));
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&key(Key::Digit2)).assert_sees("devices", ["0: [Keyboard]", "1: [Keyboard]"]);
}

#[test]
fn a_prompt_does_not_name_a_key_that_has_become_anothers() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    assert_eq!(couch.tick(&key(Key::A)).run(&["lefts"]), json!([{ "Key": "Left" }]));
    let both = json!([{ "Key": "A" }, { "Key": "Left" }]);
    assert_eq!(couch.tick(&key(Key::Right)).run(&["lefts"]), both);
}
