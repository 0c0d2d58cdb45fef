//! Typing a value into the State panel.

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
