//! Joining, leaving and unplugging.

use greenroom::{Players, prelude::*};
use greenroom_host::InputEvent::*;

use super::couch::{Play, game, key, pad, pick_up, players, solo};
use crate::rig::{Drive, Rig, assert_says, message};

const RIGHT: Pad = Pad::LeftStickRight;

#[test]
fn a_press_joins_the_next_player_and_does_nothing_else() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&[]).assert_sees("devices", ["0: []"]);
    couch.tick(&pad(4, Pad::North)).assert_sees("jumps", [1, 0, 0, 1]);
    couch.tick(&pad(2, RIGHT)).assert_sees("devices", ["0: [Gamepad(4)]"]);

    // A trigger goes on moving after the press that joins.
    couch.tick(&[Gamepad(2, Pad::North, 0.6)]).tick(&[Gamepad(2, Pad::North, 1.0)]);
    couch.assert_sees("jumps", [1, 0, 0, 1]).assert_sees("news", ["Joined(1)"]);
    couch.tick(&[Gamepad(2, Pad::North, 0.0)]);
    couch.tick(&[pad(4, Pad::North), pad(2, Pad::North)].concat());
    couch.assert_sees("jumps", [2, 1, 0, 2]);

    couch.tick(&[Gamepad(4, RIGHT, 0.25), Gamepad(2, Pad::Left, 1.0)]);
    couch.assert_sees("ways", [0.25, -1.0, 0.0, -0.75]);

    // There is no room for a fourth, who still counts as someone.
    couch.tick(&pick_up(&[0, 1])).tick(&pad(1, Pad::North)).assert_sees("jumps", [2, 1, 0, 3]);
    couch.assert_sees("devices", ["0: [Gamepad(4)]", "1: [Gamepad(2)]", "2: [Gamepad(0)]"]);
}

#[test]
fn an_unplugged_gamepad_lets_go_and_comes_back_to_its_player() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0, 1, 2])).tick(&[0, 1, 2].map(|it| Gamepad(it, RIGHT, 1.0)));
    couch.tick(&[Disconnected(0), Disconnected(1)]).assert_sees("ways", [0.0, 0.0, 1.0, 1.0]);
    couch.assert_sees("devices", ["0: []", "1: []", "2: [Gamepad(2)]"]);

    couch.tick(&[Connected(1)]).tick(&pad(1, Pad::North)).assert_sees("jumps", [0, 1, 0, 1]);
    couch.tick(&pick_up(&[3])).tick(&[Connected(0)]);
    couch.assert_sees("devices", ["0: [Gamepad(3)]", "1: [Gamepad(1)]", "2: [Gamepad(2)]"]);
    let plugs = ["Unplugged(0)", "Unplugged(1)", "Reconnected(1)", "Reconnected(0)"];
    couch.assert_sees("news", [&["Joined(1)", "Joined(2)"][..], &plugs].concat());
}

#[test]
fn keys_stand_in_for_a_gamepad_until_it_is_back() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0, 1])).tick(&[Disconnected(1)]).tick(&key(Key::Escape));
    couch.assert_sees("devices", ["0: [Gamepad(0)]", "1: []", "2: [Keyboard]"]);
    couch.tick(&key(Key::Numpad0)).tick(&pick_up(&[1])).assert_sees("jumps", [0, 1, 0, 1]);
    assert_eq!(couch.seen("devices/1"), "1: [Keyboard, Gamepad(1)]");
}

#[test]
fn a_player_who_is_alone_has_every_device() {
    let game = || solo().bind("join", [Pad::Start]).players(players().join_with("join"));
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&key(Key::Space)).tick(&pad(0, Pad::North)).tick(&pad(0, Pad::Start));
    couch.assert_sees("devices", ["0: [Gamepad(0)]"]);
    couch.tick(&key(Key::Space)).assert_sees("jumps", [3, 0, 0, 3]);

    // The gamepad that they have put down takes its stick along when it joins.
    couch.tick(&[Gamepad(0, RIGHT, 0.25)]).assert_sees("ways", [0.25, 0.0, 0.0, 0.25]);
    couch.tick(&pad(0, Pad::Start)).tick(&[]).assert_sees("ways", [0.0; 4]);
    couch.assert_sees("devices", ["0: [Keyboard]", "1: [Gamepad(0)]"]);
}

#[test]
fn the_game_closes_the_door_removes_players_and_swaps_gamepads() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0, 1])).run(&["close", "assign(0, 1)", "assign(1, 0)"]);
    couch.tick(&pick_up(&[2])).tick(&[Gamepad(0, RIGHT, 1.0)]);
    couch.assert_sees("devices", ["0: [Gamepad(1)]", "1: [Gamepad(0)]"]);
    couch.assert_sees("ways", [0.0, 1.0, 0.0, 1.0]).run(&["leave(1)"]);
    couch.tick(&[]).assert_sees("ways", [0.0; 4]).assert_sees("news", ["Joined(1)", "Left(1)"]);
}

#[test]
fn a_menu_takes_anyones_press_from_that_player_alone() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0, 1])).run(&["menu"]);
    couch.tick(&[]).tick(&[Gamepad(1, Pad::South, 1.0)]).tick(&[]).assert_sees("choices", 1);
    couch.tick(&[Gamepad(0, Pad::South, 1.0)]).assert_sees("confirms", [1, 0, 0, 1]);
}

#[test]
fn a_script_presses_for_any_player() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.run(&["press(jump)", "wait(1)", "press(jump, 2)", "wait(1)", "press('jump', 2)"]);
    couch.assert_sees("jumps", [1, 0, 2, 3]).assert_sees("news", ["Joined(2)"]);
    assert_says(couch.refusal("press(jump, 3)"), &["no player `3`", "room for 3"]);
    assert_says(couch.refusal("press(jmup, 1)"), &["did you mean `jump`"]);
}

#[test]
fn mistakes_are_named() {
    let rig = Rig::new();
    let Some(mut couch) = rig.play(solo) else { return };
    assert_says(couch.refusal("leave(0)"), &["has no players"]);
    assert_says(couch.refusal("prompt(1)"), &["no player 1", "room for 1"]);
    for (players, part) in [
        (Players::new(0), "cannot have 0 players"),
        (Players::new(usize::MAX), "cannot have"),
        (Players::new(2).bind(2, "jump", [Key::J]), "no player 2"),
        (Players::new(2).join_with("jion"), "no action `jion`"),
    ] {
        let started = rig.start(move || solo().players(players.clone()), rig.flags());
        assert_says(message(started.expect("there is a device")), &[part]);
    }
}
