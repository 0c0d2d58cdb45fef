//! A room, a sprite or a rule changes while the player is in the middle of a room.

use crypt::rules::{
    Direction::{Down, Right, Up},
    Rules,
};
use greenroom::prelude::*;
use greenroom_tests::{read_png, write_png};

use crate::rig::{FIRST_ROOM, Player, Rig};

/// Iron at column 4, row 2.
const IRON: &str = r#"<object id="9" gid="21" x="64" y="48" width="16" height="16"/>"#;

/// The hero is at column 2, row 2, and faces right.
fn under_way(rig: &Rig) -> Option<Player> {
    let mut player = rig.play()?;
    player.begin();
    player.tap([Key::Up, Key::Up, Key::E]);
    Some(player)
}

fn add(rig: &Rig, player: &mut Player, object: &str) {
    rig.edit(FIRST_ROOM, "</objectgroup>", &format!("{object}</objectgroup>"));
    player.run(&format!("assets.reload({FIRST_ROOM})"));
}

#[test]
fn a_skeleton_that_is_added_to_the_room_is_there_to_be_killed() {
    let rig = Rig::new();
    let Some(mut player) = under_way(&rig) else { return };
    add(&rig, &mut player, IRON);
    player.tap([Key::Right]);
    assert_eq!(player.place(), Some((2, 2, Right, 4)));
    player.tap([Key::Right]);
    assert_eq!(player.place(), Some((3, 2, Right, 5)));
}

#[test]
fn a_hero_who_is_left_no_room_goes_back_only_as_far_as_needed() {
    let rig = Rig::new();
    let Some(mut player) = under_way(&rig) else { return };
    add(&rig, &mut player, &IRON.replace(r#"x="64""#, r#"x="48""#));
    player.tap([Key::Left]);
    assert_eq!(player.place(), Some((1, 2, Up, 3)));
}

#[test]
fn an_edit_that_spoils_the_room_is_reported_and_the_last_good_room_plays_on() {
    let rig = Rig::new();
    let Some(mut player) = under_way(&rig) else { return };
    let objects = format!(r#"{IRON}<object id="10" type="ghost" x="20" y="20"/></objectgroup>"#);
    rig.edit(FIRST_ROOM, "</objectgroup>", &objects);
    // The file is a sound map, so the host takes it. It is the game that objects.
    assert!(player.0.exec(&format!("assets.reload({FIRST_ROOM})")).is_err());
    // It is saved again, and the host notices that only in the middle of the next change.
    rig.edit(FIRST_ROOM, r#"id="10" type"#, r#"id="11" type"#);
    std::thread::sleep(std::time::Duration::from_millis(300));
    // New code and a rewind each make another game, which gets the last good room too.
    player.0.replace(crypt::game).unwrap();
    player.run("rewind(0)");
    player.tap([Key::Right]);
    assert_eq!(player.place(), Some((3, 2, Right, 4)));
    let troubles = player.run("troubles").to_string();
    assert!(troubles.contains("`ghost` at column 1, row 1"), "{troubles}");
}

#[test]
fn a_sprite_that_is_repainted_shows_at_once() {
    const MAGENTA: u32 = 0xFF00FF;
    let rig = Rig::new();
    let Some(mut player) = under_way(&rig) else { return };
    assert_eq!(player.pixels_of(MAGENTA, 144), 0);

    let sheet = read_png(rig.path("assets/hero.png"));
    let paint = |pixel: &[u8; 4]| [0xFF, 0x00, 0xFF, pixel[3]];
    let repainted = Image::new(sheet.size(), sheet.pixels().iter().flat_map(paint).collect());
    write_png(rig.path("assets/hero.png"), &repainted.unwrap());
    // No command this time: the host notices the file.
    player.until("the new sprite", |player| player.pixels_of(MAGENTA, 144) > 50);
    assert_eq!(player.place(), Some((2, 2, Right, 3)));
}

#[test]
fn a_changed_rule_holds_from_the_next_move() {
    let rig = Rig::new();
    let Some(mut player) = under_way(&rig) else { return };
    // Only the corner is in the way of this turn.
    player.tap([Key::E]);
    assert_eq!(player.place(), Some((2, 2, Right, 3)));

    let lenient = Rules { turn_sweeps_corner: false, ..Rules::default() };
    player.0.replace(move || crypt::game_with(lenient)).unwrap();
    player.tap([Key::E]);
    assert_eq!(player.place(), Some((2, 2, Down, 4)));
    player.tap([Key::Z, Key::Z]);
    assert_eq!(player.place(), Some((2, 2, Up, 2)));
}
