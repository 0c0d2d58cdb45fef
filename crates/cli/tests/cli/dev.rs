//! `greenroom dev`, through real builds of a real dynamic library.

use std::{fs, process::Command};

use greenroom_tests::{or_skip, read_png};
use serde_json::{Value, json};

use crate::{
    rig::assert_says,
    workshop::{GAME, Workshop},
};

/// Every pointer is 64 bytes into a block, so one that reaches the other side's allocator aborts.
const ODD_ALLOCATOR: &str = "
use std::alloc::{GlobalAlloc, Layout, System};
struct Odd;
#[global_allocator]
static ODD: Odd = Odd;
fn padded(layout: Layout) -> (Layout, usize) {
    let pad = layout.align().max(64);
    (Layout::from_size_align(layout.size() + pad, layout.align()).unwrap(), pad)
}
unsafe impl GlobalAlloc for Odd {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc(padded(layout).0).add(padded(layout).1) }
    }
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory.sub(padded(layout).1), padded(layout).0) }
    }
}
fn main()";

/// Takes a copy of a source file, and then holds up its build until the test lets it go.
const WAITING_BUILD_SCRIPT: &str = r#"
fn main() {
    let copy = std::env::var("OUT_DIR").unwrap() + "/worth";
    std::fs::write(&copy, std::fs::read("src/worth.txt").unwrap()).unwrap();
    println!("cargo::rustc-env=WORTH={copy}\ncargo::rerun-if-changed=src/worth.txt");
    std::fs::write("../building", "").unwrap();
    while !std::fs::exists("../go").unwrap() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}"#;

#[test]
fn a_game_is_edited_while_it_runs() {
    let mut game = Workshop::new();
    game.edit("src/main.rs", &[("fn main()", ODD_ALLOCATOR)]);
    // `confirm` drops a coin at the hero's feet.
    let cheat =
        "if ctx.input().pressed(\"confirm\") { self.coins.push(self.hero); }\nfor _ in self.coins";
    game.edit(GAME, &[("for _ in self.coins", cheat), ("< 32.0", "< 0.01")]);

    let Some(()) = or_skip(game.start(&[])) else { return };
    game.exec("press(right)");
    assert_eq!(collect(&mut game), json!({ "coins": 1 }));

    a_changed_handler_and_a_new_field(&mut game);
    a_renamed_field(&mut game);
    a_compile_error(&mut game);
    a_name_in_the_wrong_letter_case(&mut game);
    a_panic(&mut game);
    a_mesh_in_a_build_for_2d(&mut game);
    // After the next step, cargo may still be rewriting its own file.
    fs::copy(game.library(), game.folder.join("whole")).unwrap();
    an_edit_in_another_crate_and_one_during_its_build(&mut game);
    libraries_that_cannot_be_used(&mut game);
    two_hundred_reloads(&mut game);

    assert_eq!(
        game.events(&["asset:loaded", "asset:released"]).len(),
        2,
        "each texture is loaded once"
    );
    an_endless_loop_in_the_trial_tick(&mut game);
    an_endless_loop_that_comes_later(&mut game);
    game.quit();
}

/// Collects a coin, and gives the score.
fn collect(game: &mut Workshop) -> Value {
    game.exec("press(confirm)");
    game.exec("state.dump")["models"]["score"].clone()
}

fn picture(game: &mut Workshop) -> greenroom::media::Image {
    game.exec("screenshot(shot.png)");
    read_png(game.folder.join("shot.png"))
}

fn a_changed_handler_and_a_new_field(game: &mut Workshop) {
    let (mut expected, picture_before) = (game.exec("state.dump"), picture(game));
    assert_says(&expected["engine"]["timers"], "drop");
    let field =
        ("    coins: u32,", "    coins: u32,\n    #[serde(default)]\n    notes: Vec<String>,");
    let handler = ("+= 1;", "+= 10;\nctx.model_mut::<Score>()?.notes.push(\"new\".into());");
    game.edit(GAME, &[field, handler]);
    game.reloaded();

    // The model, the scene's own fields, the pending timer and the textures are as they were.
    expected["models"]["score"]["notes"] = json!([]);
    assert_eq!(game.exec("state.dump"), expected);
    assert!(
        picture(game) == picture_before
            && picture_before.pixels().contains(&[0xE4, 0x57, 0x2E, 255])
    );
    assert_eq!(collect(game), json!({ "coins": 11, "notes": ["new"] }));
    let history = game.exec("state.history(models.score.coins)");
    assert_says(&history[0]["by"], "older code");
    let latest = history.as_array().unwrap().last().unwrap();
    assert_says(&latest["by"], "`meadow`'s handler of the event `Collected`");

    let coins = |game: &mut Workshop| {
        game.exec("state.dump")["scenes"]["meadow#1"]["coins"].as_array().unwrap().len()
    };
    let before = coins(game);
    game.exec("step(60)");
    assert_eq!(coins(game), before + 1, "the timer came due in the new code");
}

