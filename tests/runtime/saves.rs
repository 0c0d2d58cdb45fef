use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    dungeon::{Journal, Purse, game},
    rig::{self, Drive, Rig, assert_says},
};

const SAVE: &str = "saves/slot-game.save";

#[test]
fn a_whole_save_brings_back_its_scene_and_assets_in_another_run() {
    let rig = Rig::new();
    let Some(mut first) = rig.play(game) else { return };
    let saved =
        first.run(&["press(dig)", "wait(40)", "scene.goto(cellar)", "save(game)", "state.dump"]);

    let Some(mut second) = rig.play(game) else { return };
    assert_eq!(second.run(&["load(game)", "state.dump"]), saved);
    second.step().unwrap();
    assert_eq!(
        (second.assets(), second.pixel()),
        (vec!["green.png".into(), "red.png".into()], [0, 255, 0, 255])
    );
}

#[test]
fn a_save_of_one_model_brings_back_only_that_and_the_game_hears_each_outcome() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&[
        "press(load)",
        "wait(30)",
        "press(save_purse)",
        "wait(30)",
        "press(right)",
        "press(load)",
        "wait(1)",
    ]);
    assert_eq!(session.state("/models/purse/gold"), 5);
    assert_eq!(session.state("/scenes/hall#1/at"), json!([1.0, 0.0]));
    assert_eq!(session.state("/models/journal"), json!(["Empty", "Saved", "Loaded"]));
}

#[test]
fn a_load_that_fails_in_one_model_changes_none() {
    #[derive(Serialize, Deserialize)]
    struct Count(u32);
    impl Model for Count {
        fn schema() -> Schema {
            Schema::new("journal", 1)
        }
    }
    #[derive(Serialize, Deserialize)]
    struct Saver;
    impl Scene for Saver {
        fn enter(&mut self, ctx: &mut Context) -> Result {
            ctx.model_mut::<Purse>()?.gold = 77;
            ctx.save_models::<(Purse, Count)>("game")
        }
    }
    let rig = Rig::new();
    let Some(_) =
        rig.play(|| Game::new("Other").model(Purse::default()).model(Count(1)).start(Saver))
    else {
        return;
    };
    let Some(mut session) = rig.play(game) else { return };
    assert_says(session.refusal("load(game)"), &["journal"]);
    assert_eq!(session.state("/models/purse/gold"), 0);
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before_and_never_replaces_it() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["wait(30)", "save(game)", "wait(30)", "save(game)"]);
    for _ in 0..2 {
        let whole = fs::read(rig.path(SAVE)).unwrap();
        rig.write(SAVE, &whole[..whole.len() / 2]);
        assert_says(
            session.run(&["load(game)"]).to_string(),
            &["loaded_previous", "slot-game.save"],
        );
        assert_eq!(session.state("/models/purse/gold"), 5);
        session.run(&["wait(60)", "save(game)"]);
    }
}

#[test]
fn a_save_from_a_newer_version_is_refused_and_left_alone() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["save(game)", "save(game)"]);
    let mut newer = fs::read(rig.path(SAVE)).unwrap();
    newer[4] += 1;
    rig.write(SAVE, &newer);
    let before = session.run(&["wait(3)", "state.dump"]);

    assert_says(session.refusal("load(game)"), &["slot-game.save", "format 2"]);
    assert_eq!(session.run(&["state.dump"]), before);
    assert_eq!(fs::read(rig.path(SAVE)).unwrap(), newer);

    session.run(&["save(game)", "save(game)"]);
    assert_eq!(fs::read(rig.path(SAVE).with_extension("refused")).unwrap(), newer);
}

#[test]
fn a_save_that_does_not_fit_the_game_outlives_later_saves() {
    #[derive(Serialize, Deserialize)]
    struct Elsewhere;
    impl Scene for Elsewhere {}

    let rig = Rig::new();
    let Some(mut session) = rig.play(|| crate::dungeon::game_with(Elsewhere)) else { return };
    session.run(&["save(game)"]);
    drop(session);
    let foreign = fs::read(rig.path(SAVE)).unwrap();

    let Some(mut session) = rig.play(game) else { return };
    assert_says(session.refusal("load(game)"), &["elsewhere"]);
    session.run(&["save(game)", "save(game)"]);
    assert_eq!(fs::read(rig.path(SAVE).with_extension("refused")).unwrap(), foreign);
}

