//! Slots: their names, their list, and the saves that are set aside from them.

use std::{fs, time::SystemTime};

use greenroom::prelude::*;
use greenroom::{SaveList, SaveOutcome, SaveReport};
use greenroom_host::Session;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    dungeon::{self, Journal},
    rig::{Drive, Rig, assert_says},
};

/// A scene that has gained a step in each version.
#[derive(Serialize, Deserialize)]
struct Quest<const VERSION: u32>(u32);

impl<const VERSION: u32> Scene for Quest<VERSION> {
    fn schema() -> Schema {
        (1..VERSION).fold(Schema::new("quest", VERSION), |it, from| it.step(from, |_| Ok(())))
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("reach(level)", "", |quest, _, level| {
            Ok(std::mem::replace(&mut quest.0, level))
        });
        Ok(())
    }
}

fn quest<const VERSION: u32>() -> Game {
    dungeon::game_with(Quest::<VERSION>(0))
}

fn level_in(session: &mut Session, slot: &str) -> Value {
    session.run(&[&format!("load({slot})")]);
    session.state("/scenes/quest#1")
}

/// Each slot's name, and whether it loads.
fn listed(session: &mut Session) -> Value {
    let list = session.run(&["saves.list"]);
    let slots = list.as_array().expect("it is a list").iter();
    slots
        .map(|slot| (slot["name"].as_str().unwrap_or_default(), slot["problem"].is_null()))
        .collect()
}

#[test]
fn a_newer_save_outlives_an_older_build_and_is_offered_to_one_that_reads_it() {
    let rig = Rig::new();
    for (level, tries_to_load) in [("reach(10)", true), ("reach(20)", false)] {
        let Some(mut newer) = rig.play(quest::<2>) else { return };
        newer.run(&[level, "save(game)"]);
        if tries_to_load {
            assert_says(rig.play(quest::<1>).unwrap().refusal("load(game)"), &["version 2"]);
        }
        rig.play(quest::<1>).unwrap().run(&["reach(1)", "save(game)", "save(game)", "save(game)"]);
    }
    let mut newer = rig.play(quest::<2>).unwrap();
    assert_eq!(level_in(&mut newer, "game"), 1);
    assert_eq!(
        newer.run(&["wait(1)", "state.dump"])["models"]["journal"],
        json!(["Loaded", "Offered(\"game.refused\")", "Offered(\"game.refused-2\")"])
    );
    assert_eq!(
        listed(&mut rig.play(quest::<1>).unwrap()),
        json!({ "game": true, "game.refused": false, "game.refused-2": false })
    );
    assert_eq!(level_in(&mut newer, "game.refused"), 10);
    assert_eq!(level_in(&mut newer, "game.refused-2"), 20);

    // The game has gone on from that one, so it need not be offered again.
    newer.run(&["save(game)"]);
    assert_eq!(listed(&mut newer), json!({ "game": true, "game.refused": true }));
}

#[test]
fn a_newer_save_that_a_kill_left_as_the_one_before_is_kept() {
    let rig = Rig::new();
    let Some(mut newer) = rig.play(quest::<2>) else { return };
    newer.run(&["reach(10)", "save(game)"]);
    fs::rename(rig.path("saves/slot-game.save"), rig.path("saves/slot-game.previous")).unwrap();
    rig.play(quest::<1>).unwrap().run(&["save(game)"]);
    assert_eq!(level_in(&mut newer, "game.refused"), 10);
}

#[test]
fn a_save_whose_assets_this_build_lacks_is_kept() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(dungeon::game) else { return };
    session.run(&["scene.goto(cellar)", "save(game)"]);
    let deep = fs::read(rig.path("saves/slot-game.save")).unwrap();
    fs::remove_file(rig.path("assets/green.png")).unwrap();

    rig.play(dungeon::game).unwrap().run(&["save(game)", "save(game)"]);
    assert_eq!(fs::read(rig.path("saves/slot-game.refused")).unwrap(), deep);
}

