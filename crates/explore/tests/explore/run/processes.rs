//! Searches in real child processes. Each test starts its own program again, as the game's.

use std::{
    env, fs,
    hint::black_box,
    path::{Path, PathBuf},
    process::{self, Command, Output},
    time::Duration,
};

use greenroom::prelude::*;
use greenroom_host::{Flags, Host, explore::TASK};
use greenroom_tests::{assert_says, or_skip};
use greenroom_timeline::{Entry, Recording};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const REPLAY: &str = "GREENROOM_TEST_REPLAY";

/// What happens to whoever takes three steps to the left, or to the right.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Trap {
    None,
    Loop,
    Sleep,
    Recursion,
    Panic,
    SlowPanic,
}

#[derive(Serialize, Deserialize)]
struct Corridor {
    at: i8,
    ends: [Trap; 2],
}

impl Scene for Corridor {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let step = i8::from(ctx.input().pressed("right")) - i8::from(ctx.input().pressed("left"));
        self.at = (self.at + step).clamp(-3, 3);
        if step != 0 && self.at.abs() == 3 {
            print!("what a game prints, with no newline");
            spring(self.ends[usize::from(self.at > 0)]);
        }
        Ok(())
    }
}

fn spring(trap: Trap) {
    match trap {
        Trap::None => {}
        Trap::Loop => while black_box(true) {},
        Trap::Sleep => std::thread::sleep(Duration::MAX),
        Trap::Recursion => {
            spring(black_box(trap));
            black_box([0_u8; 1024]);
        }
        Trap::Panic => panic!("a trapdoor"),
        Trap::SlowPanic => {
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| std::thread::sleep(Duration::from_millis(150)));
            panic!("a slow trapdoor");
        }
    }
}

fn host(ends: [Trap; 2]) -> Host {
    Host::new(move || Game::new("corridor").size([32, 32]).start(Corridor { at: 0, ends }))
}

/// In a child process, this plays the game as its `main` would, and does not return.
fn be_the_game(ends: [Trap; 2]) {
    let mut flags = Flags::default();
    (flags.headless, flags.replay) = (true, env::var_os(REPLAY).map(PathBuf::from));
    if env::var_os(TASK).is_some() || flags.replay.is_some() {
        greenroom_host::start_logging();
        let status = greenroom_host::conclude(host(ends).play(flags));
        process::exit((status != process::ExitCode::SUCCESS).into());
    }
}

fn game() -> Command {
    let mut command = Command::new(env::current_exe().expect("the test has a program"));
    let test = std::thread::current().name().expect("a test's thread has its name").to_owned();
    command.args(["--exact", &test, "--nocapture"]).env("GREENROOM_PATIENCE", "0.6");
    command
}

/// A search on two cores, which its options have to end.
fn search(out: &Path, mut options: Value) -> Command {
    options["out"] = json!(out);
    let mut command = game();
    command.env(TASK, json!({ "seconds": 240, "jobs": 2, "options": options }).to_string());
    command
}

fn said(command: &mut Command, status: i32) -> String {
    let Output { status: actual, stdout, stderr } = command.output().expect("it runs");
    let said = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    assert_eq!(actual.code(), Some(status), "{said}");
    said
}

fn ticks(recording: &Path) -> usize {
    let entries = Recording::open(recording).expect("it is a recording").entries;
    entries.iter().filter(|entry| matches!(entry, Entry::Tick(_))).count()
}

#[test]
fn an_endless_loop_and_a_stack_overflow_are_each_found_once_and_shrunk() {
    let ends = [Trap::Loop, Trap::Recursion];
    be_the_game(ends);
    let out = tempfile::tempdir().unwrap();
    let [mine, hang, crash] =
        ["hang-1", "hang-2", "crash-1"].map(|it| out.path().join(it).with_extension("jsonl"));
    fs::write(&mine, "mine").unwrap();

    let report = said(&mut search(out.path(), json!({ "max_findings": 2 })), 1);
    assert_says(
        &report,
        &["`update` of the scene `corridor`", "not returned", "the stack overflowed"],
    );
    assert_says(&report, &["found 2 faults", "ticks a second"]);
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 3);
    // Three presses and the two releases between them, after the first scene's start-up.
    assert!(ticks(&hang) <= 12 && ticks(&crash) <= 12, "{report}");

    if or_skip(host(ends).start(Flags::default())).is_some() {
        assert_says(said(game().env(REPLAY, hang), 1), &["stuck in `update` of the scene"]);
        let replayed = game().env(REPLAY, crash).output().unwrap();
        assert_says(String::from_utf8_lossy(&replayed.stderr), &["overflowed its stack"]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux says that a thread sleeps")]
fn a_tick_that_sleeps_for_good_is_a_hang_and_a_slow_one_is_not() {
    be_the_game([Trap::Sleep, Trap::SlowPanic]);
    let out = tempfile::tempdir().unwrap();
    let report = said(&mut search(out.path(), json!({ "max_findings": 2 })), 1);
    assert_says(&report, &["not returned", "a slow trapdoor", "hang-1.jsonl", "panic-1.jsonl"]);
}

#[test]
fn a_goal_ends_the_search_with_success_and_time_that_runs_out_does_not() {
    be_the_game([Trap::None; 2]);
    let out = tempfile::tempdir().unwrap();
    let report = said(&mut search(out.path(), json!({ "reach": "scenes.corridor.at=3" })), 0);
    assert_says(&report, &["reached `scenes.corridor.at=3`", "reached-1.jsonl"]);

    let briefly = |options| json!({ "seconds": 0.1, "jobs": 1, "options": options }).to_string();
    let report = said(game().env(TASK, briefly(json!({ "reach": "scenes.corridor.at=4" }))), 1);
    assert_says(&report, &["did not reach"]);
    assert_says(said(game().env(TASK, briefly(json!({}))), 0), &["corridor", "ticks a second"]);
    let not_a_folder = json!({ "out": out.path().join("reached-1.jsonl") });
    assert_says(said(game().env(TASK, briefly(not_a_folder)), 1), &["cannot write a recording"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_keeps_what_was_found_and_leaves_no_process() {
    use std::io::{BufRead, BufReader, Read};

    be_the_game([Trap::Panic, Trap::None]);
    let [out, temporary] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut command = search(out.path(), json!({}));
    command
        .env("TMPDIR", temporary.path())
        .stdout(process::Stdio::piped())
        .stderr(process::Stdio::null());
    let mut supervisor = command.spawn().unwrap();
    let mut output = BufReader::new(supervisor.stdout.take().unwrap());
    assert!(output.by_ref().lines().any(|line| line.unwrap().contains("panic-1.jsonl")));

    let is_worker = |process: &PathBuf| {
        let status = fs::read_to_string(process.join("status")).unwrap_or_default();
        status.contains(&format!("PPid:\t{}\n", supervisor.id()))
    };
    let processes = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path());
    let workers = Vec::from_iter(processes.filter(is_worker));
    assert_eq!(workers.len(), 2);
    let interrupt = format!("kill -INT {}", supervisor.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());

    assert_says(std::io::read_to_string(output).unwrap(), &["ticks a second"]);
    assert_eq!(supervisor.wait().unwrap().code(), Some(1));
    assert!(workers.iter().all(|worker| !worker.exists()));
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 1);
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}
