//! Typing and dragging a value of the State panel.

use glam::Vec2;
use greenroom_abstractions::{InputEvent, Mouse};

use crate::rig::Rig;

fn type_into(row: &str, keys: &str) -> Vec<String> {
    let mut rig = Rig::open();
    rig.overlay.select("State");
    let at = rig.find(row).expect("the row is shown");
    rig.click(at);
    rig.frame();
    rig.keys(keys);
    rig.commands()
}

#[test]
fn text_is_typed_as_it_is_and_anything_else_as_json() {
    assert_eq!(type_into("name", "A \"b\"⏎"), [r#"state.set(models.hero.name, "A \"b\"")"#]);
    assert_eq!(type_into("a, b", "12⏎"), [r#"state.set("models.hero.a, b", 12)"#]);
}

#[test]
fn escape_closes_the_field_and_leaves_the_keyboard_with_the_overlay() {
    let mut rig = Rig::open();
    rig.overlay.select("State");
    let at = rig.find("name").expect("the row is shown");
    rig.click(at);
    assert!(rig.find("models.hero.name").is_some());
    rig.keys("x⎋");
    assert!(rig.find("models.hero.name").is_none());
    assert!(rig.commands().is_empty() && rig.overlay.has_keyboard());
}

#[test]
fn a_drag_is_sent_only_when_it_rests_and_when_it_ends() {
    let mut rig = Rig::open();
    rig.overlay.select("State");
    let at = rig.find("a, b").expect("the row is shown");
    rig.input_event(InputEvent::PointerMoved(at));
    rig.frame();
    rig.input_event(InputEvent::Pressed(Mouse::Left.into()));
    let mut sent = Vec::new();
    for pixels in (1..=42_u8).chain([42; 40]).chain(42..=82) {
        rig.input_event(InputEvent::PointerMoved(at + Vec2::X * f32::from(pixels)));
        sent.extend(rig.commands());
    }
    rig.input_event(InputEvent::Released(Mouse::Left.into()));
    sent.extend(rig.commands());
    assert_eq!(sent, [13, 23].map(|number| format!(r#"state.set("models.hero.a, b", {number})"#)));
}
