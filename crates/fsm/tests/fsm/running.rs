use greenroom_fsm::{Instance, Machine, Parameter, UpdateError};

use crate::{Log, builder, hero};

#[test]
fn a_sub_machine_picks_a_direction_and_ends_with_its_clip() {
    let (machine, mut it, mut log) = (hero(), Instance::default(), Log::new());
    machine.set(&mut it, "speed", 1).unwrap().run(&mut log);
    assert_eq!((it.state(), it.frame()), (Some("run".into()), Some(10)));

    let changes =
        machine.update(&mut it).fire("attack").set("facing_left", true).step(0.5).unwrap();
    assert!(changes.entered("attack") && changes.entered("attack.left") && changes.exited("run"));
    assert!(!changes.entered("run") && !changes.exited("attack"));
    changes.run(&mut log);
    assert_eq!(log, ["stop", "shout", "draw", "left"]);
    assert!(it.is_in("attack") && it.is_in("attack.left") && !it.is_in("att"));
    assert_eq!((it.frame(), it.get("attack")), (Some(22), Some(Parameter::Trigger(false))));

    assert!(machine.update(&mut it).set("facing_left", false).step(0.25).unwrap().is_empty());
    assert_eq!((it.frame(), it.time()), (Some(20), 0.25));
    assert!(machine.step(&mut it, 0.05).unwrap().entered("idle"));
    assert!(it.is_in("run"));
}

#[test]
fn an_action_can_update_the_instance_whose_change_it_is() {
    struct Game {
        machine: Machine<Game>,
        door: Instance,
    }
    fn slam(game: &mut Game) {
        assert!(game.door.is_in("open"));
        let machine = game.machine.clone();
        machine.fire(&mut game.door, "push").unwrap().run(game);
    }
    let machine = Machine::builder("door")
        .trigger("push")
        .state("open", |open| open.on_enter(slam).to("shut", "push"))
        .state("shut", |shut| shut)
        .build()
        .unwrap();
    let mut game = Game { machine: machine.clone(), door: Instance::default() };
    machine.step(&mut game.door, 0.0).unwrap().run(&mut game);
    assert!(game.door.is_in("shut"));
}

#[test]
fn a_loop_is_named_and_changes_nothing() {
    let machine = builder()
        .trigger("go")
        .state("start", |it| it.to("lead_in", "go"))
        .state("lead_in", |it| it.to("ping", ""))
        .state("ping", |it| it.to("pong", ""))
        .state("pong", |it| it.to("ping", ""))
        .build()
        .unwrap();
    let mut it = Instance::default();
    assert!(machine.step(&mut it, 0.0).unwrap().entered("start"));
    let before = it.clone();
    let error = machine.update(&mut it).fire("go").step(1.0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the state machine `hero` loops without end: ping -> pong -> ping"
    );
    assert_eq!(it, before);
}

#[test]
fn a_chain_may_be_32_transitions_long() {
    let chain = |last: u32| {
        let links = (1..last).fold(builder(), |machine, link| {
            machine.state(&link.to_string(), |it| it.to(&(link + 1).to_string(), ""))
        });
        let machine = links.state(&last.to_string(), |it| it).build().unwrap();
        machine.step(&mut Instance::default(), 0.0).map(drop)
    };
    assert_eq!(chain(32), Ok(()));
    assert!(matches!(chain(33), Err(UpdateError::TooManyTransitions { .. })));
}

#[test]
fn a_wrong_parameter_refuses_the_whole_update() {
    let (machine, mut it) = (hero(), Instance::default());
    let error = machine.update(&mut it).set("speed", 1.0).set("sped", 1.0).step(0.1).unwrap_err();
    let hint = "did you mean `speed`?".into();
    let (name, parameter) = (machine.name(), "sped".into());
    assert_eq!(error, UpdateError::UnknownParameter { machine: name, parameter, hint });
    let error = machine.set(&mut it, "attack", true).unwrap_err();
    assert_eq!(error.to_string(), "`attack` of the state machine `hero` is a trigger, not a flag");
    assert_eq!(it, Instance::default());
}

#[test]
fn a_trigger_can_be_withheld_or_withdrawn() {
    let (machine, mut it) = (hero(), Instance::default());
    let update = machine.update(&mut it).fire("attack").cancel("attack").fire_if("attack", false);
    assert!(!update.step(0.0).unwrap().entered("attack"));
    let update = machine.update(&mut it).fire("attack").fire_if("attack", false);
    assert!(update.step(0.0).unwrap().entered("attack"));
}

#[test]
fn a_target_is_a_sibling_before_it_is_anything_else() {
    let machine = builder()
        .state("a", |a| {
            a.state("start", |start| start.state("end", |it| it).to("end", ""))
                .state("end", |it| it)
        })
        .state("end", |it| it)
        .build()
        .unwrap();
    assert!(machine.step(&mut Instance::default(), 0.0).unwrap().entered("a.end"));
}

#[test]
fn a_steady_step_allocates_nothing() {
    let (machine, mut it) = (hero(), Instance::default());
    assert!(machine.step(&mut it, 0.0).unwrap().entered("idle"));
    let mut changed = 0;
    let allocations = allocation_counter::measure(|| {
        for tick in 0..200 {
            let update =
                machine.update(&mut it).set("speed", tick % 7).fire_if("attack", tick == 50);
            changed += u32::from(!update.step(0.016).unwrap().is_empty());
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(changed > 20);
}
