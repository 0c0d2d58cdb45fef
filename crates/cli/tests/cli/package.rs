//! What `greenroom package` refuses before it builds anything. `tests/browser` has the builds.

use std::fs;

use crate::rig::Folder;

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
