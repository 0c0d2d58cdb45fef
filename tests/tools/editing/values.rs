//! `state.get` and `state.set`.

use greenroom_state::Snapshot;
use serde_json::{Value, json};

use super::{game::game, get, set, start, start_with};
use crate::rig::{Rig, assert_says};

/// The exact state, which a dump is not.
fn exact(rig: &mut Rig) -> Snapshot {
    rig.run(&["save(exact)"]);
    let save = Snapshot::from_bytes(std::fs::read(rig.path("saves/slot-exact.save")).unwrap());
    save.unwrap().only(|key| key != "saved").unwrap()
}

#[test]
fn each_path_of_the_dump_gives_what_the_dump_has_there_and_takes_it_back() {
    fn check(rig: &mut Rig, path: &str, value: &Value) {
        assert_eq!(get(rig, path), *value, "{path}");
        if path.contains('.') {
            assert_eq!(set(rig, &format!("'{path}'"), &value.to_string()), *value, "{path}");
        }
        let items = value.as_array().into_iter().flatten().enumerate();
        let fields = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
        for (key, inner) in items.map(|(index, it)| (index.to_string(), it)).chain(fields) {
            check(rig, &format!("{path}.{key}"), inner);
        }
    }

    let Some(mut rig) = start(game) else { return };
    let (dump, before) = (rig.run(&["pause", "state.dump"]), exact(&mut rig));
    dump.as_object().unwrap().iter().for_each(|(key, value)| check(&mut rig, key, value));
    assert_eq!(exact(&mut rig).difference(&before), None);
    assert_eq!(get(&mut rig, "scenes.attic"), dump["scenes"]["attic#1"]);
}

#[test]
fn a_wrong_path_names_the_missing_key_and_those_that_are_there() {
    let Some(mut rig) = start(game) else { return };
    for (path, says) in [
        ("modles.purse", "the state has no `modles`; it has `models`"),
        ("models.pruse.coins", "`models` has no `pruse`; it has `purse`, `odds`"),
        ("models.purse.cions", "`models.purse` has no `cions`; it has `coins`, "),
        ("models.purse.coins.0", "`models.purse.coins` has no `0`; nothing is inside it"),
        ("models.odds.bytes.3", "`models.odds.bytes` has no `3`; it has `2`, `1`, `0`"),
        ("scenes.attic.world.1v1", "`scenes.attic.world` has no `1v1`"),
        ("scenes.attic#2", "`scenes` has no `attic#2`; it has `attic#1`"),
    ] {
        assert_says(rig.refusal(&format!("state.get({path})")), &[says]);
        assert_says(rig.refusal(&format!("state.set({path}, 1)")), &[says]);
    }
    assert_says(rig.refusal("state.set(models, 1)"), &["needs a key after `models`"]);
    assert_says(rig.refusal("state.set(models.purse.coins)"), &["usage: state.set(path, json)"]);
}

