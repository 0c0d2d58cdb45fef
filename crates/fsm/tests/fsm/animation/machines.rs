use greenroom_abstractions::state::{Schema, Snapshot, Value};
use greenroom_fsm::{AnimationInstance, Parameter, StepError, UpdateError};
use serde_json::json;

use super::*;

pub(super) const MOVES: &str = "
    root_motion: 'hips',
    clips: { walk: { events: { step: [0.25, 0.75] } }, stumble: { animation: 'run', speed: 0.5 } },
    parameters: { speed: 0, haste: 1, aim: 1, trip: 'trigger', greet: 'trigger' },
    states: [
        { name: 'move', blend: { by: 'speed', clips: { idle: 0, walk: 2, run: 4 } }, speed: 'haste',
          exit: ['stop'], transitions: [{ to: 'hurt', when: 'trip', actions: ['ouch'] }] },
        { name: 'hurt', fade: 0.5, enter: ['fall'],
          states: [{ name: 'stumble', clip: 'stumble', playback: 'once' }],
          transitions: [{ to: 'move', when: 'finished', fade: 1 }] },
    ],
    layers: [{
        name: 'top', mask: 'arm', weight: 'aim',
        states: [{ name: 'none' }, { name: 'wave', clip: 'wave', transitions: [{ to: 'none', when: 'trip' }] }],
        any: [{ to: 'wave', when: 'greet' }],
    }]";

#[test]
fn parameters_drive_the_blend_the_speed_and_a_layers_weight() {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    moves.check(&assets).unwrap();
    moves.update(&mut hero).set("speed", 2.0).set("haste", 2.0).step(&assets, 0.4).unwrap();
    assert!(local(&assets, &hero, "arm").abs_diff_eq(Vec3::new(1.0, 0.8, 0.0), 1e-5));
    assert_eq!(hero.events(), ["step", "step"]);

    moves.update(&mut hero).set("aim", 0.5).fire("greet").step(&assets, 0.1).unwrap();
    assert_eq!([hero.state(), hero.layer_state("top")], ["move", "wave"].map(|it| Some(it.into())));
    assert_near(local(&assets, &hero, "arm").x, 1.0 + 7.0 * 0.5 * 0.5);
    assert_near(local(&assets, &hero, "leg").x, 1.0);
}

#[test]
fn a_transition_fires_its_actions_and_fades_for_the_nearest_time_that_is_given() {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    moves.update(&mut hero).fire("greet").step(&assets, TICK).unwrap();
    moves.update(&mut hero).fire("trip").step(&assets, 0.125).unwrap();
    assert_eq!(hero.events(), ["stop", "ouch", "fall"]);
    assert_eq!(shares(hero.animator().base()), [("idle", 0.75), ("run", 0.25)]);
    // Both layers saw the one trigger.
    assert!(hero.is_in("hurt") && hero.is_in("none"));
    assert_eq!(hero.get("trip"), Some(Parameter::Trigger(false)));

    moves.step(&mut hero, &assets, 0.875).unwrap();
    assert!(hero.is_in("hurt.stumble") && hero.events().is_empty());
    moves.step(&mut hero, &assets, 0.125).unwrap();
    assert_eq!(shares(hero.animator().base()), [("run", 0.875), ("idle", 0.125)]);
}

#[test]
fn a_step_that_fails_changes_nothing() {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    moves.step(&mut hero, &assets, TICK).unwrap();
    let before = hero.clone();
    let misspelt = moves.update(&mut hero).fire("trip").set("sped", 1.0).step(&assets, TICK);
    assert!(matches!(misspelt, Err(StepError::Machine(UpdateError::UnknownParameter { .. }))));
    for trips in [true, false] {
        let update = moves.update(&mut hero).set("speed", 3.0).fire_if("trip", trips);
        assert!(matches!(update.step(&Assets::new(), TICK), Err(StepError::Animation(_))));
        assert_eq!(hero, before);
    }
}

#[test]
fn a_restored_instance_goes_on_exactly() {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    for tick in 0..120 {
        let saved = Value::of(&hero).unwrap();
        let mut restored: AnimationInstance = saved.to().unwrap();
        for it in [&mut hero, &mut restored] {
            let update = moves.update(it).set("speed", tick as f32 / 30.0);
            let update = update.fire_if("greet", tick % 25 == 3).fire_if("trip", tick == 40);
            update.step(&assets, TICK).unwrap();
        }
        assert_eq!(json!(restored), json!(hero));
    }
}

/// The fixture is this instance, in the middle of a fade on each layer.
#[test]
fn a_stored_instance_opens_whole() {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    moves.update(&mut hero).set("speed", 2.5).step(&assets, 0.3).unwrap();
    moves.update(&mut hero).fire("trip").step(&assets, 0.125).unwrap();
    moves.update(&mut hero).fire("greet").step(&assets, 0.125).unwrap();
    assert!(hero.animator().layers().all(Layer::is_fading));

    let stored = Snapshot::from_bytes(include_bytes!("instance-1.snapshot")).unwrap();
    let read = stored.read_verified::<AnimationInstance>("hero", &Schema::new("hero", 1));
    assert_eq!(read.unwrap().unwrap().value, hero);
}

#[test]
fn a_steady_tick_and_its_pose_allocate_nothing() {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    let mut by_code = Animator::new(HERO);
    moves.update(&mut hero).fire("greet").step(&assets, TICK).unwrap();
    let mut second = || {
        for tick in 0..120 {
            moves
                .update(&mut hero)
                .set("speed", 1.5 + tick as f32 / 100.0)
                .step(&assets, TICK)
                .unwrap();
            by_code.play("run", 0.2);
            by_code.advance(&assets, TICK).unwrap();
            local(&assets, &hero, "arm");
        }
    };
    second();
    assert_eq!(allocation_counter::measure(second).count_total, 0);
}

#[test]
fn a_crowd_takes_few_bytes_in_a_snapshot() {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    moves.update(&mut hero).set("speed", 2.5).step(&assets, 0.3).unwrap();
    let mut walker = playing("walk");
    walker.advance(&assets, 0.3).unwrap();
    fn bytes_each(one: impl serde::Serialize + Clone) -> usize {
        let mut snapshot = Snapshot::default();
        snapshot.write("crowd", &Schema::new("crowd", 1), &vec![one; 1000]).unwrap();
        snapshot.as_bytes().len() / 1000
    }
    let found = (bytes_each(walker), bytes_each(hero));
    println!("{found:?}");
    assert!(found.0 < 150 && found.1 < 600, "{found:?}");
}
