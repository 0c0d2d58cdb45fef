use greenroom_abstractions::{Key, RuntimeEvent};
use serde_json::json;

use crate::rig::Rig;

#[track_caller]
fn check(keys: &str, commands: &[&str]) {
    let mut rig = Rig::open();
    rig.keys(keys);
    assert_eq!(rig.commands(), commands, "{keys}, in one frame");

    let (mut rig, mut slowly) = (Rig::open(), Vec::new());
    for key in keys.chars() {
        rig.keys(&key.to_string());
        slowly.extend(rig.commands());
    }
    assert_eq!(slowly, commands, "{keys}, a key a frame");
}

#[test]
fn a_line_is_edited_and_runs_as_typed() {
    check("⏎ ⏎sc⏎qit←←u⏎stepp⌫(2⏎", &["sc", "quit", "step(2)"]);
}

#[test]
fn tab_completes_commands_and_arguments_from_scattered_letters() {
    check("sg⇥wlc⇥⏎", &["scene.goto(welcome)"]);
    check("POP⇥⏎", &["scene.pop"]);
    check("goto⇥間⇥⏎", &["scene.goto(鍵の間)"]);
    check("goto⇥well, w⇥⏎", &["scene.goto(well, well)"]);
    check("door⇥up⇥sh⇥⏎", &[r#"door("north, upper", shut)"#]);
    check("zzz⇥⏎", &["zzz"]);
}

#[test]
fn arrows_choose_among_suggestions_and_enter_runs_only_a_whole_command() {
    check("goto⇥↓⏎", &["scene.goto(welcome)"]);
    check("goto⇥↑⏎", &["scene.goto(鍵の間)"]);
    check("⇥↓⏎", &[]);
    check("⇥↓↓⏎", &["scene.pop"]);
}

#[test]
fn arrows_recall_each_earlier_line_once() {
    check("↑↓⏎", &[]);
    check("a⏎b⏎a⏎↑↑⏎↑↑↑↑↑⏎", &["a", "b", "a", "b", "a"]);
    check("a⏎b⏎↑↑↓2⏎↑↓⏎", &["a", "b", "b2"]);
}

#[test]
fn a_command_that_is_typed_just_before_closing_still_runs() {
    let mut rig = Rig::closed();
    rig.tap(Key::Backquote);
    rig.keys("quit⏎");
    rig.tap(Key::Backquote);
    rig.keys("help⏎");
    assert_eq!(rig.commands(), ["quit"]);
    assert!(rig.overlay.triangles().is_empty());
}

#[test]
fn results_and_errors_are_shown_with_their_own_commands() {
    let mut rig = Rig::open();
    rig.keys("first⏎second⏎");
    rig.frame();
    let [first, second] = [(); 2].map(|()| rig.overlay.next_request().unwrap());
    rig.overlay.answer(second, Err("no such <thing>".into()));
    assert!(rig.find("running…").is_some());
    rig.overlay.answer(first, Ok(json!({ "gold": 3 })));
    let rows = ["second", "no such <thing>", "first", "gold: 3"].map(|it| rig.find(it).unwrap().y);
    assert!(rows.is_sorted() && rig.find("running…").is_none());
}

#[test]
fn a_panels_filter_takes_the_typing_until_the_palette_is_clicked() {
    let mut rig = Rig::open();
    let loaded = |name: &'static str| RuntimeEvent::AssetLoaded { name: name.into() };
    rig.game.events = vec![loaded("hero.png"), loaded("map.tmx"), RuntimeEvent::ArchitectureReady];
    rig.overlay.select("Events");
    let field = rig.find("Filter by").unwrap();
    rig.click(field);
    rig.keys("PNG asset⏎");
    assert!(rig.find("1 of the last 3").is_some() && rig.find("hero.png").is_some());
    assert!(rig.find("map.tmx").is_none() && rig.commands().is_empty());

    let line = rig.find("Tab lists").unwrap();
    rig.click(line);
    rig.keys("quit⏎");
    assert_eq!(rig.commands(), ["quit"]);
}
