//! Which code the commands build, and which edits they notice.

use crate::{
    rig::{Folder, assert_says},
    stand_in::StandIn,
};

#[test]
fn two_runs_of_one_game_each_get_every_edit_and_each_notice_a_rebuilt_engine() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    let mut runs = [game.dev("I am one"), game.dev("I am one")];
    game.set_words("\"I am edited\"");
    runs.iter_mut().for_each(|run| run.announces("I am edited"));

    folder.file("checkout/crates/host/src/lib.rs", "pub struct Changed;");
    game.set_words("\"I am on another engine\"");
    runs.iter_mut().for_each(|run| run.announces("the engine itself was rebuilt"));
}

#[test]
fn games_that_share_a_target_folder_never_get_each_other_s_library() {
    let folder = Folder::new();
    let [one, two] = ["one", "two"].map(|name| StandIn::new(&folder, name, name));
    let (mut first, manifest) = (one.dev("I am one"), one.read("Cargo.toml"));
    one.write("Cargo.toml", "[package");
    first.announces("Cargo.toml");

    // No source has changed, so to cargo the first game's library is still fresh.
    let _second = two.dev("I am two");
    one.write("Cargo.toml", &manifest);
    let library = std::iter::repeat_with(|| first.next_build()).find(|it| it.contains("I am "));
    assert!(library.unwrap().contains("I am one"));
}

#[test]
fn games_of_one_name_that_share_a_target_folder_each_run_and_ship_their_own_code() {
    let folder = Folder::new();
    let games = ["one", "two"].map(|name| {
        let game = StandIn::new(&folder, name, "meadow");
        game.write("Cargo.toml", &(game.read("Cargo.toml") + "rules = { path = \"rules\" }"));
        game.write("rules/Cargo.toml", "[package]\nname = \"rules\"\nedition = \"2024\"");
        game.write("rules/src/lib.rs", &format!("pub const WORDS: &str = \"{name}\";"));
        game.set_words("rules::WORDS");
        (name, game)
    });
    for (name, game) in games.iter().chain(&games[..1]) {
        game.dev(name);
        assert_eq!(game.packaged_words(&[], "meadow"), *name);
    }
}

#[test]
fn a_tool_beside_the_game_is_not_taken_for_it() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    game.write("src/bin/atlas.rs", r#"fn main() { println!("I am a tool\n") }"#);
    game.dev("I am one");
    assert_eq!(game.packaged_words(&[], "meadow"), "I am one");

    std::fs::rename(game.path("src/main.rs"), game.path("src/bin/play.rs")).unwrap();
    let mut undecided = game.start("dev");
    assert_eq!(undecided.end().code(), Some(1));
    for part in ["`atlas`", "`play`", "default-run"] {
        assert_says(undecided.terminal(), part);
    }
    let chosen = game.read("Cargo.toml").replace("[lib]", "default-run = \"play\"\n[lib]");
    game.write("Cargo.toml", &chosen).dev("I am one");
}

#[test]
fn every_file_that_a_build_reads_is_watched() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    game.write("the story/intro.txt", "Once")
        .set_words(r#"include_str!("../the story/intro.txt")"#);
    let mut dev = game.dev("Once");
    game.write("the story/intro.txt", "Once upon a time");
    dev.announces("Once upon a time");

    // A build that fails writes no dep-info.
    game.set_words(r#"include!("../later/words.rs")"#);
    dev.announces("couldn't read");
    game.write("later/words.rs", "mistake");
    dev.announces("cannot find value `mistake`");
    game.write("later/words.rs", "\"Happily ever after\"");
    dev.announces("Happily ever after");

    let script = r#"fn main() {
        let level = std::fs::read_to_string("levels/deep/1.txt").unwrap();
        println!("cargo::rustc-env=LEVEL={level}\ncargo::rerun-if-changed=levels");
    }"#;
    game.write("levels/deep/1.txt", "A cave").write("build.rs", script);
    game.set_words(r#"env!("LEVEL")"#);
    dev.announces("A cave");
    game.write("levels/deep/1.txt", "A castle");
    dev.announces("A castle");
}
