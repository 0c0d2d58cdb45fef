use std::collections::BTreeSet;

use greenroom::prelude::*;
use greenroom_host::InputEvent;
use greenroom_tests::read_png;
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    pilot::Pilot,
    rig::{Player, in_crate, miner, position, with},
};

/// Through the cracked rock, and to the first lantern.
pub(crate) const TO_THE_LANTERN: &str =
    "run 12, jump 15, run 16, jump 19, run 33, jump 38, run 48, dig, run 49, dig, run 62";

fn in_the_level(saves: &TempDir) -> Option<Player> {
    let mut player = Player::start(saves.path(), |_| {})?;
    player.run(&["scene.goto(level)", "wait(10)"]);
    Some(player)
}

fn places(player: &mut Player) -> [Option<f32>; 2] {
    let level = player.level();
    [0, 1].map(|it| miner(&level, it).map(|miner| position(miner).x.round()))
}

/// The second miner wears a colour that nothing else has.
fn panes_with_the_mate(player: &mut Player) -> BTreeSet<usize> {
    let [miner, mate] = ["miner", "mate"].map(|it| read_png(in_crate(&format!("assets/{it}.png"))));
    let overalls =
        mate.pixels().iter().find(|it| !miner.pixels().contains(it)).expect("it differs");
    let picture = player.0.screenshot().expect("there is a frame");
    let halves = picture.pixels().chunks(160).enumerate();
    halves.filter(|(_, half)| half.contains(overalls)).map(|(nth, _)| nth % 2).collect()
}

#[test]
fn a_checkpoint_keeps_the_gems_and_the_broken_rock_for_another_day() {
    let saves = TempDir::new().unwrap();
    let Some(mut player) = in_the_level(&saves) else { return };
    Pilot::new(&mut player).follow(TO_THE_LANTERN);
    let kept = |level: Value| (level["tally"]["gems"].clone(), level["edits"].clone());
    let before = kept(player.level());
    assert!(before.0.as_u64() > Some(2) && before.1["ground"].is_object(), "{before:?}");
    player.0.stop().unwrap();

    let mut player = Player::start(saves.path(), |_| {}).unwrap();
    player.wait(10);
    player.hold(Key::Enter, 10);
    assert_eq!(kept(player.level()), before);
    // The tunnel is still open, and beyond it is a chasm.
    player.hold(Key::A, 300);
    player.wait(60);
    assert_eq!(player.level()["tally"]["mishaps"], 1);
    assert_eq!(places(&mut player), [Some(61.5 * 16.0), None]);
}

#[test]
fn a_beetle_charges_at_a_miner_stops_at_the_edge_and_hurts_one_who_comes_over() {
    let saves = TempDir::new().unwrap();
    let Some(mut player) = in_the_level(&saves) else { return };
    Pilot::new(&mut player).follow("run 12, jump 15, run 16, jump 19, run 33");
    let mut minds = Vec::new();
    for _ in 0..1500 {
        let level = player.level();
        let beetle = with(&level, "beetle").min_by_key(|it| position(it).x as i32).unwrap();
        minds.push(beetle["enemy"]["mind"]["state"].clone());
        minds.dedup();
        if minds.ends_with(&["alert", "charge", "walk"].map(Value::from)) {
            break;
        }
        player.wait(2);
    }
    assert!(minds.ends_with(&["alert", "charge", "walk"].map(Value::from)), "{minds:?}");

    Pilot::new(&mut player).follow("peace, wait 240, jump 37");
    player.wait(900);
    assert_eq!(player.level()["tally"]["mishaps"], 1);
}

#[test]
fn a_second_player_joins_takes_the_arrows_has_half_the_screen_and_leaves() {
    let saves = TempDir::new().unwrap();
    let Some(mut player) = in_the_level(&saves) else { return };
    player.hold(Key::Right, 20);
    player.wait(40);
    let [Some(first), None] = places(&mut player) else { panic!("one player is not alone") };
    assert!(first > 70.0);

    player.hold(Key::Digit2, 1);
    player.hold(Key::Left, 20);
    let [Some(stayed), Some(second)] = places(&mut player) else { panic!("nobody has joined") };
    assert!(stayed == first && second < first - 20.0);
    player.wait(60);
    assert_eq!(panes_with_the_mate(&mut player), [0, 1].into());

    Pilot::new(&mut player).follow("run 12, jump 15, run 16, jump 19, run 30");
    let [Some(ahead), Some(behind)] = places(&mut player) else { panic!("a miner is gone") };
    assert!(ahead > 400.0 && behind < 100.0);
    player.wait(60);
    assert_eq!(panes_with_the_mate(&mut player), [1].into());

    for key in [Key::Escape, Key::S, Key::S, Key::S, Key::Enter, Key::Escape] {
        player.hold(key, 3);
    }
    assert_eq!((player.scene(), places(&mut player)[1]), ("level".into(), None));
}

#[test]
fn a_gamepad_joins_rumbles_and_pauses_the_game_when_it_is_unplugged() {
    let saves = TempDir::new().unwrap();
    let Some(mut player) = in_the_level(&saves) else { return };
    // The first player leads to the chasm, where the second joins and runs into it.
    Pilot::new(&mut player).follow("run 12, jump 15, run 16, jump 19, run 33");
    let mut send = |event, ticks| {
        player.0.input(event);
        player.wait(ticks);
    };
    send(InputEvent::Connected(3), 1);
    send(InputEvent::Gamepad(3, Pad::Start, 1.0), 1);
    send(InputEvent::Gamepad(3, Pad::Start, 0.0), 1);
    assert!(player.scene() == "level" && places(&mut player)[1].is_some());

    player.0.input(InputEvent::Gamepad(3, Pad::LeftStickRight, 1.0));
    let rumble = (0..300).find_map(|_| {
        player.wait(1);
        player.0.next_rumble()
    });
    assert_eq!(rumble, Some((3, Rumble::new(1.0, 0.3))));

    player.0.input(InputEvent::Disconnected(3));
    player.wait(3);
    assert_eq!(player.scene(), "pause");
}
