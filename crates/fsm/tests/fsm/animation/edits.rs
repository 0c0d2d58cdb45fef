//! The file or the model changes while a fade runs.

use greenroom_fsm::AnimationInstance;

use super::{machines::MOVES, *};

/// Waving, and part of the way from a walk into a stumble.
fn mid_fade() -> AnimationInstance {
    let (assets, moves, mut hero) = (assets(), machine(MOVES), AnimationInstance::default());
    moves.update(&mut hero).set("speed", 2.0).step(&assets, 0.3).expect("it steps");
    moves.update(&mut hero).fire("trip").step(&assets, TICK).expect("it steps");
    moves.update(&mut hero).fire("greet").step(&assets, 0.25).expect("it steps");
    assert!(hero.animator().base().is_fading());
    hero
}

#[test]
fn no_edit_of_the_file_makes_the_pose_jump() {
    let assets = assets();
    let layers = &MOVES[MOVES.find("layers").unwrap()..];
    let another = "layers: [{ name: 'low', states: [{ name: 'lean', clip: 'lean' }] }, {";
    for (old, new, count, arm, leg) in [
        ("speed: 0.5", "speed: 3", 2, 8.0, 1.0),
        ("clip: 'stumble'", "clip: 'wave'", 2, 8.0, 1.0),
        ("clip: 'stumble', playback: 'once'", "clip: 'stumble', reverse: true", 2, 8.0, 1.0),
        ("name: 'stumble'", "name: 'reel'", 2, 8.0, 1.0),
        ("walk: 2, run: 4", "run: 2", 2, 8.0, 2.0),
        (layers, "", 1, 1.0, 1.0),
        ("name: 'top'", "name: 'upper'", 2, 1.0, 1.0),
        ("layers: [{", another, 3, 8.0, 4.0),
    ] {
        assert!(MOVES.contains(old));
        let (edited, mut hero) = (machine(&MOVES.replace(old, new)), mid_fade());
        let pose = |hero: &AnimationInstance| ["arm", "leg"].map(|it| local(&assets, hero, it));
        let before = pose(&hero);
        edited.step(&mut hero, &assets, 1e-4).unwrap();
        for (now, before) in pose(&hero).into_iter().zip(before) {
            assert!(now.abs_diff_eq(before, 0.01), "{new}: {before} to {now}");
        }
        (0..30).for_each(|_| edited.step(&mut hero, &assets, 0.1).unwrap());
        assert_eq!(pose(&hero).map(|it| it.x), [arm, leg], "{new}");
        assert_eq!(hero.animator().layers().count(), count, "{new}");
    }
}

#[test]
fn a_moved_event_is_not_fired_again_in_its_cycle() {
    let (assets, mut hero) = (assets(), AnimationInstance::default());
    machine(MOVES).update(&mut hero).set("speed", 2.0).step(&assets, 0.3).unwrap();
    assert!(hero.fired("step"));
    machine(&MOVES.replace("0.25", "0.4")).step(&mut hero, &assets, 0.3).unwrap();
    assert!(!hero.fired("step"));
}

#[test]
fn a_model_may_change_a_clips_length_and_lose_one_that_is_fading_out() {
    let (moves, mut hero) = (machine(MOVES), mid_fade());
    let before = local(&assets(), &hero, "leg");
    let slower = [("walk", 3.0, 1.0), ("run", 9.0, 2.0), ("wave", 1.0, 8.0)];
    let slower = slower.map(|it| marked(it.0, it.1, it.2));
    assert!(local(&assets_of(slower.to_vec()), &hero, "leg").abs_diff_eq(before, 1e-5));

    let fewer = assets_of(slower[1..].to_vec());
    assert_eq!(local(&fewer, &hero, "leg").x, 2.0);
    moves.step(&mut hero, &fewer, 0.5).unwrap();
    assert_eq!(shares(hero.animator().base()), [("run", 1.0)]);
}