#[test]
fn a_slot_cannot_reach_outside_the_save_folder() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    for slot in ["../up", "/root", "a/b", "a\\b", "..", "c:d", &"long".repeat(17)] {
        assert_says(session.refusal(&format!("save({slot})")), &["cannot name a save"]);
        assert_says(session.refusal(&format!("load({slot})")), &["cannot name a save"]);
    }
    assert!(!rig.path("saves").exists());
    assert_eq!(session.run(&["save(Zoë 1)", "load(Zoë 1)"]), "loaded");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_harms_neither_the_game_nor_its_last_save() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["save(game)", "wait(30)"]);
    let last = fs::read(rig.path(SAVE)).unwrap();
    std::os::unix::fs::symlink("/dev/full", rig.path("saves/slot-game.draft")).unwrap();

    assert_says(session.refusal("save(game)"), &["cannot write", "No space left"]);
    assert_eq!(fs::read(rig.path(SAVE)).unwrap(), last);
    assert_eq!(session.run(&["wait(1)", "save(game)"]), "saved");
}

#[test]
fn a_process_that_is_killed_while_it_saves_leaves_its_last_good_save() {
    const FOLDER: &str = "SAVE_FOR_EVER_IN";
    #[derive(Serialize, Deserialize)]
    struct Hoarder(u64);
    impl Scene for Hoarder {
        fn enter(&mut self, ctx: &mut Context) -> Result {
            ctx.model_mut::<Journal>()?.0.push("x".repeat(1 << 18));
            Ok(())
        }
        fn update(&mut self, _: &mut Context) -> Result {
            self.0 += 1;
            Ok(())
        }
    }
    let game = || Game::new("Hoard").model(Journal::default()).start(Hoarder(0));
    let rig = Rig::new();

    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut flags = rig.flags();
        flags.saves = Some(folder.into());
        let mut session = rig::start(game, flags).unwrap().unwrap();
        _ = session.exec("load(game)");
        // The rig's folder would outlive a kill.
        drop(rig);
        for _ in 0..10_000 {
            let count = session.state("/scenes/hoarder#1");
            session.run(&["save(game)", "wait(1)"]);
            println!("saved {count}");
        }
        return;
    }

    let Some(mut session) = rig.play(game) else { return };
    for round in 0..12 {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--no-capture", "a_process_that_is_killed"]).env(FOLDER, rig.path("saves"));
        let mut child = child.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let confirmed: u64 =
            output.find_map(|line| line.split_once("saved ")?.1.parse().ok()).unwrap();
        // It is killed with a draft on the disk, a little later in each round.
        while !rig.path("saves/slot-game.draft").exists() && child.try_wait().unwrap().is_none() {}
        std::thread::sleep(std::time::Duration::from_micros(round * round * 40));
        child.kill().unwrap();
        child.wait().unwrap();

        assert_eq!(session.run(&["load(game)"]), "loaded");
        assert!(session.state("/scenes/hoarder#1").as_u64() >= Some(confirmed));
    }
}

/// Every later version must pass this with the same files.
#[test]
fn saves_in_format_1_open_whole() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.saves = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1"));
    let Some(Ok(mut session)) = rig::start(game, flags) else { return };

    session.run(&["load(purse)"]);
    assert_eq!(session.state("/models/purse/gold"), 5);

    session.run(&["load(game)"]);
    assert_eq!(session.run(&["scene.current"])["stack"], json!(["hall", "menu"]));
    assert_eq!(session.state("/scenes/hall#1/at"), json!([1.0, 0.0]));
    assert_eq!(session.state("/models/purse/finds").as_object().map(|finds| finds.len()), Some(1));
    // Its timer and the command under way carry on.
    session.run(&["scene.pop", "wait(30)"]);
    assert_eq!(session.state("/models/purse/gold"), 10);
    assert_eq!(session.state("/models/purse/finds").as_object().map(|finds| finds.len()), Some(2));
}

/// Every later version must pass this with the same files.
#[test]
fn a_stamped_save_and_one_that_was_set_aside_open_whole() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.saves = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-2"));
    let Some(Ok(mut session)) = rig::start(game, flags) else { return };

    let list = session.run(&["saves.list"]);
    assert_eq!([&list[0]["name"], &list[1]["name"]], ["game", "game.conflict"]);
    assert_eq!(list[0]["saved_at"], 1_798_602_663);
    assert_eq!(session.run(&["load(game)", "state.dump"])["commands"], json!({ "0": 2, "1": 1 }));
    assert_eq!(session.run(&["load(game.conflict)", "state.dump"])["models"]["purse"]["gold"], 5);
}

#[test]
fn a_scene_can_save_models_as_the_game_ends() {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Visits(u32);
    impl Model for Visits {}

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Lobby;
    impl Scene for Lobby {
        fn leave(&mut self, ctx: &mut Context) -> Result {
            ctx.model_mut::<Visits>()?.0 += 1;
            ctx.save_models::<Visits>("visits")
        }
    }

    let (rig, game) = (Rig::new(), || Game::new("Lobby").model(Visits::default()).start(Lobby));
    let Some(session) = rig.play(game) else { return };
    session.stop().unwrap();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["load(visits)"]);
    assert_eq!(session.state("/models/visits"), 1);
}
