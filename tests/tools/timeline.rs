use greenroom::prelude::*;
use greenroom_host::InputEvent;
use serde_json::{Value, json};

use crate::rig::{Rig, assert_says, place};

/// The two ends of the lanes, which are labelled just below them.
fn ends(rig: &mut Rig) -> [Vec2; 2] {
    let labels = rig.run(&["overlay.read"]);
    let last = format!("tick {}", rig.run(&["timeline"])["last"]);
    let [first, last] = ["tick 0", &last].map(|label| place(&labels, label));
    [first + vec2(-18.0, -30.0), last + vec2(22.0, -30.0)]
}

fn drag(rig: &mut Rig, button: Mouse, from: Vec2, to: Vec2) -> Vec<Value> {
    rig.session.input(InputEvent::PointerMoved(from));
    rig.session.input(InputEvent::Pressed(button.into()));
    let ticks = Vec::from_iter((0..=4).map(|step| {
        rig.session.input(InputEvent::PointerMoved(from.lerp(to, step as f32 / 4.0)));
        rig.run(&["wait(3)", "timeline"])["tick"].take()
    }));
    rig.session.input(InputEvent::Released(button.into()));
    rig.run(&["wait(3)"]);
    ticks
}

fn played() -> Option<Rig> {
    let mut rig = Rig::start()?;
    rig.run(&["wait(10)", "press(descend)", "wait(10)", "give(Ann, 5)", "save(one)", "wait(10)"]);
    rig.run(&["press(jump)", "wait(10)", "overlay.open(Timeline)", "step(10)"]);
    Some(rig)
}

#[test]
fn the_timeline_scrubs_both_ways_and_goes_to_a_mark() {
    let Some(mut rig) = played() else { return };
    assert_says(rig.screen(), &["jump", "give(Ann, 5)", "saved one", "rolled back"]);
    let ([first, last], end) = (ends(&mut rig), rig.run(&["state.dump"]));
    let ticks = |ticks: Vec<Value>| Vec::from_iter(ticks.iter().filter_map(Value::as_u64));

    let back = ticks(drag(&mut rig, Mouse::Left, last, first));
    assert!(back.is_sorted_by(|a, b| a > b) && back[4] == 0, "{back:?}");
    // There is no scene yet, so its tabs have gone and the lanes have moved up.
    let [first, last] = ends(&mut rig);
    let forward = ticks(drag(&mut rig, Mouse::Left, first, last + Vec2::X * 20.0));
    assert!(forward.is_sorted_by(|a, b| a < b), "{forward:?}");
    assert_eq!(rig.run(&["state.dump"]), end);

    let marks = rig.run(&["timeline"])["marks"].take();
    let gift = marks.as_array().unwrap().iter().find(|mark| mark["kind"] == "edit").unwrap();
    rig.click(&format!("{} edit", gift["tick"]));
    assert_eq!(rig.gold(), 5);
    rig.click("−1");
    assert_eq!(rig.gold(), 0);
}

#[test]
fn a_stretch_is_marked_by_a_right_drag_or_by_buttons_and_loops() {
    let Some(mut rig) = played() else { return };
    let [first, last] = ends(&mut rig);
    drag(&mut rig, Mouse::Right, first.lerp(last, 0.6), first.lerp(last, 0.3));
    let looped = rig.run(&["wait(40)", "timeline"]);
    let [from, now, to] = [&looped["loop"]["from"], &looped["tick"], &looped["loop"]["to"]];
    let [from, now, to] = [from, now, to].map(|tick| tick.as_u64().unwrap());
    assert!(10 < from && from <= now && now <= to && to < 40, "{looped}");
    assert_says(rig.screen(), &[&format!("Looping from {from} to {to}")]);

    rig.click("Stop the loop");
    rig.run(&["seek(5)"]);
    rig.click("Loop from here");
    rig.run(&["seek(9)"]);
    rig.click("Loop to here");
    assert_eq!(rig.run(&["timeline"])["loop"], json!({ "from": 5, "to": 9 }));
}
