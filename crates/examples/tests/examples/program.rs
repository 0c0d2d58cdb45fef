use std::process::{Command, Output};

use greenroom_host::RendererChoice;
use greenroom_tests::{Comparison, read_png};
use tempfile::TempDir;

use crate::pictures::picture;

fn run(command: &mut Command, words: &str) -> (Option<i32>, String) {
    let Output { status, stderr, .. } = command.args(words.split(' ')).output().expect("it starts");
    (status.code(), String::from_utf8_lossy(&stderr).into_owned())
}

fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_example"))
}

#[test]
fn it_plays_the_named_example_with_the_usual_flags() {
    let effect = examples::find("effect").unwrap();
    let Some(expected) = picture(effect, RendererChoice::Gl1) else { return };

    let here = TempDir::new().unwrap();
    let words = "effect --renderer gl1 --headless --frames 1 --size 480x270 --screenshot last.png";
    let (code, log) = run(program().current_dir(&here), words);
    assert_eq!(code, Some(0), "{log}");
    let actual = read_png(here.path().join("last.png"));
    Comparison::new(&actual, &expected, 0).assert_at_most(0, "the examples' program");
}

#[test]
fn an_unknown_name_is_wrong_usage_and_the_names_are_listed() {
    let (code, log) = run(&mut program(), "sprits");
    assert_eq!(code, Some(2));
    assert!(log.contains("sprites") && log.contains("tile_map"), "{log}");
}
