//! A moving sprite needs no ceremony.

use std::process::Command;

use greenroom::prelude::*;
use greenroom_tests::{Comparison, read_png, skip};

const PROGRAM: &str = include_str!("../src/main.rs");

#[test]
fn the_readme_has_the_whole_program_in_at_most_25_lines() {
    assert!(PROGRAM.lines().count() <= 25);
    assert!(include_str!("../../../README.md").contains(PROGRAM));
}

#[test]
fn the_sprite_moves() {
    let folder = tempfile::tempdir().unwrap();
    let mut walk = Command::new(env!("CARGO_BIN_EXE_walk"));
    walk.args("--headless --renderer gl1 --size 40x40 --screenshot walk.png".split(' '));
    for command in ["press(right)", "press(right)", "press(down)", "quit"] {
        walk.args(["--exec", command]);
    }
    let output = walk.current_dir(&folder).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    if log.contains("render::no_device") {
        return skip("gl1 has no device");
    }
    assert!(output.status.success(), "{log}");

    let hero = read_png(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/hero.png"));
    let expected = Image::from_fn([40, 40], |at| {
        let within = at.wrapping_sub(uvec2(8, 4));
        let pixel = within
            .cmplt(hero.size())
            .all()
            .then(|| hero.pixels()[(within.y * hero.size().x + within.x) as usize]);
        pixel.filter(|pixel| pixel[3] > 0).map_or(Color::BLACK, Color::from_bytes)
    });
    Comparison::new(&read_png(folder.path().join("walk.png")), &expected.unwrap(), 1)
        .assert_at_most(0, "the walker");
}
