//! Maps that are no rooms, and saves that are damaged.

use std::fs;

use greenroom::prelude::*;
use serde_json::json;

use crate::rig::{FIRST_ROOM, Rig, level_in};

const HERO: &str = r#"<object id="2" gid="22" x="32" y="80" width="16" height="16"/>"#;
const DOOR: &str = r#"<object id="1" gid="18" x="80" y="16" width="16" height="16"/>"#;
const END: &str = "</objectgroup>";

/// The colour of a notice, and the rows of the screen that hold its first line.
const RED: u32 = 0xE8484A;
const BANNER: usize = 18;

#[test]
fn a_map_that_is_no_room_is_refused_with_its_name_and_the_place() {
    let object = |class: &str, x| format!(r#"<object id="9" type="{class}" x="{x}" y="40"/>{END}"#);
    let two_on_a_tile = object("iron", 20).replace(END, &object("wooden", 24));
    let cases = [
        (HERO, "", "no hero"),
        (DOOR, "", "no door"),
        (END, &object("ghost", 56), "an unknown object `ghost` at column 3, row 2"),
        (HERO, &HERO.repeat(2), "a second hero at column 2, row 4"),
        (END, &object("iron", 8), "a misplaced `iron` at column 0, row 2"),
        (END, &object("door", -900), "a misplaced `door` at column -57, row 2"),
        (END, &two_on_a_tile, "a misplaced `wooden` at column 1, row 2"),
        (END, &object("spikes", 56), "spikes that cannot count at column 3, row 2"),
        (r#"gid="22""#, r#"type="hero" gid="21""#, "a hero with no `facing` at column 2, row 4"),
        (r#"gid="22""#, r#"gid="23""#, "a hero with no room at column 2, row 4"),
        (r#"name="ground""#, r#"name="floor""#, "no tile layer `ground`"),
        (r#"tilewidth="16""#, r#"tilewidth="8""#, "the wrong size or shape"),
        (",0,0,0\n", ",0,0,20\n", "an unknown ground `wooden` at column 6, row 5"),
    ];
    for (old, new, problem) in cases {
        let rig = Rig::new();
        rig.edit(FIRST_ROOM, old, new);
        let error = level_in(&rig.path("assets"), FIRST_ROOM).err().expect(problem);
        assert_eq!(error.to_string(), format!("`{FIRST_ROOM}` has {problem}"));
    }
}

#[test]
fn a_refused_room_leaves_the_player_where_they_were_and_can_be_mended() {
    let ghost = format!(r#"{DOOR}<object id="9" type="ghost" x="56" y="40"/>"#);
    let cases = [
        (HERO, "<!---->", "no hero"),
        (DOOR, "<!---->", "no door"),
        (DOOR, &ghost, "an unknown object `ghost` at column 3, row 2"),
    ];
    for (good, bad, problem) in cases {
        let rig = Rig::new();
        rig.edit(FIRST_ROOM, good, bad);
        let Some(mut player) = rig.play() else { return };
        player.tap([Key::Enter]);
        player.until("a notice", |player| player.notice().is_some());
        let notice = player.notice().unwrap();
        assert!(notice.ends_with(&format!("`{FIRST_ROOM}` has {problem}")), "{notice}");
        assert_eq!(player.scene(), "welcome");

        rig.edit(FIRST_ROOM, bad, good);
        player.begin();
    }
}

#[test]
fn a_damaged_save_falls_back_to_the_one_before_and_says_so() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    assert_eq!(player.pixels_of(RED, BANNER), 0);
    player.begin();
    player.win(FIRST_ROOM);
    player.reach_room("rooms/quarter-turn.tmx");
    player.win("rooms/quarter-turn.tmx");
    player.0.stop().unwrap();

    let mut player = rig.play().unwrap();
    assert_eq!(player.notice(), None);
    player.tap([Key::Enter]);
    player.reach_room("rooms/backing-out.tmx");
    drop(player);

    let save = rig.path("saves/slot-player.save");
    let bytes = fs::read(&save).unwrap();
    fs::write(&save, &bytes[..bytes.len() / 2]).unwrap();
    let mut player = rig.play().unwrap();
    let records = json!({ FIRST_ROOM: { "moves": 7, "is_perfect": true } });
    assert_eq!(player.state("/models/progress/records"), records);
    assert!(player.notice().unwrap().contains("damaged"));
    assert!(player.pixels_of(RED, BANNER) > 100, "the notice is not on the screen");
}
