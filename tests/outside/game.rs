//! A newcomer's first steps: install the command, make a game, and run it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use glam::UVec2;
use greenroom_media::Image;
use greenroom_tests::{read_png, skip};

use crate::rig::{Outside, VERSION, checkout, output};

/// How large the template draws its hero.
const SCALE: u32 = 3;

#[test]
#[ignore = "builds the command and a game from the packages"]
fn from_the_packages() {
    let outside = Outside::new();
    outside.publish();
    let mut install = outside.cargo(&outside.path(""), "install --debug --root . --path");
    output(install.arg(outside.unpacked("greenroom-cli")));

    let game = new_game(&outside, &[]);
    let manifest = fs::read_to_string(game.join("Cargo.toml")).unwrap();
    assert!(manifest.contains(&format!(r#"greenroom = {{ version = "{VERSION}", "#)), "{manifest}");
    assert_comes_from(&outside, &game, &outside.path("packages").to_string_lossy());
    assert_plays(&outside, &game);
}

#[test]
#[ignore = "builds the command and a game from a git repository"]
fn from_a_git_url() {
    let outside = Outside::new();
    let path = outside.repository().to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));

    // Offline, cargo does not even clone a local repository.
    let mut install = outside.cargo(&outside.path(""), "install --debug --locked --root .");
    output(install.args(["--git", &url, "greenroom-cli"]).env_remove("CARGO_NET_OFFLINE"));

    let game = new_game(&outside, &["--git", &url]);
    assert_comes_from(&outside, &game, &url);
    assert_plays(&outside, &game);
}

/// Runs the installed command.
fn new_game(outside: &Outside, options: &[&str]) -> PathBuf {
    let mut new = outside.command(outside.path("bin/greenroom"), &outside.path(""), "new meadow");
    output(new.args(options));
    fs::copy(checkout().join("Cargo.lock"), outside.path("meadow/Cargo.lock")).unwrap();
    outside.path("meadow")
}

#[track_caller]
fn assert_comes_from(outside: &Outside, game: &Path, source: &str) {
    let tree = output(&mut outside.cargo(game, "tree --prefix none"));
    let ours: Vec<_> = tree.lines().filter(|line| line.starts_with("greenroom")).collect();
    assert!(!ours.is_empty() && ours.iter().all(|line| line.contains(source)), "{ours:#?}");
}

#[track_caller]
fn assert_plays(outside: &Outside, game: &Path) {
    let line = "run --quiet -- --headless --frames 3 --screenshot frame.png";
    let run = outside.cargo(game, line).output().unwrap();
    let said = String::from_utf8_lossy(&run.stderr);
    if said.contains("greenroom::render::no_device") {
        return skip(said);
    }
    assert!(run.status.success(), "{said}");

    // It starts in the middle of the window.
    let [frame, hero] = ["frame.png", "assets/hero.png"].map(|file| read_png(game.join(file)));
    let corner = (frame.size() - hero.size() * SCALE) / 2;
    let places = (0..hero.size().y).flat_map(|y| (0..hero.size().x).map(move |x| UVec2::new(x, y)));
    let solid: Vec<_> = places.filter(|&place| pixel(&hero, place)[3] == 255).collect();
    assert!(!solid.is_empty());
    for place in solid {
        let shown = pixel(&frame, corner + place * SCALE + SCALE / 2);
        assert_eq!(shown, pixel(&hero, place), "the hero's pixel at {place}");
    }
}

fn pixel(image: &Image, place: UVec2) -> [u8; 4] {
    image.pixels()[(place.y * image.size().x + place.x) as usize]
}
