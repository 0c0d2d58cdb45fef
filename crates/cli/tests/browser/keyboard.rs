//! Which keys are the game's.

use serde_json::json;

use crate::{
    crypt::{SIZE, turns, wait_for_scene},
    rig::{ALT, CONTROL, CRYPT, FileServer, META, Tab, WebGl},
};

#[test]
fn shortcuts_stay_the_browsers_and_releasing_cmd_releases_the_other_keys() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    tab.play(&FileServer::new(&CRYPT).url);
    tab.press("Enter");
    wait_for_scene(&mut tab, "playing");
    tab.eval("addEventListener('keydown', (event) => (window.wasKept ||= event.defaultPrevented))");
    for (modifier, code) in [(CONTROL, "KeyW"), (META, "KeyW"), (META, "ArrowUp"), (ALT, "KeyE")] {
        tab.key_with(modifier, "keyDown", code);
        tab.key_with(modifier, "keyUp", code);
    }
    tab.let_it_tick();
    assert_eq!((turns(&mut tab), tab.eval("wasKept")), (0, json!(false)));
    tab.press("KeyW");
    assert_eq!((turns(&mut tab), tab.eval("wasKept")), (1, json!(true)));

    let held = |tab: &mut Tab| {
        tab.let_it_tick();
        tab.exec("state.dump")["engine"]["input"]["held"].to_string()
    };
    tab.key("keyDown", "KeyJ");
    tab.key("keyDown", "ShiftLeft");
    tab.key_with(META, "keyDown", "MetaLeft");
    assert!(held(&mut tab).contains(r#""J""#), "{}", held(&mut tab));
    // A Mac sends no `keyUp` for the J.
    tab.key("keyUp", "MetaLeft");
    let held = held(&mut tab);
    assert!(!held.contains(r#""J""#) && held.contains("ShiftLeft"), "{held}");
    tab.assert_untroubled();
}
