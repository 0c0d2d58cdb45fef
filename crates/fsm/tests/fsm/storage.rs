use greenroom_fsm::{Instance, Parameter, UpdateError};
use serde_json::json;

use crate::{builder, hero};

fn stored_runner() -> serde_json::Value {
    let (machine, mut it) = (hero(), Instance::default());
    assert!(machine.set(&mut it, "speed", 2.0).expect("speed is a number").entered("run"));
    assert!(machine.step(&mut it, 0.25).expect("nothing loops").is_empty());
    json!(it)
}

#[test]
fn an_instance_is_stored_by_name() {
    let expected = json!({
        "state": "run",
        "time": 0.25,
        "playhead": { "seconds": 0.25, "finished": false },
        "frame": 12,
        "parameters": {
            "attack": { "trigger": false },
            "facing_left": { "flag": false },
            "speed": { "number": 2.0 },
        },
    });
    assert_eq!(stored_runner(), expected);
    assert!(size_of::<Instance>() <= 96);
}

#[test]
fn an_instance_outlives_changes_to_its_machine() {
    let edited = builder()
        .number("speed", 0.0)
        .number("armour", 3.0)
        .flag("armed", true)
        .number("facing_left", -1.0)
        .state("jump", |it| it)
        .state("swim", |it| it)
        .state("run", |run| {
            run.state("jog", |it| it).state("dash", |it| it).pick("dash", "speed > 1")
        })
        .build()
        .unwrap();
    let restored: Instance = serde_json::from_value(stored_runner()).unwrap();
    let mut live = restored.clone();
    assert!(hero().step(&mut live, 0.0).unwrap().is_empty());

    for mut it in [restored, live] {
        assert!(edited.step(&mut it, 0.25).unwrap().is_empty());
        assert_eq!((it.state(), it.time(), it.frame()), (Some("run.dash".into()), 0.5, None));
        let values = ["speed", "armour", "facing_left"].map(|name| it.get(name));
        assert_eq!(values, [2.0, 3.0, -1.0].map(|number| Some(Parameter::Number(number))));
        assert_eq!(it.get("attack"), None);
    }
}

#[test]
fn a_state_that_is_gone_is_an_error() {
    let mut it: Instance = serde_json::from_value(stored_runner()).unwrap();
    let edited = builder().state("runs", |it| it).build().unwrap();
    let (machine, state, hint) = ("hero".into(), "run".into(), "did you mean `runs`?".into());
    let error = edited.step(&mut it, 1.0).unwrap_err();
    assert_eq!(error, UpdateError::LostState { machine, state, hint });
    assert_eq!(json!(it), stored_runner());
}