#[test]
fn a_save_over_another_runs_is_reported_and_both_are_kept() {
    let rig = Rig::new();
    let (Some(mut ahead), Some(mut behind)) = (rig.play(quest::<1>), rig.play(quest::<1>)) else {
        return;
    };
    // However often they take turns, each has one save that counts.
    for level in 50..54 {
        ahead.run(&[&format!("reach({level})"), "save(game)"]);
        behind.run(&["reach(2)", "save(game)", "save(game)", "save(game)", "wait(1)"]);
    }
    let journal = behind.state("/models/journal");
    assert_eq!(journal[0], "Saved");
    assert_eq!(journal[1], "Displaced(\"game.conflict\")");
    assert_eq!(journal[3], "Saved");

    let mut next = rig.play(quest::<1>).unwrap();
    let names = listed(&mut next);
    let levels = names.as_object().unwrap().keys().map(|name| level_in(&mut next, name));
    assert_eq!(Vec::from_iter(levels), [2, 53]);
}

#[test]
fn a_save_over_an_earlier_runs_sets_nothing_aside() {
    let rig = Rig::new();
    for _ in 0..3 {
        let Some(mut session) = rig.play(quest::<1>) else { return };
        assert_eq!(session.run(&["save(game)"]), "saved");
        assert_eq!(listed(&mut session), json!({ "game": true }));
    }
}

#[test]
fn names_in_any_script_work_and_their_case_and_form_do_not_matter() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(quest::<1>) else { return };
    let names = [
        ("नमस्ते", "नमस्ते"),
        ("ช่อง", "ช่อง"),
        ("می\u{200c}روم", "می\u{200c}روم"),
        ("cafe\u{301}", "caf\u{e9}"),
        ("Hero", "hero"),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος"),
        ("kır", "Kır"),
        ("kir", "KIR"),
    ];
    for (level, (typed, again)) in (1..).zip(names) {
        session.run(&["reach(0)", &format!("save({typed})")]);
        session.run(&[&format!("reach({level})"), &format!("save({again})"), "reach(0)"]);
        assert_eq!(level_in(&mut session, typed), level, "{typed}");
    }
    let list = listed(&mut session);
    assert_eq!(list.as_object().unwrap().len(), names.len());
    assert_eq!(list["Hero"], true);
}

#[test]
#[cfg(target_os = "linux")]
fn two_slots_that_differ_only_in_case_both_still_open() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(quest::<1>) else { return };
    session.run(&["reach(1)", "save(Hero)", "reach(2)", "save(other)"]);
    fs::rename(rig.path("saves/slot-other.save"), rig.path("saves/slot-hero.save")).unwrap();
    assert_eq!([level_in(&mut session, "Hero"), level_in(&mut session, "hero")], [1, 2]);
}

#[test]
fn a_game_lists_and_deletes_its_slots() {
    #[derive(Serialize, Deserialize)]
    struct Menu(Vec<(String, u64, bool)>);
    impl Scene for Menu {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.on(|menu, _, list: &SaveList| {
                let slots = list.slots.iter();
                menu.0 =
                    slots.map(|it| (it.name.clone(), it.saved_at.unwrap(), it.loads())).collect();
                Ok(())
            });
            setup.on(|_, ctx, report: &SaveReport| {
                dungeon::note(ctx, format!("{:?}", report.outcome))?;
                if report.outcome == SaveOutcome::Deleted {
                    ctx.list_saves();
                }
                Ok(())
            });
            Ok(())
        }
        fn enter(&mut self, ctx: &mut Context) -> Result {
            ctx.save("mine");
            ctx.delete_save("OLD");
            ctx.delete_save("absent");
            Ok(())
        }
    }
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let (rig, began) = (Rig::new(), now());
    let Some(mut other) = rig.play(quest::<1>) else { return };
    other.run(&["save(old)", "save(old)", "save(foreign)"]);

    let game = || Game::new("Menu").model(Journal::default()).start(Menu(Vec::new()));
    let mut session = rig.play(game).unwrap();
    let shown = session.run(&["wait(3)", "state.dump"]);
    assert_eq!(shown["models"]["journal"], json!(["Saved", "Deleted", "Empty"]));
    let slots: Vec<(String, u64, bool)> =
        serde_json::from_value(shown["scenes"]["menu#1"].clone()).unwrap();
    let names = slots.iter().map(|(name, _, loads)| (name.as_str(), *loads));
    assert_eq!(Vec::from_iter(names), [("mine", true), ("foreign", false)]);
    assert!(slots.iter().all(|(_, saved_at, _)| (began..=now()).contains(saved_at)));

    // The list is input like any other, so going back finds it as it was.
    fs::remove_dir_all(rig.path("saves")).unwrap();
    assert_eq!(session.run(&["wait(1)", "rewind(1)", "state.dump"]), shown);
}
