use greenroom_fsm::{Builder, DefinitionError, Instance, Machine, Problem, ProblemKind, State};
use miette::Diagnostic;
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{Log, builder, clips, say, seeded};

const HERO: &str = include_str!("hero.json");

fn load(bytes: impl AsRef<[u8]>) -> Result<Machine<Log>, DefinitionError> {
    builder().clips(&clips()).action("draw", say("draw")).json("hero.json", bytes).build()
}

fn messages(builder: Builder<'_, Log>) -> Vec<String> {
    let error = builder.build().expect_err("the definition is wrong");
    error.problems().iter().map(Problem::to_string).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let commented = HERO.replace("}]\n}", "},] // from anywhere\n}");
    for file in [HERO, &format!("\u{feff}{HERO}"), &HERO.replace('\n', "\r\n"), &commented] {
        let (machine, mut it) = (load(file).unwrap(), Instance::default());
        let update = machine.update(&mut it).set("facing_left", true).fire("attack");
        assert!(update.step(0.0).unwrap().entered("attack.left"));
        assert_eq!(it.frame(), Some(22));
    }
}

#[test]
fn every_mistake_in_a_file_is_pointed_at() {
    let file = HERO
        .replace(r#""to": "run""#, r#""to": "rnu""#)
        .replace("speed <= 0.1", "facing_left && sped <= 0.1")
        .replace(r#"["draw"]"#, r#"["drew"]"#)
        .replace(r#""when": "facing_left" }"#, r#""when": "facing_left > 1" }"#)
        .replace(r#""once""#, r#""ping-pong""#)
        .replace(r#""left", "reverse""#, r#""lefty", "reversed""#);
    let error = load(&file).unwrap_err();
    let found = error.problems().iter().map(|problem| {
        let span = problem.labels().unwrap().next().unwrap();
        let text = &file[span.offset()..][..span.len()];
        format!("{problem} | {text} | {}", problem.help().unwrap())
    });
    let expected = [
        r#"hero.json:4: there is no state `rnu` | "rnu" | did you mean `run`?"#,
        "hero.json:5: there is no parameter `sped` | sped | did you mean `speed`?",
        r#"hero.json:8: there is no action `drew` | "drew" | did you mean `draw`?"#,
        "hero.json:9: `facing_left` is a flag, and cannot be used as in `facing_left > 1` | \
         facing_left > 1 | write a number as `speed > 1`, a flag as `on` or `!on`, and a trigger \
         as `jump`",
        r#"hero.json:11: there is no playback `ping-pong` | "ping-pong" | did you mean `ping_pong`?"#,
        r#"hero.json:12: there is no clip `lefty` | "lefty" | did you mean `left`?"#,
        r#"hero.json:12: there is no field `reversed` | "reversed" | did you mean `reverse`?"#,
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert!(error.to_string().ends_with("hero.json:4: there is no state `rnu` (and 6 more)"));
}

#[test]
fn mistakes_in_rust_name_their_state() {
    let clips = clips();
    let machine = builder()
        .clips(&clips)
        .flag("on", true)
        .number("on", 1.0)
        .trigger("time")
        .state("a", |a| a.to("b", "on || on").to("b", "finished").reverse())
        .state("b", |b| b.clip("run").pick("a", "time > 1").state("c", |c| c.any_to("a", "")))
        .state("a", |a| a)
        .state("x.y", |it| it);
    let expected = [
        "the parameter `on` is defined twice",
        "`time` cannot name a parameter",
        "the state `a` is defined twice",
        "`x.y` cannot name a state",
        "in `a`: it says how to play a clip, but has none",
        "in `a`: cannot read the condition `on || on`",
        "in `a`: `finished` is asked where no clip plays",
        "in `b`: a state with sub-states cannot play a clip",
        "in `b`: there is no state `a`",
        "in `b`: a pick cannot ask about `time` or `finished`",
        "in `b.c`: it has transitions from any sub-state, but no sub-states",
    ];
    assert_eq!(messages(machine), expected);
    assert_eq!(messages(builder()), ["it has no states"]);
}

#[test]
fn a_file_of_the_wrong_shape_says_what_was_expected() {
    let check =
        |bytes: &[u8], message: &str| assert_eq!(messages(builder().json("f", bytes)), [message]);
    check(b"", "f:1: the file is empty");
    check(b"\xff\xfe{\0}\0", "`f` is not UTF-8 text");
    check(b"[]", "f:1: expected an object");
    check(br#"{"states": {}}"#, "f:1: expected a list");
    check(br#"{"states": [{}]}"#, "f:1: expected a field `name`");
    check(br#"{"states": [], "states": []}"#, "f:1: the field `states` is defined twice");
    check(&[b'['; 100_000], "f:1: Maximum nesting depth exceeded");
}

#[test]
fn a_definition_past_a_limit_is_refused() {
    fn nest(state: State<Log>, levels: u32) -> State<Log> {
        if levels == 0 { state } else { state.state("in", |it| nest(it, levels - 1)) }
    }
    let limit = |builder: Builder<'_, Log>| match builder.build().err()?.problems()[0].kind() {
        ProblemKind::Limit { limit, .. } => Some(*limit),
        other => panic!("{other}"),
    };
    let one_state = || builder().state("a", |it| it);
    let flags = |count| (0..count).fold(one_state(), |it, n| it.flag(&format!("f{n}"), false));
    let states = |count| (0..count).fold(builder(), |it, n| it.state(&format!("{n}"), |it| it));
    let arrows = |count| (0..count).fold(one_state(), |it, _| it.any_to("a", ""));
    let levels = |count: u32| builder().state("a", |it| nest(it, count - 1));
    assert_eq!([flags(64), flags(65)].map(limit), [None, Some(64)]);
    assert_eq!([states(4096), states(4097)].map(limit), [None, Some(4096)]);
    assert_eq!([arrows(16_384), arrows(16_385)].map(limit), [None, Some(16_384)]);
    assert_eq!([levels(16), levels(17)].map(limit), [None, Some(16)]);
    assert_eq!(limit(builder().json("f", vec![b' '; 2 << 20])), Some(1 << 20));

    let deep = format!("{}{}", r#"{"name":"a","states":["#.repeat(160), "]}".repeat(160));
    assert_eq!(limit(builder().json("f", format!(r#"{{"states":[{deep}]}}"#))), Some(16));
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_mangled_file_is_pointed_into_or_runs(edits in vec((any::<Index>(), "[\\\\\"é&!<. a1]?"), 1..4)) {
        let mut file: Vec<_> = HERO.chars().map(String::from).collect();
        for (at, text) in edits {
            *at.get_mut(&mut file) = text;
        }
        let file = file.concat();
        match load(&file) {
            Ok(machine) => drop(machine.step(&mut Instance::default(), 1.0)),
            Err(error) => {
                for span in error.problems().iter().filter_map(Problem::labels).flatten() {
                    prop_assert!(file.get(span.offset()..span.offset() + span.len()).is_some());
                }
            }
        }
    }
}
