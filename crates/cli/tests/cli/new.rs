//! `greenroom new`, and `greenroom dev` where there is no game.

use std::{fs, io::ErrorKind, process::Command};

use greenroom_tests::until;

use crate::{
    rig::{Folder, assert_says},
    workshop::GAME,
};

#[test]
fn new_overwrites_nothing_and_takes_any_name_as_text() {
    let folder = Folder::new();
    folder.file("taken/notes.txt", "mine").run("new taken").exits(1).says(&["not an empty folder"]);
    assert_eq!(fs::read_dir(folder.path("taken")).unwrap().count(), 1);
    folder.run("new game --path taken").exits(1).says(&["not a Greenroom checkout", "--git"]);
    assert!(!folder.path("game").exists());

    folder.run("new 7{{host}}'é --git file:///a\"b\\c").exits(0).prints("");
    let read = |file: &str| fs::read_to_string(folder.path("7{{host}}'é").join(file)).unwrap();
    assert_says(read("Cargo.toml"), "name = \"my-7-host\"");
    assert_says(read("Cargo.toml"), r#"greenroom = { git = "file:///a\"b\\c" }"#);
    assert_says(read(GAME), r#"Game::new("7{{host}}\'é")"#);
}

#[test]
fn an_installed_command_depends_on_its_own_version_unless_it_is_run_in_a_checkout() {
    let folder = Folder::new();
    let installed = folder.path(&format!("greenroom{}", std::env::consts::EXE_SUFFIX));
    fs::copy(env!("CARGO_BIN_EXE_greenroom"), &installed).unwrap();
    let manifest_made_in = |place: &str| {
        let mut new = Command::new(&installed);
        new.args(["new", "game"]).current_dir(folder.path(place)).env_remove("CARGO_MANIFEST_DIR");
        // A process that another test started during the copy holds the file open for a moment.
        until("the copy starts", || {
            !new.output().is_err_and(|error| error.kind() == ErrorKind::ExecutableFileBusy)
        });
        fs::read_to_string(folder.path(place).join("game/Cargo.toml")).unwrap()
    };

    let (manifest, version) = (manifest_made_in(""), env!("CARGO_PKG_VERSION"));
    assert_says(&manifest, &format!(r#"greenroom = {{ version = "{version}" }}"#));
    assert_says(&manifest, &format!(r#"greenroom-host = {{ version = "{version}","#));

    folder.file("clone/crates/greenroom/Cargo.toml", "").file("clone/Cargo.lock", "# Tested");
    let manifest = manifest_made_in("clone/crates");
    assert!(manifest.contains("greenroom = { path = ") && manifest.contains("clone"), "{manifest}");
    assert_says(fs::read_to_string(folder.path("clone/crates/game/Cargo.lock")).unwrap(), "Tested");
}

#[test]
fn dev_says_when_there_is_no_game_here() {
    let folder = Folder::new();
    folder.run("dev").exits(1).says(&["greenroom new"]);
    folder
        .file("Cargo.toml", "[package]\nname = \"tool\"\n[workspace]")
        .file("src/main.rs", "fn main() {}");
    folder.run("dev").exits(1).says(&["it has no library"]);
}

#[test]
fn a_plain_build_of_a_new_game_has_no_reloading_and_needs_no_system_library() {
    let folder = Folder::new();
    folder.run("new meadow").exits(0);
    let tree = |features| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["tree", "--prefix", "none", "--format", "{p} [{f}]", "--features", features]);
        let output = cargo.current_dir(folder.path("meadow")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let (plain, dev) = (
        tree(""),
        tree("greenroom-host/hotreload,greenroom-host/speakers,greenroom-host/gamepads"),
    );
    for part in ["[library]", "cpal", "gilrs"] {
        assert!(dev.contains(part) && !plain.contains(part), "{part} in:\n{plain}");
    }
}
