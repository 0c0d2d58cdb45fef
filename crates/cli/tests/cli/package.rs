//! What `greenroom package` refuses, and what it leaves out. `tests/browser` has the real builds.

use std::fs;

use crate::{
    fixtures::{manifest, red, tileset},
    rig::{Folder, assert_says},
    stand_in::StandIn,
};

/// A new game in the working folder, with a text in its manifest replaced.
fn game(old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    folder.run("new .").exits(0);
    let manifest = fs::read_to_string(folder.path("Cargo.toml")).unwrap();
    assert!(manifest.contains(old));
    folder.file("Cargo.toml", manifest.replace(old, new));
    folder
}

#[test]
fn it_needs_a_game() {
    for line in ["package", "package --web"] {
        Folder::new().run(line).exits(1).prints("").says(&["greenroom new"]);
    }
    Folder::new().run("package --dev").exits(2).says(&["--web"]);
}

#[test]
fn a_feature_that_cannot_be_left_out_is_named_with_the_edit_to_make() {
    for (feature, line) in
        [("devtools", "package"), ("hotreload", "package --web --dev"), ("gl2", "package --web")]
    {
        let game = game("features = []", &format!("features = [\"{feature}\"]"));
        game.run(line).exits(1).says(&[&format!("`{feature} = [\"greenroom-host/{feature}\"]`")]);
        assert!(!game.path("dist").exists());
    }
    game("default = [\"gl1\", ", "default = [")
        .run("package --web")
        .exits(1)
        .says(&["no renderer"]);
}

#[test]
fn it_packs_neither_itself_nor_a_file_from_outside() {
    let game = game("[workspace]", "[workspace]");
    game.run("package --out assets/new/dist").exits(1).says(&["would contain itself"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../Cargo.toml", game.path("assets/link")).unwrap();
        game.run("package").exits(1).says(&["assets/link` is a link"]);
    }
}

#[test]
fn it_refuses_what_check_finds_but_for_a_bundle_that_the_code_may_define() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    folder.png("one/assets/tiles.png", &red());
    game.write("assets/set.tsx", &tileset("Tiles.png"));
    game.write("assets/all.json", &manifest(&[("all", &["from-code"], &["TILES.png"])]));
    for line in ["package", "package --web"] {
        let mut packaging = game.start(line);
        assert_eq!(packaging.end().code(), Some(1));
        for written in ["Tiles.png", "TILES.png"] {
            let spelling = format!("`{written}` is really called `tiles.png`");
            assert_eq!(packaging.terminal().matches(&spelling).count(), 1, "{line}");
        }
        assert!(!game.path("dist").exists());
    }

    game.write("assets/set.tsx", &tileset("tiles.png"));
    game.write("assets/all.json", &manifest(&[("all", &["from-code"], &["tiles.png"])]));
    assert_eq!(game.packaged_words(&[], "meadow"), "I am one");
}

#[test]
fn a_program_does_not_name_the_checkout_and_still_gets_the_author_s_compiler_flags() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    game.set_words(r#"if cfg!(flagged) { greenroom_host::PLACE } else { "the flag is lost" }"#);
    let is_anonymous =
        |place: String| assert_eq!(place.replace('\\', "/"), "greenroom/host/src/lib.rs");
    is_anonymous(game.packaged_words(&[("RUSTFLAGS", "--cfg flagged")], "meadow"));
    for table in ["build", "target.'cfg(all())'"] {
        game.write(".cargo/config.toml", &format!("[{table}]\nrustflags = ['--cfg', 'flagged']"));
        is_anonymous(game.packaged_words(&[], "meadow"));
    }
}

#[test]
fn a_file_that_spells_out_a_folder_of_the_author_s_is_refused() {
    let folder = Folder::new();
    let game = StandIn::new(&folder, "one", "meadow");
    let refusal = || {
        let mut packaging = game.start("package");
        assert_eq!(packaging.end().code(), Some(1));
        assert!(!game.path("dist/NOTICE.txt").exists());
        packaging.terminal()
    };
    game.set_words(r#"env!("CARGO_MANIFEST_DIR")"#);
    assert_says(refusal(), "greenroom::cli::private_path");

    let in_home = fs::read_dir(std::env::home_dir().unwrap()).unwrap().next().unwrap().unwrap();
    game.set_words("\"\"");
    game.write("assets/art.json", &serde_json::json!({ "source": in_home.path() }).to_string());
    assert_says(refusal(), "`assets/art.json`");
}
