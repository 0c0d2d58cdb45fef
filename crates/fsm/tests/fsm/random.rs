//! Random machines, defined both in Rust and in JSON, against the model.

use greenroom_fsm::{Instance, Machine, Parameter, State, UpdateError};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    Log, builder, clip,
    model::{Arrow, Model, Spec},
    say, seeded,
};

const PATHS: [&str; 10] = ["a", "b", "b.p", "b.q", "b.q.x", "b.q.y", "c", "d", "d.r", "d.s"];
const TRIGGERS: [&str; 2] = ["ping", "pong"];
/// A pick cannot use the last three.
const CLAUSES: [&str; 13] = [
    "ping",
    "pong",
    "flag",
    "!flag",
    "number > 1",
    "number>=1",
    "number < 1",
    "number <= 1",
    "number == 2",
    "number != 2",
    "time > 0.25",
    "finished",
    "!finished",
];

fn arrows(targets: Vec<&'static str>, clauses: &'static [&str]) -> BoxedStrategy<Vec<Arrow>> {
    if targets.is_empty() {
        return Just(Vec::new()).boxed();
    }
    let arrow = (select(targets), vec(select(clauses), 1..4));
    vec(arrow.prop_map(|(to, when)| Arrow { to: to.into(), when }), 0..3).boxed()
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

fn spec(path: &'static str) -> BoxedStrategy<Spec> {
    let inside: Vec<_> = PATHS.into_iter().filter(|it| split(it).0 == path).collect();
    let anywhere_if = |wanted| arrows(if wanted { PATHS.into() } else { Vec::new() }, &CLAUSES);
    let (own, any) = (anywhere_if(!path.is_empty()), anywhere_if(!inside.is_empty()));
    let children: Vec<_> = inside.iter().copied().map(spec).collect();
    let parts = (own, any, arrows(inside, &CLAUSES[..10]), children);
    let join = |(own, any, picks, children)| Spec { path: path.into(), own, any, picks, children };
    parts.prop_map(join).boxed()
}

fn define(spec: &Spec, mut state: State<Log>) -> State<Log> {
    for Arrow { to, when } in &spec.own {
        state = state.to_with(to, &when.join(" && "), say(format!("to {to}")));
    }
    for Arrow { to, when } in &spec.any {
        state = state.any_to_with(to, &when.join(" && "), say(format!("to {to}")));
    }
    for Arrow { to, when } in &spec.picks {
        state = state.pick(split(to).1, &when.join(" && "));
    }
    for child in &spec.children {
        state = state.state(split(&child.path).1, |it| define(child, it));
    }
    let state = if spec.children.is_empty() { state.clip("clip") } else { state };
    state.on_enter(say(format!("enter {}", spec.path))).on_exit(say(format!("exit {}", spec.path)))
}

fn in_rust(root: &Spec) -> Machine<Log> {
    let clip = clip(0..5);
    let mut it = builder().clips([("clip", &clip)]);
    it = it.trigger("ping").trigger("pong").flag("flag", false).number("number", 0.0);
    for Arrow { to, when } in &root.any {
        it = it.any_to_with(to, &when.join(" && "), say(format!("to {to}")));
    }
    for Arrow { to, when } in &root.picks {
        it = it.pick(to, &when.join(" && "));
    }
    for child in &root.children {
        it = it.state(&child.path, |state| define(child, state));
    }
    it.build().expect("every generated machine is valid")
}

fn to_json(spec: &Spec) -> Value {
    let arrow = |it: &Arrow| json!({ "to": it.to, "when": it.when.join("&&"), "actions": [format!("to {}", it.to)] });
    let pick = |it: &Arrow| json!({ "to": split(&it.to).1, "when": it.when.join("&&") });
    json!({
        "name": split(&spec.path).1,
        "clip": spec.children.is_empty().then_some("clip"),
        "enter": [format!("enter {}", spec.path)],
        "exit": [format!("exit {}", spec.path)],
        "transitions": Value::from_iter(spec.own.iter().map(arrow)),
        "any": Value::from_iter(spec.any.iter().map(arrow)),
        "pick": Value::from_iter(spec.picks.iter().map(pick)),
        "states": Value::from_iter(spec.children.iter().map(to_json)),
    })
}

fn in_json(root: &Spec) -> Machine<Log> {
    let root = to_json(root);
    let parameters = json!({ "ping": "trigger", "pong": "trigger", "flag": false, "number": 0 });
    let file = json!({
        "parameters": parameters, "states": root["states"], "any": root["any"], "pick": root["pick"],
    });
    let actions = PATHS.map(|path| ["enter", "exit", "to"].map(|verb| format!("{verb} {path}")));
    let clip = clip(0..5);
    let it = actions.iter().flatten().fold(builder(), |it, name| it.action(name, say(name)));
    it.json("it.json", file.to_string()).clips([("clip", &clip)]).build().expect("it is valid")
}

/// Triggers to fire, a flag, a number, quarters of a second, and whether to store and restore.
type Input = ([bool; 2], bool, i32, u8, bool);

fn follow(root: &Spec, machine: &Machine<Log>, inputs: &[Input]) -> Result<(), TestCaseError> {
    let (mut instance, mut model) = (Instance::default(), Model::default());
    for &(fired, flag, number, quarters, restore) in inputs {
        if restore {
            instance = serde_json::from_value(json!(instance))?;
        }
        let before = instance.clone();
        let mut next = Model { flag, number, ..model.clone() };
        let mut update = machine.update(&mut instance).set("flag", flag).set("number", number);
        for (trigger, now) in TRIGGERS.into_iter().zip(fired) {
            update = update.fire_if(trigger, now);
            next.triggers.extend(now.then_some(trigger));
        }
        let seconds = f32::from(quarters) / 4.0;
        match (update.step(seconds), next.step(root, seconds)) {
            (Ok(changes), Some(expected)) => {
                let mut log = Log::new();
                changes.run(&mut log);
                prop_assert_eq!(log, expected);
                model = next;
                let state = instance.state().map(|name| name.to_string());
                prop_assert_eq!(
                    (state.as_ref(), instance.time()),
                    (model.active.last(), model.time)
                );
                prop_assert_eq!(instance.frame(), Some((model.time * 10.0) as u32 % 5));
                for trigger in TRIGGERS {
                    let waiting = Parameter::Trigger(model.triggers.contains(trigger));
                    prop_assert_eq!(instance.get(trigger), Some(waiting));
                }
            }
            (Err(UpdateError::InstantLoop { states, .. }), None) => {
                prop_assert_eq!(states.first(), states.last());
                prop_assert_eq!(&instance, &before);
            }
            (real, expected) => prop_assert!(false, "{real:?}, but the model gave {expected:?}"),
        }
    }
    Ok(())
}

fn input() -> impl Strategy<Value = Input> {
    let seldom = || prop::bool::weighted(0.25);
    ([seldom(), seldom()], any::<bool>(), 0..3, 0..3_u8, seldom())
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 200, ..seeded(256) })]

    #[test]
    fn a_machine_does_what_the_model_does(root in spec(""), inputs in vec(input(), 1..30)) {
        follow(&root, &in_rust(&root), &inputs)?;
        follow(&root, &in_json(&root), &inputs)?;
    }
}
