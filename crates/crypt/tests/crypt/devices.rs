//! Gamepads, fingers, the mouse, and keys of the player's choice.

use crypt::rules::Direction::{Right, Up};
use greenroom::prelude::*;
use greenroom_host::InputEvent;

use crate::rig::{FIRST_ROOM, Player, Rig};

#[test]
fn a_gamepad_plays_and_pauses() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    player.tap([Pad::South]);
    player.reach_room(FIRST_ROOM);
    player.send([0.9, 0.0].map(|tilt| InputEvent::Tilted(Pad::LeftStickUp, tilt)));
    player.tap([Pad::Up, Pad::RightBumper, Pad::Right, Pad::West, Pad::Start]);
    player.reach("pause");
    player.tap([Pad::Start]);
    player.reach("playing");
    assert_eq!(player.place(), Some((2, 2, Right, 3)));
}

fn play_by_pointing(point: fn(&mut Player, Vec2)) {
    let [play, up, turn_right, undo, pause] =
        [(128.0, 80.0), (29.0, 60.0), (47.0, 60.0), (230.0, 95.0), (230.0, 49.0)].map(Vec2::from);
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    point(&mut player, play);
    player.reach_room(FIRST_ROOM);
    [up, up, turn_right, undo, turn_right, pause].into_iter().for_each(|at| point(&mut player, at));
    player.reach("pause");
    assert_eq!(player.place(), Some((2, 2, Right, 3)));
}

#[test]
fn a_finger_plays() {
    play_by_pointing(|player, at| player.send([InputEvent::Touched(7, at), InputEvent::Lifted(7)]));
}

#[test]
fn the_mouse_plays() {
    play_by_pointing(|player, at| {
        player.send([InputEvent::PointerMoved(at)]);
        player.tap([Mouse::Left]);
    });
}

#[test]
fn a_new_key_is_kept_for_the_next_run_and_one_in_use_is_refused() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    player.run("scene.push(options)");
    // Down to `Up`, which is offered the key of `Undo` and then a free one.
    player.tap([Key::Down, Key::Down, Key::Down, Key::Enter, Key::Z, Key::I]);
    // It is saved at once, so the game need not end well.
    drop(player);

    let mut player = rig.play().unwrap();
    player.begin();
    player.tap([Key::Up, Key::I, Key::I, Key::Z]);
    assert_eq!(player.place(), Some((2, 3, Up, 1)));
}

#[test]
fn an_upright_phone_has_buttons_of_44_pixels() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    // Each of these is the middle of a button. It is hit 21 pixels away in each direction.
    let [rooms, play, up, undo] =
        [(195.0, 615.0), (195.0, 567.0), (82.0, 635.0), (312.0, 726.0)].map(Vec2::from);
    let touch =
        |player: &mut Player, at| player.send([InputEvent::Touched(7, at), InputEvent::Lifted(7)]);
    player.send([InputEvent::Resized(vec2(390.0, 844.0)), InputEvent::Rescaled(3.0)]);
    touch(&mut player, rooms + 21.0);
    player.reach("select");
    player.run("scene.goto(welcome)");
    touch(&mut player, play - 21.0);
    player.reach_room(FIRST_ROOM);
    for corner in [vec2(21.5, 21.5), vec2(-21.5, -21.5)] {
        touch(&mut player, up + corner);
        assert_eq!(player.place(), Some((2, 3, Up, 1)));
        touch(&mut player, undo + corner);
        assert_eq!(player.place(), None);
    }
}
