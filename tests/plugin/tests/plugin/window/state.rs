//! The cursor, the icon, the focus and the close button.

use greenroom::prelude::*;
use greenroom_host::{CursorState, InputEvent::*, Session};
use serde_json::json;

use super::desk::{Dialog, Play, game, rig};
use crate::rig::{Drive, assert_says};

fn is_captured(desk: &Session) -> bool {
    matches!(desk.window().cursor, CursorState::Captured)
}

#[test]
fn the_cursor_is_captured_only_while_its_scene_is_played() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    desk.tick([MouseMoved(vec2(3.0, 1.0)), MouseMoved(vec2(-1.0, 1.0))]).tick([]);
    assert_eq!(desk.seen("aim"), json!([2.0, 2.0]));
    assert!(is_captured(&desk));
    for [away, back] in [
        ["scene.push(dialog)", "scene.pop"],
        ["pause", "resume"],
        ["rewind(1)", "wait(2)"],
        ["overlay.open(Scenes)", "overlay.close"],
    ] {
        desk.run(&[away]);
        assert!(!is_captured(&desk), "{away}");
        desk.run(&[back]);
        assert!(is_captured(&desk), "{back}");
    }
}

#[test]
fn a_picture_that_no_system_would_show_is_refused_by_name() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    desk.run(&["point(3)"]);
    assert_says(desk.refusal("point(4)"), &["small.png", "[4, 0]"]);
    assert_says(desk.refusal("point_wide"), &["wide.png", "[513, 1]"]);
    assert_says(desk.refusal("wide_icon"), &["wide.png", "too large for an icon"]);
    assert!(matches!(desk.window().cursor, CursorState::Image(_, UVec2 { x: 3, y: 0 })));
    assert_eq!(desk.window().icon.map(|icon| icon.size()), Some(uvec2(4, 4)));
}

#[test]
fn a_loss_of_focus_is_heard_and_lets_go_but_a_load_is_none() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    desk.tick([Pressed(Key::D.into())]).tick([Focused(false), Focused(true)]).tick([Focused(true)]);
    desk.run(&["save(here)", "load(here)", "wait(2)"]);
    assert_eq!([desk.seen("focus"), desk.seen("walked")], [json!([false, true]), json!(1.0)]);
}

#[test]
fn off_screen_the_machines_languages_are_not_known() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    assert_eq!(desk.seen("platform"), json!([[], true]));
    desk.set_languages(["pt-BR", "", "en", "ja"]);
    desk.tick([]).set_languages(["he", "en"]);
    desk.tick([CanQuit(false)]).run(&["scene.goto(desk)"]);
    assert_eq!(desk.state("/scenes/desk#2/platform"), json!([["he", "en"], false]));
}

#[test]
fn what_the_answer_to_the_close_button_starts_survives_a_load() {
    let rig = rig();
    let hiding = || game().on_close(|ctx| ctx.set_cursor(greenroom::Cursor::Hidden));
    let Some(mut desk) = rig.play(hiding) else { return };
    desk.request_close();
    desk.tick([]).run(&["scene.push(dialog)", "wait(2)"]);
    assert!(matches!(desk.window().cursor, CursorState::Hidden));
    desk.run(&["save(here)", "load(here)", "wait(1)"]);
    assert!(matches!(desk.window().cursor, CursorState::Hidden));
}

#[test]
fn the_close_button_ends_a_game_unless_it_asks_first_and_can_answer() {
    let rig = rig();
    let Some(mut desk) = rig.play(game) else { return };
    desk.request_close();
    assert!(desk.is_over());
    drop(desk);

    let mut desk = rig.play(|| game().on_close(|ctx| ctx.push(Dialog))).unwrap();
    desk.request_close();
    assert_eq!(desk.run(&["wait(3)", "scene.current"])["stack"], json!(["desk", "dialog"]));
    desk.run(&["pause"]);
    assert!(!desk.is_over());
    desk.request_close();
    assert!(desk.is_over());
}
