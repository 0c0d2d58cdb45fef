use crate::{
    fixtures::{self, manifest, map, module, red, tileset},
    rig::Folder,
};

#[test]
fn a_sound_folder_passes_without_a_device() {
    let (folder, (document, buffer)) = (Folder::new(), fixtures::triangle());
    folder.png("art/TILES.PNG", &fixtures::tiles()).file("maps/a.tmx", map("R&amp;D.tsx", ""));
    folder.file("maps/R&D.tsx", tileset(r"..\art\TILES.PNG"));
    folder.file("triangle.gltf", document).file("triangle.bin", buffer);
    folder.file("manifest.json", manifest(&[("all", &[], &["maps/a.tmx", "triangle.gltf"])]));
    folder.file("shop.json", r#"{ "bundles": [{ "name": "starter", "price": 5 }] }"#);
    folder.file("art/._TILES.PNG", "a resource fork").file(".cache/old.png", "");
    #[cfg(unix)]
    for (to, link) in [("..", "maps/up"), ("art", "alias"), ("nowhere", ".#lock.json")] {
        std::os::unix::fs::symlink(to, folder.path(link)).unwrap();
    }
    let no_drivers = &[("WGPU_BACKEND", "gl"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")];
    let run = folder.run_with(no_drivers, "check maps/a.tmx maps .");
    run.exits(0).prints("6 files checked, 1 skipped: 0 errors, 0 warnings\n");
    let skipped = "skipped 1 .bin (binary data): it is read through a glTF model that names it\n";
    assert_eq!(run.err, skipped);
}

#[test]
fn translations_are_compared_with_each_other_and_with_the_fonts() {
    let folder = Folder::new();
    folder.file("locales/en.ftl", "play = Play\nquit = Quit\n    .hint = Ends\u{ad}\n    it");
    folder.file("locales/en-GB.ftl", "play = Begin");
    folder.file("locales/ja/menus.ftl", "play = 岩\ngreenroom-back = Back\n-term = x");
    folder
        .run("check .")
        .exits(0)
        .prints("3 files checked, 0 skipped: 0 errors, 2 warnings\n")
        .says(&[
            "`ja` lacks messages that another language has: `quit`, `quit.hint`",
            "`locales/ja/menus.ftl` has characters that no font has: 岩 (U+5CA9)",
        ]);

    folder.file("font.ttf", include_bytes!("../../../quarry/assets/fonts/japanese.otf"));
    folder.file("locales/de.ftl", "play = Spielen\nquit Beenden");
    let run = folder.run("check .");
    run.exits(1).prints("5 files checked, 0 skipped: 1 error, 1 warning\n");
    run.says(&["locales/de.ftl:2:6: Expected a token"]);
}

#[test]
fn every_problem_is_reported_once_however_many_files_meet_it() {
    let folder = Folder::new();
    folder.png("tiles.png", &fixtures::tiles()).file("damaged.png", "no picture");
    folder.file("case.tsx", tileset("Tiles.png")).file("damaged.tsx", tileset("damaged.png"));
    folder.file("syntax.tsx", "<tileset\n<").file("unused.tx", "<template>\n\n<");
    for set in ["case", "damaged", "syntax"] {
        for copy in 1..=2 {
            folder.file(&format!("{set}{copy}.tmx"), map(&format!("{set}.tsx"), ""));
        }
    }
    folder.file("manifest.json", manifest(&[("all", &[], &["damaged.png", "syntax1.tmx"])]));
    let run = folder.run("check .");
    run.exits(1).prints("13 files checked, 0 skipped: 4 errors, 0 warnings\n").says_once(&[
        "`Tiles.png` is really called `tiles.png` (asked for by `case.tsx`)",
        "cannot load `damaged.png`",
        "cannot load `syntax.tsx`",
        "cannot load `unused.tx`",
    ]);
    assert!(!run.err.contains("stand-in"), "{}", run.err);
}

#[test]
fn warnings_do_not_fail_the_check() {
    let folder = Folder::new();
    folder.png("tiles.png", &fixtures::tiles()).file("set.tsx", tileset("tiles.png"));
    folder.file("a.tmx", map("set.tsx", fixtures::LOOT)).file("intro.txt", "Once");
    folder.file("manifest.json", manifest(&[("all", &[], &["a.tmx", "intro.txt"])]));
    folder.file("glow.json", module("glow", &["glow"], Some(("before", "tonemap"))));
    let run = folder.run("check .");
    run.exits(0).prints("5 files checked, 1 skipped: 0 errors, 3 warnings\n");
    run.says_once(&["`Loot`", "unknown job `glow`", "no built-in loader reads"]);
}

#[test]
fn a_named_path_that_cannot_be_checked_is_an_error_and_the_rest_go_on() {
    let folder = Folder::new();
    folder.png("a.png", &red()).file("notes.txt", "");
    let run = folder.run("check gone.png notes.txt a.png");
    run.exits(1).prints("1 file checked, 0 skipped: 2 errors, 0 warnings\n");
    run.says_once(&["cannot open `gone.png`", "`notes.txt` is not a kind of file"]);
}

#[test]
fn a_lone_file_s_root_is_its_folder_unless_another_is_given() {
    let folder = Folder::new();
    folder.png("tiles.png", &fixtures::tiles()).file("maps/set.tsx", tileset("../tiles.png"));
    for path in ["maps", "maps/set.tsx"] {
        let run = folder.run(&format!("check {path}"));
        run.exits(1).says(&["is outside the asset root", "`--assets` names another"]);
        folder.run(&format!("check {path} --assets .")).exits(0);
    }
    folder.run("check . --assets maps").exits(1).says(&["is not under the asset root"]);
}

#[test]
fn every_bundle_is_checked_past_cycles_and_unknown_bundles() {
    let folder = Folder::new();
    let bundles = manifest(&[
        ("ui", &["fonts", "sounds"], &["gone.png", "A.png"]),
        ("fonts", &["ui", "extra"], &["lost.png"]),
    ]);
    folder.png("a.png", &red()).file("main.json", bundles);
    folder.file("more.json", manifest(&[("extra", &[], &["a.png"])]));
    let run = folder.run("check main.json more.json");
    run.exits(1).prints("2 files checked, 0 skipped: 5 errors, 0 warnings\n").says_once(&[
        "in a circle: fonts -> ui -> fonts",
        "there is no bundle `sounds`",
        "in the bundle `ui` of `main.json`",
        "there is no `gone.png`",
        "there is no `lost.png`",
        "`A.png` is really called `a.png` (asked for by `main.json`)",
    ]);
}

#[test]
fn a_manifest_s_paths_may_start_from_a_folder_above_it() {
    let folder = Folder::new();
    folder.png("game/art/a.png", &red());
    folder.file("game/json/m.json", manifest(&[("all", &[], &["art/a.png"])]));
    folder.run("check game").prints("2 files checked, 0 skipped: 0 errors, 0 warnings\n");
    folder.run("check .").exits(0).says_once(&["start from `game`"]);
    for line in ["check game/json/m.json", "check . --assets ."] {
        folder.run(line).exits(1).says_once(&["which is not the asset root", "give `--assets`"]);
    }
    folder.file("game/json/m.json", manifest(&[("all", &[], &["art/a.png", "art/b.png"])]));
    folder.run("check .").exits(1).says_once(&["there is no `game/art/b.png`"]);
}

#[test]
fn a_damaged_manifest_or_pipeline_file_does_not_pass_as_data() {
    let folder = Folder::new();
    let (pipeline, bundles) = (module("m", &["job"], None), manifest(&[("ui", &[], &[])]));
    for (text, cause) in [
        (pipeline.replace("pipelineName", "pipelinName"), "did you mean `pipelineName`?"),
        (pipeline.replacen(',', ",,", 1), "greenroom::pipeline::syntax"),
        (module("m", &["job"], Some(("after", "tonemapp"))), "did you mean `tonemap`?"),
        (bundles.replace("bundles", "bundels"), "there is no list of `bundles`"),
        (bundles[..bundles.len() - 3].to_owned(), "greenroom::assets::manifest"),
    ] {
        folder.file("a.json", text).run("check a.json").exits(1).says(&["a.json", cause]);
    }
}

#[test]
#[cfg(unix)]
fn a_name_that_no_game_could_ask_for_is_an_error() {
    let folder = Folder::new();
    folder.png("c:a.png", &red()).file("c:m.json", manifest(&[("ui", &[], &[])]));
    let run = folder.run("check .");
    run.exits(1).says_once(&["`c:a.png` is outside", "`c:m.json` is outside"]);
}

#[test]
fn sounds_are_decoded() {
    let (folder, ogg) = (Folder::new(), include_bytes!("../../../formats/tests/formats/tone.ogg"));
    folder.file("beep.wav", fixtures::wav()).file("tone.ogg", ogg);
    folder.run("check .").exits(0).prints("2 files checked, 0 skipped: 0 errors, 0 warnings\n");

    folder.file("cut.ogg", &ogg[..100]).file("words.wav", "not a sound");
    folder.run("check .").exits(1).says(&["cut.ogg", "words.wav"]);
}

#[test]
fn a_map_finds_its_tiled_project_in_a_folder_above() {
    let folder = Folder::new();
    folder.png("maps/tiles.png", &fixtures::tiles()).file("maps/set.tsx", tileset("tiles.png"));
    folder.file("maps/a.tmx", map("set.tsx", fixtures::LOOT));
    folder.run("check .").exits(0).says_once(&["`Loot`"]);
    folder.file("game.tiled-project", r#"{"propertyTypes": [{"type": "class", "name": "Loot"}]}"#);
    folder.run("check .").exits(0).prints("3 files checked, 1 skipped: 0 errors, 0 warnings\n");
    folder.file("game.tiled-project", "{\n oops");
    folder.run("check .").exits(1).says_once(&["game.tiled-project:2:2: key must be a string"]);
}
