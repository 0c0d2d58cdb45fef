//! A command that is asked to end takes all that it started with it.

use std::process::Command;

use crate::{
    rig::Folder,
    stand_in::{Running, StandIn, wait_for},
};

/// A program that hands its process to this shell script.
fn shell(script: &str) -> String {
    format!(
        r#"use std::os::unix::process::CommandExt;
        fn main() {{ panic!("{{}}", std::process::Command::new("sh").args(["-c", {script:?}]).exec()) }}"#
    )
}

fn send(signal: &str, running: &Running) {
    let kill = format!("kill -s {signal} {}", running.process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A process that has ended counts as gone, also while no parent has waited for it.
fn is_gone(id: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap().stdout;
    state.trim_ascii().first().is_none_or(|&state| state == b'Z')
}

#[test]
fn dev_passes_a_signal_on_and_waits_for_the_game_to_save() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    let script = r#"for name in TERM INT HUP; do
        trap "sleep 0.2; echo $name > saved; exit 7" $name
    done; echo ready; read line"#;
    game.write("src/main.rs", &shell(script));
    for signal in ["TERM", "INT", "HUP"] {
        // Where the tests themselves ignore a signal, as under `nohup`, so does all that they start.
        let probe = format!("kill -s {signal} $$");
        if Command::new("sh").args(["-c", &probe]).status().unwrap().success() {
            continue;
        }
        let mut dev = game.start("dev");
        assert_eq!(dev.line(), "ready");
        send(signal, &dev);
        assert_eq!((dev.end().code(), game.read("saved").trim()), (Some(7), signal));
    }
}

#[test]
fn dev_kills_a_game_that_does_not_end() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    let mut dev =
        game.write("src/main.rs", &shell("trap '' TERM; echo $$; read line")).start("dev");
    let id = dev.line();
    assert!(!is_gone(&id));
    send("TERM", &dev);
    assert!(!dev.end().success() && is_gone(&id));
}

#[test]
fn a_build_ends_with_the_command() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    let script = "echo $$ > draft; mv draft building; while [ -e building ]; do sleep 0.1; done";
    game.write("build.rs", &shell(script));
    for command in ["dev", "package"] {
        let mut running = game.start(command);
        let id = wait_for("the build", || Some(game.read("building")).filter(|id| !id.is_empty()));
        send("TERM", &running);
        assert!(!running.end().success());
        wait_for("the end of the build script", || is_gone(&id).then_some(()));
        std::fs::remove_file(game.path("building")).unwrap();
    }
}
