//! A game that has a file whose format is switched off is told the line to add.

use std::{fs, process::Command};

use greenroom_tests::or_skip;

use crate::{
    fixtures::{self, map, tileset},
    formats::{BARE_SHEET, JSON_MAP},
    rig::{Folder, assert_says},
    stand_in::StandIn,
    workshop::{GAME, Workshop},
};

const ADD_TILED: &str = "cargo add greenroom-host --features tiled";

fn game_with_a_map(folder: &Folder) -> StandIn<'_> {
    let game = StandIn::new(folder, "one", "meadow");
    folder.png("one/assets/tiles.png", &fixtures::tiles());
    game.write("assets/set.tsx", &tileset("tiles.png")).write("assets/a.tmx", &map("set.tsx", ""));
    game
}

#[track_caller]
fn refusal(game: &StandIn, line: &str) -> String {
    let mut packaging = game.start(line);
    assert_eq!(packaging.end().code(), Some(1), "{}", packaging.terminal());
    assert!(!game.path("dist").exists());
    packaging.terminal()
}

fn add_to_manifest(game: &StandIn, text: &str) {
    game.write("Cargo.toml", &(game.read("Cargo.toml") + text));
}

#[test]
fn package_refuses_a_map_until_the_line_that_it_gives_is_run() {
    let folder = Folder::new();
    let game = game_with_a_map(&folder);
    assert_says(refusal(&game, "package --web"), ADD_TILED);
    let said = refusal(&game, "package");
    assert_says(&said, "`a.tmx` is a Tiled map, which needs `tiled`");

    let line = said.split('`').find_map(|it| it.strip_prefix("cargo add ")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let added = cargo.arg("add").args(line.split(' ')).current_dir(game.path("")).output().unwrap();
    assert!(added.status.success(), "{}", String::from_utf8_lossy(&added.stderr));
    assert_eq!(game.packaged_words(&[], "meadow"), "I am one");
}

#[test]
fn package_judges_by_contents_and_names_all_that_is_missing_at_once() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    folder.png("one/assets/tiles.png", &fixtures::tiles()).file("one/assets/a.json", JSON_MAP);
    folder
        .file("one/assets/dot.png", crate::formats::GIF)
        .file("one/assets/a.ogg", fixtures::wav());
    let model = r#"{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_texture_basisu"]}"#;
    folder.file("one/assets/a.gltf", model);
    assert_says(refusal(&game, "package"), "--features audio,gif,gltf,ktx2,tiled`");
}

#[test]
fn a_feature_that_only_comes_with_the_devtools_does_not_count_for_players() {
    let folder = Folder::new();
    let game = game_with_a_map(&folder);
    add_to_manifest(
        &game,
        "[features]\ndefault = ['devtools']\ndevtools = ['greenroom-host/tiled']",
    );
    assert_says(refusal(&game, "package"), ADD_TILED);
}

#[test]
fn files_of_an_unused_feature_are_shipped_unchecked() {
    let folder = Folder::new();
    let game = game_with_a_map(&folder);
    game.write("assets/own.json", BARE_SHEET).write("assets/own.tmx", "the game's own format");
    add_to_manifest(&game, "[package.metadata.greenroom]\nunused-features = 'tiled'");
    assert_says(refusal(&game, "package"), "is not a list of names");

    game.write("Cargo.toml", &game.read("Cargo.toml").replace("'tiled'", "['tiled', 'atlas']"));
    assert_eq!(game.packaged_words(&[], "meadow"), "I am one");
    assert!(game.path("dist/assets/own.tmx").exists());
}

#[test]
fn dev_warns_and_runs_the_game_all_the_same() {
    let folder = Folder::new();
    let running = game_with_a_map(&folder).start("dev");
    assert_eq!(running.line(), "I am one");
    assert_says(running.terminal(), ADD_TILED);
}

#[test]
fn a_file_that_is_dropped_into_a_running_game_gives_the_line_to_add() {
    let mut game = Workshop::new();
    let Some(()) = or_skip(game.start(&["--frames", "1000000000"])) else { return };
    let code = game.read(GAME);
    let load = code.lines().find(|line| line.contains("setup.load(")).unwrap();
    fs::write(game.folder.join("assets/dot.png"), crate::formats::GIF).unwrap();
    game.write("assets/a.tmx", &map("set.tsx", ""));
    game.write("assets/a.json", JSON_MAP);

    let add_gif = "cargo add greenroom-host --features gif";
    for (kind, file, advice) in [
        ("TileMap", "a.tmx", ADD_TILED),
        ("Image", "dot.png", add_gif),
        ("TileMap", "a.json", "to load it as a Tiled map, run `cargo add"),
    ] {
        let handle = format!("Handle::<greenroom::media::{kind}>::new({file:?})");
        game.write(GAME, &code.replacen(load, &format!("setup.load({handle});\n{load}"), 1));
        assert_eq!(game.verdict()["type"], "module:rejected", "{file}");
        game.wait_until(advice, |game| game.terminal().contains(advice).then_some(()));
    }
    game.quit();
}
