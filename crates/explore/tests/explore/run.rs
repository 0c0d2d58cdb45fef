//! How a game is run: by hand, as a recording, and in child processes.

mod inn;
mod processes;

use std::fs;

use greenroom::prelude::*;
use greenroom_explore::{Checkpoint, Input, Options, Run, Trail};
use greenroom_host::{Flags, Host, InputEvent, Session};
use greenroom_state::Snapshot;
use greenroom_tests::or_skip;

use self::inn::{files, host};

/// Each action for one tick, with three empty ticks after it.
fn script(actions: &str) -> Vec<Input> {
    let press = |action: &str| Input::new([InputEvent::Action(Name::intern(action))]);
    let ticks = |action| [press(action), Input::default(), Input::default(), Input::default()];
    actions.split_whitespace().flat_map(ticks).collect()
}

fn start(host: Host) -> Run {
    Run::start(host.rig(Flags::default()).expect("it has a rig")).expect("it starts")
}

fn play(run: &mut Run, actions: &str) {
    script(actions).iter().for_each(|input| run.tick(input).expect("it ticks"));
}

/// A model, as JSON.
fn model(run: &mut Run, name: &str) -> serde_json::Value {
    let value = run.snapshot().expect("it is captured").value(&format!("models/{name}"));
    serde_json::to_value(value.expect("it reads")).expect("it is JSON")
}

#[track_caller]
fn assert_is_in(session: &mut Session, state: &Snapshot) {
    let dump = session.exec("state.dump").expect("it has a state");
    for key in state.keys() {
        let value = serde_json::to_value(state.value(key).expect("it reads")).expect("it is JSON");
        assert_eq!(dump.pointer(&format!("/{key}")), Some(&value), "{key}");
    }
}

const STAY: &str = "load list earn save earn door earn record list load earn door load_record \
    bad_save forget load list door";

#[test]
fn a_run_goes_as_the_host_does_through_switches_saves_and_loads() {
    let (mut run, saves, mut flags) =
        (start(host(files())), tempfile::tempdir().unwrap(), Flags::default());
    flags.saves = Some(saves.path().into());
    let Some(mut session) = or_skip(host(files()).start(flags)) else { return };
    for input in &script(STAY) {
        input.iter().for_each(|&event| session.input(event));
        session.step().unwrap();
        run.tick(input).unwrap();
        // A command would wait for the end of a switch.
        if run.is_settled() {
            assert_is_in(&mut session, run.snapshot().unwrap());
        }
    }
    assert_eq!(model(&mut run, "guest")["heard"].as_array().unwrap().len(), 8);
}

#[test]
fn a_recording_of_a_trail_replays_to_the_same_state() {
    let (mut run, folder) = (start(host(files())), tempfile::tempdir().unwrap());
    play(&mut run, STAY);
    let expected = run.snapshot().unwrap().clone();
    let (path, mut flags) = (folder.path().join("stay.jsonl"), Flags::default());
    let recording = run.record(&run.trail().inputs(), None).unwrap();
    recording.write(fs::File::create(&path).unwrap()).unwrap();

    (flags.replay, flags.saves) = (Some(path), Some(folder.path().join("saves")));
    let Some(mut session) = or_skip(host(files()).start(flags)) else { return };
    while !session.is_over() {
        session.step().unwrap();
    }
    assert_is_in(&mut session, &expected);
}

#[test]
fn a_checkpoint_has_the_saves_of_its_moment_also_in_another_process() {
    let mut run = start(host(files()));
    play(&mut run, "earn save");
    let checkpoint = run.checkpoint().unwrap().unwrap();
    play(&mut run, "earn load");
    let expected = run.snapshot().unwrap().clone();
    assert_eq!(model(&mut run, "guest")["coins"], 1);

    let sent: Checkpoint =
        serde_json::from_str(&serde_json::to_string(&checkpoint).unwrap()).unwrap();
    let ways: [fn(&mut Run, &Checkpoint) -> Result; 2] = [Run::go_back, Run::reload];
    for (go, to, detour) in [(0, &checkpoint, ""), (0, &sent, "door"), (1, &checkpoint, "")] {
        play(&mut run, &format!("earn earn save {detour}"));
        ways[go](&mut run, to).unwrap();
        play(&mut run, "earn load");
        assert_eq!(expected.difference(run.snapshot().unwrap()), None);
        assert_eq!(run.trail().inputs(), script("earn save earn load"));
    }
    run.replay(&script("load")).unwrap();
    assert_eq!(model(&mut run, "guest")["heard"], serde_json::json!(["Empty"]));
}

#[test]
fn a_file_is_read_once_however_often_its_scene_comes_and_goes() {
    let files = files();
    let mut run = start(host(files.clone()));
    play(&mut run, "door door");
    ["hall.json", "yard.json"].iter().for_each(|path| files.remove(path));
    run.replay(&script("door earn door earn")).unwrap();
    assert_eq!(model(&mut run, "guest")["coins"], 11);
}

#[test]
fn there_is_no_checkpoint_in_a_switch_or_after_the_end() {
    let mut run = start(host(files()));
    run.tick(&script("door")[0]).unwrap();
    assert!(run.checkpoint().unwrap().is_none());
    run.replay(&script("earn quit earn")).unwrap();
    assert_eq!((run.has_quit(), run.depth()), (true, 5));
    assert!(run.checkpoint().unwrap().is_none());
}

#[test]
fn a_trail_of_many_checkpoints_is_dropped_without_recursion() {
    let mut run = start(Host::new(|| Game::new("empty").start(inn::Void)));
    let small_stack = std::thread::Builder::new().stack_size(64 << 10);
    for _ in 0..3000 {
        run.tick(&Input::default()).unwrap();
        run.checkpoint().unwrap();
    }
    let trail: Trail = run.trail();
    drop(run);
    assert_eq!(small_stack.spawn(move || trail.len()).unwrap().join().unwrap(), 3000);
}

#[test]
fn a_search_in_one_process_repeats_itself() {
    let search = |seed| {
        let mut options = Options::default();
        (options.seed, options.ticks) = (seed, 50_000);
        options.reach = Some("models.record.earnings=3".into());
        let outcome = host(files()).explore(options).unwrap();
        (outcome.reached.expect("it gets there").inputs(), outcome.ticks)
    };
    let first = search(1);
    assert_eq!(first, search(1));
    assert_ne!(first, search(2));

    let mut run = start(host(files()));
    run.replay(&first.0).unwrap();
    assert_eq!(model(&mut run, "record")["earnings"], 3);
}