fn a_renamed_field(game: &mut Workshop) {
    let before = game.exec("state.dump");
    game.edit(GAME, &[("    coins: u32,", "    gold: u32,"), ("()?.coins", "()?.gold")]);
    let step = r#"Schema::new("score", 2).step(1, |data| data.rename("coins", "gold"))"#;
    assert_says(game.verdict()["cause"].as_str().unwrap(), step);
    assert_eq!(game.exec("state.dump"), before);
    assert_eq!(collect(game)["coins"], 21);

    game.edit(
        GAME,
        &[(
            "impl Model for Score {}",
            &format!("impl Model for Score {{ fn schema() -> Schema {{ {step} }} }}"),
        )],
    );
    assert_eq!(game.reloaded(), json!(["score: 1->2"]));
    assert_eq!(collect(game)["gold"], 31);
}

fn a_compile_error(game: &mut Workshop) {
    game.edit(GAME, &[("* SPEED *", "* SPEDE *")]);
    assert_says(&game.verdict()["cause"], "cannot find value `SPEDE`");
    assert_says(game.terminal(), "cannot find value `SPEDE`");
    assert_says(game.exec("troubles"), "src/lib.rs:");
    assert_eq!(collect(game)["gold"], 41);

    game.edit(GAME, &[("* SPEDE *", "* SPEED *")]);
    game.reloaded();
    assert_eq!(game.exec("troubles"), json!([]));
}

fn a_name_in_the_wrong_letter_case(game: &mut Workshop) {
    let coin = "setup.load(COIN);";
    let misspelt = format!("{coin} setup.load(Handle::<Image>::new(\"Coin.png\"));");
    game.edit(GAME, &[(coin, &misspelt)]);
    assert_says(&game.verdict()["cause"], "`Coin.png` is really called `coin.png`");
    game.edit(GAME, &[(&misspelt, coin)]);
    game.reloaded();
}

fn a_panic(game: &mut Workshop) {
    // One that the trial tick meets is refused.
    let before = game.exec("state.dump");
    game.edit(GAME, &[("self.hero += ", "assert!(self.hero.x < 0.0, \"lost\");\nself.hero += ")]);
    assert_says(&game.verdict()["cause"], "trial tick");
    assert_eq!(game.exec("state.dump"), before);

    // One that comes later pauses the game, with the half-done tick undone.
    let later = "ctx.model_mut::<Score>()?.gold += 1000 * u32::from(ctx.input().pressed(\"left\"));\n\
        assert!(!ctx.input().pressed(\"left\"), \"lost\");";
    game.edit(GAME, &[("assert!(self.hero.x < 0.0, \"lost\");", later)]);
    game.reloaded();
    game.exec("resume");
    game.exec("press(left)");
    assert_says(&game.events(&["module:panicked"])[0]["cause"], "panicked at src/lib.rs:");
    let paused = game.exec("state.dump");
    game.exec("wait(5)");
    assert_eq!(
        (&game.exec("state.dump"), &paused["models"]["score"]["gold"]),
        (&paused, &json!(41))
    );

    game.edit(GAME, &[(later, "")]);
    game.reloaded();
    game.exec("wait(5)");
    assert!(game.exec("pause")["tick"].as_u64() > paused["engine"]["clock"]["tick"].as_u64());
    assert_eq!(collect(game)["gold"], 51);
}

fn a_mesh_in_a_build_for_2d(game: &mut Workshop) {
    let before = picture(game);
    let mesh = "canvas.camera(Camera::looking_at(Vec3::Z * 3.0, Vec3::ZERO));\n\
        canvas.mesh(&Mesh::cube().into(), &Material::default().into(), Affine3A::IDENTITY);";
    game.edit(GAME, &[("for &coin in", &format!("{mesh}for &coin in"))]);
    game.reloaded();
    assert!(picture(game) == before, "the rest is still drawn");
    assert_says(game.exec("troubles"), "this build has no 3D");

    game.edit(GAME, &[(mesh, "")]);
    game.reloaded();
    picture(game);
    assert_eq!(game.exec("troubles"), json!([]));
}

