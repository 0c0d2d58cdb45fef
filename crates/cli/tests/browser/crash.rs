//! From a crash in a player's browser to a developer's desktop.

use std::fs;

use greenroom_tests::skip;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    crypt::SIZE,
    rig::{FileServer, Game, Tab, WebGl, assert_says},
};

const BUG: (&str, &str) = (
    "        self.hero = self.hero.clamp(",
    r#"        let coins = self.coins.len();
        assert!(self.hero.x > 150.0, "the hero fell in at {}, beside {coins} coins", self.hero);
        self.hero = self.hero.clamp("#,
);

const MIGRATION: (&str, &str) = (
    "impl Scene for Meadow {",
    r#"impl Scene for Meadow {
    fn schema() -> Schema {
        Schema::new("meadow", 2).step(1, |data| data.rename("hero", "walker"))
    }
"#,
);

#[test]
#[ignore = "a release build, and one for the desktop"]
fn a_crash_in_a_package_opens_on_the_desktop_after_a_rename() {
    let (game, downloads) = (Game::new("fragile"), TempDir::new().unwrap());
    game.edit("src/lib.rs", &[BUG]);
    let server = FileServer::new(&game.package(&mut game.greenroom("package --web")));

    let Some(mut tab) = Tab::open(WebGl::Two, SIZE) else { return };
    let behavior = json!({ "behavior": "allow", "downloadPath": downloads.path() });
    tab.call("Page.setDownloadBehavior", behavior);
    tab.play(&server.url);
    // A frame of the test page has 15 ticks, so there will be ten seconds to rewind.
    tab.wait_until("greenroom.frames > 45");
    tab.key("keyDown", "ArrowUp");
    tab.key("keyDown", "ArrowLeft");
    assert_eq!(tab.wait_for_dialog()[1], "Download the report");
    let message = tab.message();
    let words = &message[message.find("the hero fell in at [").unwrap()..];
    tab.screenshot("crash");

    tab.click_on("accept");
    let downloaded = || {
        let mut files = fs::read_dir(&downloads).unwrap().map(|it| it.unwrap().path());
        files.find(|file| file.extension().is_some_and(|it| it == "jsonl"))
    };
    tab.wait_for("the download", |_| downloaded().is_some());
    tab.click_on("decline");
    assert_eq!(tab.eval("dialog.hidden"), true);
    drop(tab);
    let report = downloaded().unwrap();
    let text = fs::read_to_string(&report).unwrap();
    let header: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    let versions =
        json!({ "game": "0.1.0", "greenroom": env!("CARGO_PKG_VERSION"), "platform": "web" });
    assert_eq!(header["crash"]["versions"], versions);
    assert!(text.len() < 50_000 && !text.contains("127.0.0.1"), "{text}");

    let renames = [("self.hero", "self.walker"), ("hero: Vec2", "walker: Vec2"), MIGRATION];
    game.edit("src/lib.rs", &renames);
    let mut dev = game.greenroom("dev");
    // As the tests of `greenroom dev` have it, so that they share a build of the engine.
    dev.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/workshop/target"));
    dev.envs([("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "0")]);
    dev.arg(&report).args(["--", "--headless"]);
    for command in ["troubles", "rewind(240)", "step(241)", "troubles", "state.dump", "quit"] {
        dev.args(["--exec", command]);
    }
    let output = dev.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    if said.contains("greenroom::render::no_device") {
        return skip(said);
    }
    assert!(output.status.success(), "{said}");
    let answers = String::from_utf8(output.stdout).unwrap();
    let [opened, rewound, _, stepped, state, _] = Vec::from_iter(answers.lines())[..] else {
        panic!("{answers}{said}");
    };
    assert_says(opened, "the next tick crashes as reported");
    assert_says(rewound, r#"{"ok":{"tick":"#);
    assert!(stepped.contains(words) && !stepped.contains("reported"), "{words}\n{stepped}");
    assert_says(state, r#""walker":["#);
}
