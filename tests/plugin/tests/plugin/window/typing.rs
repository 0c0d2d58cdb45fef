use greenroom::{Edit, Typing, prelude::*};
use greenroom_host::InputEvent::{self, *};
use serde_json::{Value, json};

use super::desk::{FIELD, Play, game, rig, tap};
use crate::rig::Drive;

#[test]
fn while_text_is_wanted_letters_type_and_press_nothing() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    assert_eq!(desk.tick(tap(Key::Space)).window().text_area, Some(FIELD));
    desk.tick(
        [tap(Key::D), tap(Key::Space), tap(Key::Backquote), [Typed('d'), Typed(' ')]].concat(),
    );
    desk.tick(InputEvent::composing("にほん", 2)).tick([]);
    assert_eq!(desk.seen("composition"), json!(["にほん", 6]));
    desk.tick(InputEvent::typed("日本").chain([Edited(Edit::WordLeft, true)]));
    assert_eq!([desk.seen("name"), desk.seen("composition")], [json!("d 日本"), Value::Null]);
    assert_eq!(
        [desk.seen("edits"), desk.seen("walked")],
        [json!([["WordLeft", true]]), json!(0.0)]
    );

    assert_eq!(desk.tick(tap(Key::Enter)).window().text_area, None);
    assert_eq!(desk.tick(tap(Key::D)).seen("walked"), 1.0);
}

#[test]
fn a_paste_is_cleaned_and_bounded() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    desk.tick(tap(Key::Enter)).type_text("\u{feff}a\r\nb\rc\0\u{1b}\u{85}\td\n\n");
    let clean = "a\nb\nc\td\n\n";
    assert_eq!(desk.tick([]).seen("name"), clean);
    desk.type_text(&"é".repeat(1 << 20));
    assert_eq!(desk.tick([]).seen("name"), clean.to_owned() + &"é".repeat(Typing::MAX_CHARS));
}

#[test]
fn a_copy_reaches_the_clipboard_once() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    desk.tick(tap(Key::Enter)).tick([Typed('a'), Edited(Edit::Copy, false)]).tick([]);
    assert_eq!(desk.take_copied().as_deref(), Some("a"));
    desk.run(&["rewind(2)", "wait(3)"]);
    assert_eq!((desk.take_copied(), desk.seen("name")), (None, json!("a")));
}

#[test]
fn text_the_title_and_the_cursor_survive_the_five_changes() {
    let end = rig().assert_survives_five_changes_with(game, 48, |tick| match tick % 8 {
        _ if tick == 8 => tap(Key::Enter).into(),
        _ if tick < 8 => Vec::new(),
        1 => InputEvent::composing("´", 1).collect(),
        4 => InputEvent::typed("é").collect(),
        5 => vec![MouseMoved(Vec2::X), Touched(7, Vec2::ONE), Lifted(7)],
        _ => Vec::new(),
    });
    let Some(end) = end else { return };
    assert_eq!(end["engine"]["window"]["title"], "ééééé");
    assert_eq!(
        [&end["scenes"]["desk#1"]["aim"][0], &end["scenes"]["desk#1"]["taps"]],
        [&json!(5.0), &json!(5)]
    );
}