fn an_edit_in_another_crate_and_one_during_its_build(game: &mut Workshop) {
    game.write("rules/Cargo.toml", "[package]\nname = \"rules\"\nedition = \"2024\"");
    game.write("rules/src/lib.rs", "pub const WORTH: u32 = 1;");
    game.edit("Cargo.toml", &[("[dependencies]", "[dependencies]\nrules = { path = \"rules\" }")]);
    game.reloaded();
    game.edit(GAME, &[("+= 10;", "+= 10 * rules::WORTH;")]);
    game.reloaded();

    game.write("rules/src/lib.rs", "pub const WORTH: u32 = 2;");
    game.reloaded();
    assert_eq!(collect(game)["gold"], 71);

    game.write("rules/src/worth.txt", "3");
    game.write("rules/build.rs", WAITING_BUILD_SCRIPT);
    game.write("rules/src/lib.rs", r#"pub const WORTH: u32 = include!(env!("WORTH"));"#);
    game.wait_for_file("building");
    game.write("rules/src/worth.txt", "4");
    game.write("go", "");
    // Each build is heard of in turn, until the last edit is in or patience runs out.
    while worth_after_a_reload(game) != 40 {}
}

fn worth_after_a_reload(game: &mut Workshop) -> u64 {
    game.reloaded();
    let before = game.exec("state.dump")["models"]["score"]["gold"].as_u64().unwrap();
    collect(game)["gold"].as_u64().unwrap() - before
}

fn libraries_that_cannot_be_used(game: &mut Workshop) {
    let whole = fs::read(game.folder.join("whole")).unwrap();
    for (name, length) in
        [("empty", 0), ("header", 4096), ("half", whole.len() / 2), ("most", whole.len() - 9)]
    {
        fs::write(game.folder.join(name), &whole[..length]).unwrap();
    }
    let foreign = "#[no_mangle] pub extern \"C\" fn greenroom_fingerprint() -> u64 { 1 }";
    for (name, source) in [("foreign", foreign), ("gameless", "")] {
        game.write("other.rs", source);
        let mut rustc = Command::new("rustc");
        assert!(
            rustc
                .args(["--crate-type=cdylib", "other.rs", "-o", name])
                .current_dir(&game.folder)
                .status()
                .unwrap()
                .success()
        );
    }

    let before = game.exec("state.dump");
    let cut_short = ["empty", "header", "half", "most"].map(|name| (name, "cut short"));
    let others = [
        ("foreign", "another compiler"),
        ("gameless", "exports no game"),
        ("absent", "cannot load"),
    ];
    for (name, cause) in cut_short.into_iter().chain(others) {
        assert_says(&game.ask(&format!("module.reload({name})"))["error"], cause);
    }
    assert_eq!(game.exec("state.dump"), before);
}

fn two_hundred_reloads(game: &mut Workshop) {
    let before = game.exec("state.dump");
    (0..200).for_each(|_| _ = game.exec("module.reload(whole)"));
    assert_eq!(game.exec("state.dump"), before);
    let stamps: Vec<_> =
        game.events(&["module:reloaded"]).iter().map(|event| event["stamp"].as_u64()).collect();
    assert!(stamps.len() > 200 && stamps.is_sorted_by(|a, b| a < b));
}

/// Waits for the game to say that it is stuck, and gives that line.
fn stuck(game: &mut Workshop, nth: usize) -> String {
    let said = |game: &mut Workshop| {
        game.terminal().lines().filter(|line| line.contains("is stuck")).nth(nth).map(String::from)
    };
    game.wait_until("the watchdog", said)
}

fn wait_until_said(game: &mut Workshop, words: &str, times: usize) {
    game.wait_until(words, |game| (game.terminal().matches(words).count() >= times).then_some(()));
}

fn an_endless_loop_in_the_trial_tick(game: &mut Workshop) {
    let before = game.exec("state.dump");
    let endless = "while self.hero.is_finite() { std::thread::park() }\n";
    game.edit(GAME, &[("self.hero += ", &format!("{endless}self.hero += "))]);
    let tick = &before["engine"]["clock"]["tick"];
    assert_says(stuck(game, 0), &format!("`update` of the scene `meadow`, after tick {tick}"));

    // A build that cannot take the state costs none of it.
    game.edit(GAME, &[(endless, ""), ("    gold: u32,", "    silver: u32,"), (".gold", ".silver")]);
    wait_until_said(game, "the keyframe is kept", 1);
    game.edit(GAME, &[("    silver: u32,", "    gold: u32,"), (".silver", ".gold")]);
    wait_until_said(game, "going on from tick", 1);
    assert_eq!(game.exec("state.dump"), before);
    assert!(!game.events(&["module:reloaded"]).is_empty(), "the first run's events are kept");
}

fn an_endless_loop_that_comes_later(game: &mut Workshop) {
    let endless = r#"std::fs::write("looping", "").unwrap();
        while !std::fs::exists("way-out").unwrap() { std::thread::yield_now() }"#;
    let count = "_: &Collected) -> Result {";
    game.edit(GAME, &[(count, &format!("{count}{endless}"))]);
    wait_until_said(game, "build 1 is running", 2);

    // A game that was only slow loses nothing.
    let gold = |game: &mut Workshop| game.exec("state.dump")["models"]["score"]["gold"].as_u64();
    let before = gold(game);
    game.tell("press(confirm)");
    assert_says(stuck(game, 1), "`meadow`'s handler of the event `game::Collected`");
    game.write("way-out", "");
    game.answer();
    let collected = gold(game);
    assert!(collected > before);

    for file in ["looping", "way-out"] {
        fs::remove_file(game.folder.join(file)).unwrap();
    }
    let tick = game.exec("step(60)")["tick"].as_u64().unwrap();
    game.tell("press(confirm)");
    game.wait_for_file("looping");
    // The edit does not have to wait for the watchdog.
    game.edit(GAME, &[(endless, "")]);
    wait_until_said(game, "going on from tick", 2);
    let resumed = game.exec("pause")["tick"].as_u64().unwrap();
    assert!((tick - 60..=tick).contains(&resumed), "{resumed}, from {tick}");
    assert_eq!(gold(game), collected);
    assert!(collect(game)["gold"].as_u64() > collected);
}