#[test]
fn any_value_is_set_and_nothing_else_changes() {
    let Some(mut rig) = start(game) else { return };
    rig.run(&["pause"]);
    let angry = r#"{"Angry": {"at": "a, (b)", "heat": 0.1}}"#;
    for (path, json) in [
        ("models.purse.coins", "255"),
        ("models.purse.speed", "-0.25"),
        ("models.purse.speed", r#""-inf""#),
        ("models.purse.name", r#""Calm, \"鍵\"""#),
        ("models.purse.mood", angry),
        ("models.purse.mood", r#"{"Asleep": 7}"#),
        ("models.odds.huge", r#""18446744073709551616""#),
        ("models.odds.low", "9223372036854775807"),
        ("models.odds.letter", r#""x""#),
        ("models.odds.bytes", "[255]"),
        ("models.odds.bytes.1", "9"),
        ("models.odds.spot", "[1.5, 2.5]"),
        ("models.odds.cells", r#"{"[1, -2]": 0.5, "[7, 7]": 2.5}"#),
        ("'models.odds.cells.[1, -2]'", "8.5"),
        ("models.odds.named.a.b c.d.e", "2"),
        ("models.odds.moods", &format!(r#"["Calm", {angry}, {{"Asleep": null}}]"#)),
        ("models.odds.tagged", r#"{"kind": "Moving", "speed": 2.5}"#),
        ("models.odds.pairs", r#"[{"kind": "Count", "with": 1}, {"kind": "Weight", "with": 1.5}]"#),
        ("models.odds.loose.weight", "0.1"),
        ("models.odds.loose.tip", "3"),
        ("systems.tally.held", "40"),
        ("scenes.attic.world.2v1.pet.mood", angry),
        ("scenes.attic.world.0v1.transform.position.0", "7.5"),
        ("engine.clock.scale", "0.5"),
        ("engine.random.state", "7"),
    ] {
        let (before, old) = (exact(&mut rig), get(&mut rig, path));
        let new: Value = serde_json::from_str(json).unwrap();
        assert_eq!((set(&mut rig, path, json), get(&mut rig, path)), (new.clone(), new), "{path}");
        // With the old value back, any other change would show.
        set(&mut rig, path, &old.to_string());
        assert_eq!(exact(&mut rig).difference(&before), None, "{path}");
    }

    assert_eq!(set(&mut rig, "models.purse.speed", "3"), json!(3.0));
    assert_eq!(set(&mut rig, "models.odds.keys", "[3, 1]"), json!([1, 3]));
    assert_eq!(set(&mut rig, "models.odds.rare", "null"), json!(null));
    let mut world = get(&mut rig, "scenes.attic.world");
    world["2v1"]["pet"]["hearts"] = json!(9);
    assert_eq!(set(&mut rig, "scenes.attic.world", &world.to_string()), world);
}

#[test]
fn a_wrong_value_is_refused_by_its_field_and_changes_nothing() {
    let Some(mut rig) = start(game) else { return };
    rig.run(&["pause"]);
    let before = exact(&mut rig);
    for (path, json, says) in [
        ("models.purse.coins", "256", "`256` instead of u8"),
        ("models.purse.coins", "-1", "`-1` instead of u8"),
        ("models.purse.coins", "1.5", "a whole number, not 1.5"),
        ("models.purse.coins", r#""7""#, "a whole number"),
        ("models.purse.coins", "13", "thirteen is unlucky"),
        ("models.purse.speed", "1e39", "out of range for f32"),
        ("models.purse.speed", "1e-60", "out of range for f32"),
        ("models.purse.name", "Ann", "double quotes"),
        ("models.purse.mood", r#""Glad""#, "`Glad` is not one of `Calm`, `Angry`, `Asleep`"),
        ("models.purse.mood", r#"{"Calm": 1}"#, "no content"),
        ("models.purse.mood", r#"{"Angry": {"at": ""}}"#, "heat` is missing"),
        ("models.purse.mood", r#"{"Angry": {"at": "", "heat": 1, "hue": 1}}"#, "no field `hue`"),
        ("models.purse.mood", r#"{"Angry": {"at": 1, "heat": 1}}"#, "Angry.at`: it takes text"),
        ("models.purse.mood", r#"{"Asleep": 1, "Asleep": 2}"#, "given twice"),
        ("models.odds.percent", "101", "would make 100 of 101"),
        ("models.odds.keys", "[1, 1]", "would make [1] of"),
        ("models.odds.spot", "[1]", "a list of 2"),
        ("models.odds.bytes.0", "256", "0 to 255"),
        ("models.odds.tagged", r#"{"kind": "Still", "speed": 1}"#, "speed"),
        ("models.odds.loose", r#"{"id": 1, "weight": 1}"#, "`tip` is missing"),
        ("models.odds.moods", &"[".repeat(5000), "not JSON"),
        ("scenes.attic.world.0v1.pet.hearts", "300", "`300` instead of u8"),
        ("scenes.attic.world.3v1.@parent", r#""2v1""#, "only a component's value"),
        ("scenes.attic.world", "{}", "only a component's value"),
        ("engine.clock.tick", "0", "only `clock.scale`"),
        ("engine.clock.scale", "-1", "0 or more"),
    ] {
        let refusal = rig.refusal(&format!("state.set({path}, {json})"));
        assert_says(refusal, &[path.trim_start_matches("scenes.attic"), says]);
        assert_eq!(exact(&mut rig).difference(&before), None, "{path}");
    }
}

#[test]
fn a_change_rebuilds_and_is_rewound_recorded_and_replayed_like_input() {
    let record = |flags: &mut greenroom_host::Flags, folder: &std::path::Path| {
        flags.record = Some(folder.join("run.jsonl"));
    };
    let Some(mut rig) = start_with(game, record) else { return };
    rig.run(&["step(5)", "state.set(models.purse.coins, 21)", "step(5)"]);
    assert_eq!(get(&mut rig, "systems.tally.worth"), 42);
    rig.run(&["rewind(7)"]);
    assert_eq!(get(&mut rig, "models.purse.coins"), 0);
    rig.run(&["step(7)"]);
    assert_eq!(get(&mut rig, "systems.tally.worth"), 42);

    let recording = rig.path("run.jsonl");
    rig.session.stop().unwrap();
    let mut replay = start_with(game, |flags, _| flags.replay = Some(recording)).unwrap();
    assert_says(replay.refusal("state.set(models.purse.coins, 1)"), &["replay"]);
    while !replay.session.is_over() {
        replay.session.step().unwrap();
    }
    assert_eq!(get(&mut replay, "systems.tally.worth"), 42);
}
