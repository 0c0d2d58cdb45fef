//! Who has which device, through reloads, loads, rewinds and replays.

use greenroom::{Random, prelude::*};
use greenroom_host::{InputEvent, InputEvent::*};
use serde_json::json;

use super::couch::{Play, game, key, pad, pick_up};
use crate::rig::{Drive, Rig};

/// Two share the keyboard and one has a gamepad, whose cable is loose.
///
/// They join at once, because a load does not take back a join: see the last tests here.
fn three_players(tick: u64) -> Vec<InputEvent> {
    if tick <= 3 {
        let label = Labelled(Key::A, "Q".into());
        return [key(Key::A), key(Key::Left), pick_up(&[1]), vec![label]].concat();
    }
    let mut random = Random::new(tick);
    let mut event = || {
        let key = [Key::A, Key::D, Key::Space, Key::Left, Key::Right, Key::Numpad0];
        let key = key[random.int(0..6) as usize].into();
        match random.int(0..12) {
            0..3 => vec![Pressed(key)],
            3..8 => vec![Released(key)],
            8 => vec![Gamepad(1, Pad::LeftStickRight, random.unit())],
            9 => [pad(1, Pad::North), pad(1, Pad::North)].concat(),
            10 => vec![PlayerAction(2, "left".into())],
            _ => vec![Disconnected(1), Connected(1)],
        }
    };
    [event(), event()].concat()
}

#[test]
fn three_players_survive_the_five_changes() {
    let end = Rig::new().assert_survives_five_changes_with(game, 120, three_players);
    let Some(end) = end else { return };
    let couch = &end["scenes"]["couch#1"];
    assert_eq!(couch["devices"], json!(["0: [Keyboard]", "1: [Keyboard]", "2: [Gamepad(1)]"]));
    for player in 0..3 {
        assert!(couch["jumps"][player].as_u64() > Some(1) && couch["walked"][player] != 0.0);
    }
    assert!(couch["news"].to_string().contains("Reconnected(2)"));
}

#[test]
fn joins_and_plugs_are_rewound_reloaded_and_replayed() {
    let rig = Rig::new();
    let (mut record, mut replay) = (rig.flags(), rig.flags());
    record.record = Some(rig.path("run.jsonl"));
    replay.replay = record.record.clone();
    let Some(couch) = rig.start(game, record) else { return };
    let mut couch = couch.unwrap();
    couch.tick(&pick_up(&[0])).tick(&pick_up(&[1])).tick(&[Disconnected(0)]).tick(&[]);
    let end = couch.state("");

    couch.run(&["rewind(3)"]);
    couch.assert_sees("devices", ["0: [Gamepad(0)]"]).replace(game).unwrap();
    assert_eq!(couch.run(&["prompt(0)"]), "Pad north");
    assert_eq!(couch.tick(&[]).tick(&[]).tick(&[]).state(""), end);
    couch.assert_sees("news", ["Joined(1)", "Unplugged(0)"]);
    drop(couch);

    // What is plugged in during a replay is no part of it.
    let mut couch = rig.start(game, replay).unwrap().unwrap();
    while !couch.is_over() {
        couch.tick(&[Connected(7)]);
    }
    assert_eq!(couch.state(""), end);
}

#[test]
fn whoever_takes_over_from_a_rewind_finds_the_gamepads_of_the_present() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0, 1])).tick(&[]).tick(&[]).tick(&[]).tick(&[Disconnected(1)]);
    couch.run(&["rewind(4)"]);
    couch.tick(&[Connected(2), Connected(3)]).assert_sees("news", ["Joined(1)"]);
    assert_eq!(couch.run(&["gamepads"]), 2);

    couch.tick(&pad(0, Pad::North)).tick(&[]).assert_sees("jumps", [1, 0, 0, 1]);
    couch.assert_sees("news", ["Joined(1)", "Unplugged(1)"]);
    assert_eq!(couch.run(&["gamepads"]), 3);
}

/// Leaves a save of a game that was played so.
fn save_after(rig: &Rig, events: &[InputEvent]) -> Option<()> {
    rig.play(game)?.tick(events).run(&["jump_with_k(0)", "wait(1)", "save(yesterday)"]);
    Some(())
}

#[test]
fn a_saves_players_wait_for_the_devices_of_today() {
    let rig = Rig::new();
    let yesterday = [pick_up(&[0, 1, 2]), vec![Labelled(Key::K, "Л".into())]].concat();
    let Some(()) = save_after(&rig, &yesterday) else { return };

    let mut couch = rig.play(game).unwrap();
    couch.tick(&[Connected(1)]).tick(&key(Key::Enter)).run(&["load(options)", "load(yesterday)"]);
    couch.tick(&key(Key::A)).assert_sees("devices", ["0: [Keyboard]", "1: []", "2: []"]);
    couch.assert_sees("news", ["Joined(1)", "Joined(2)", "Unplugged(1)", "Unplugged(2)"]);
    assert_eq!([couch.run(&["gamepads"]), couch.run(&["prompt(0)"])], [json!(1), json!("K")]);
    couch.tick(&pad(1, Pad::North));
    couch.assert_sees("devices", ["0: [Keyboard]", "1: [Gamepad(1)]", "2: []"]);
}

#[test]
fn those_who_have_joined_today_join_the_save() {
    let rig = Rig::new();
    let Some(()) = save_after(&rig, &pick_up(&[0])) else { return };

    let mut couch = rig.play(game).unwrap();
    couch.run(&["load(yesterday)"]);
    couch.tick(&[]).assert_sees("news", [""; 0]);
    couch.tick(&pick_up(&[1, 0])).run(&["load(yesterday)"]);
    couch.tick(&[]).assert_sees("news", ["Joined(1)"]);
    couch.assert_sees("devices", ["0: [Gamepad(1)]", "1: [Gamepad(0)]"]);
}
