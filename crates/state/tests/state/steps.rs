use std::collections::BTreeMap;

use greenroom_state::{Step, Value};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
struct Level {
    gold: u32,
    foes: Vec<Foe>,
    doors: BTreeMap<u8, bool>,
    boss: Option<Foe>,
}

#[derive(Serialize)]
enum Foe {
    Bat { hp: u8 },
    Slime,
}

/// The level's field `field` after the step, or the step's error.
fn after(field: &str, step: Step) -> Result<serde_json::Value, String> {
    let foes = vec![Foe::Bat { hp: 2 }, Foe::Slime];
    let level = Level { gold: 5, foes, doors: [(1, true)].into(), boss: None };
    let mut data = Value::of(&level).expect("a level can be captured");
    step(&mut data).map_err(|error| error.to_string())?;
    Ok(json!(data)[field].take())
}

#[test]
fn edits_reach_every_place_on_their_path() {
    let foes = after("foes", |data| {
        let gold: u32 = data.get("gold")?;
        data.add("foes.*.Bat.loot", gold)?;
        data.add("foes.*.Bat.hp", 99)?;
        data.convert("foes.*.Bat.hp", |hp: u8| f32::from(hp) / 4.0)?;
        data.add("foes.*.Slime.size", 1)?;
        data.rename_variant("foes.*", "Slime", "Ooze")
    });
    assert_eq!(foes, Ok(json!([{"Bat": {"hp": 0.5, "loot": 5}}, {"Ooze": {"size": 1}}])));
    let doors = after("doors", |data| data.convert("doors.#", |id: u8| format!("door {id}")));
    assert_eq!(doors, Ok(json!({"door 1": true})));
}

#[test]
fn data_that_is_absent_is_not_an_error() {
    assert_eq!(after("boss", |data| data.convert("boss.Bat.hp", |hp: u8| hp)), Ok(json!(null)));
    assert_eq!(after("gold", |data| data.rename("added_later", "newer")), Ok(json!(5)));
}

#[test]
fn an_edit_that_would_lose_data_or_do_nothing_fails() {
    let error = |step| after("", step).unwrap_err();
    assert_eq!(
        error(|it| it.rename("gold", "foes")),
        "cannot rename `gold`: `foes` already exists"
    );
    assert_eq!(error(|it| it.convert("glod", |n: u32| n)), "the saved data has no `glod`");
    assert_eq!(error(|it| it.get("foes.7")), "the saved data has no `foes.7`");
    assert_eq!(error(|it| it.get("boss.Bat")), "`boss.Bat` names 0 values, not one");
    assert_eq!(
        error(|it| it.convert("gold", |text: String| text)),
        "cannot convert `gold`: found integer `5` instead of a string"
    );
}

/// A state machine's instance stores its state so.
#[test]
fn a_name_is_renamed_like_a_variant() {
    let states = [Some("run"), Some("idle"), None].map(|name| name.map(greenroom_media::Name::new));
    let mut data = Value::of(&states).unwrap();
    data.rename_variant("*", "run", "jog").unwrap();
    assert_eq!(json!(data), json!(["jog", "idle", null]));
}
