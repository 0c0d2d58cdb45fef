use serde_json::{Value, json};

use crate::{
    game::game,
    rig::{Rig, assert_says},
};

#[test]
fn a_games_command_takes_typed_arguments_and_lasts_as_long_as_its_scene() {
    let Some(mut rig) = Rig::start() else { return };
    assert_eq!(rig.run(&[r#"give("Ann, \ <b>", 3)"#]), r"Ann, \ <b> has 3");
    assert_eq!(rig.run(&["help"])["give(who, gold)"], "Gives gold.");
    for wrong in ["give", "give(Ann)", "give(Ann, -1)", "give(Ann, 1, 2)"] {
        assert_says(rig.refusal(wrong), &["usage: give(who, gold)", "`gold` is a whole number"]);
    }
    assert_says(rig.refusal("giv(Ann, 1)"), &["did you mean `give`?"]);
    assert_says(rig.refusal("goto(welcome)"), &["did you mean `scene.goto`?"]);
    assert_eq!(rig.run(&["game.pause"]), "mine");

    rig.session.replace(game).unwrap();
    assert_eq!(rig.run(&["give(Bo, 1)"]), "Bo has 4");
    rig.run(&["scene.goto(welcome)"]);
    assert_says(rig.refusal("give(Bo, 1)"), &["there is no command `give`"]);
}

#[test]
fn a_command_that_fails_or_panics_changes_nothing_and_the_game_goes_on() {
    let Some(mut rig) = Rig::start() else { return };
    for (command, cause) in [("spoil(false)", "the rope broke"), ("spoil(true)", "game.rs:")] {
        let before = rig.run(&["state.dump"]);
        assert_says(rig.refusal(command), &[cause]);
        assert_eq!(rig.run(&["pause", "state.dump"]), before);
        assert_eq!(rig.run(&["resume", "wait(3)", "scene.current"])["id"], "shaft");
    }
}

#[test]
fn a_games_command_is_rewound_and_replayed_like_any_input() {
    let Some(mut rig) = Rig::with(|flags| flags.record = Some("run.jsonl".into())) else { return };
    rig.run(&["wait(5)", "give(Ann, 7)", "wait(5)", "rewind(8)"]);
    assert_eq!(rig.gold(), 0);
    rig.run(&["wait(8)"]);
    assert_eq!(rig.gold(), 7);
    rig.refusal("spoil(false)");
    rig.run(&["scene.goto(welcome)", "wait(2)"]);
    let (recording, Rig { session, folder: _kept }) = (rig.path("run.jsonl"), rig);
    session.stop().unwrap();

    let mut again = Rig::with(|flags| flags.replay = Some(recording)).unwrap();
    assert_says(again.refusal("give(Ann, 1)"), &["during a replay"]);
    while !again.session.is_over() {
        again.session.step().unwrap();
    }
    assert_eq!(again.gold(), 7);
}

#[test]
fn commands_alone_say_who_holds_a_texture() {
    let Some(mut rig) = Rig::start() else { return };
    assert_eq!(
        rig.run(&["scene.push(welcome)", "assets.owners(art/tile.png)"]),
        json!({
            "name": "art/tile.png",
            "owners": ["shaft#1", "welcome#2"],
            "chain": ["shaft#1", "bundle walls", "art/tile.png"],
        })
    );
    assert_says(rig.refusal("assets.owners(tile.png)"), &["did you mean `art/tile.png`?"]);
}

#[test]
fn commands_alone_say_why_the_games_own_switch_failed_however_long_ago() {
    let Some(mut rig) = Rig::with(|flags| flags.size = Some([8, 8].into())) else { return };
    assert_eq!(rig.run(&["scene.rollback"]), Value::Null);
    let rollback = rig.run(&["press(jump)", "scene.rollback"]);
    assert_eq!([&rollback["from"], &rollback["to"]], ["shaft", "pit"]);
    assert_says(rollback["cause"].to_string(), &["pit", "broken.json"]);
    assert_says(rollback["report"].to_string(), &["broken.json:2", "oops"]);

    for _ in 0..50 {
        rig.run(&["scene.push(welcome)", "scene.pop"]);
    }
    assert!(!rig.run(&["events"]).to_string().contains("rolled_back"));
    assert_eq!(rig.run(&["scene.rollback"]), rollback);
}

#[test]
fn after_a_rewind_a_switch_is_not_mistaken_for_the_one_that_had_its_id() {
    let Some(mut rig) = Rig::start() else { return };
    let before = rig.run(&["wait(3)", "pause"])["tick"].as_u64().unwrap();
    rig.run(&["resume"]);
    rig.refusal("scene.goto(pit)");
    let after = rig.run(&["pause"])["tick"].as_u64().unwrap();
    rig.run(&[&format!("rewind({})", after - before + 1), "press(descend)", "resume"]);
    assert_eq!(rig.run(&["scene.goto(welcome)"])["id"], "welcome");
}

#[test]
fn stats_count_the_games_frames_and_draw_calls_and_not_the_overlays() {
    let Some(mut rig) = Rig::with(|flags| flags.stats = Some("stats.json".into())) else { return };
    let closed = rig.run(&["wait(4)", "renderer.show"])["stats"]["draw_calls"].as_f64();
    let open = rig.run(&["overlay.open(frame)", "wait(5)", "renderer.show"])["stats"]["draw_calls"]
        .as_f64();
    assert!(open > closed && closed > Some(0.0));
    let (file, Rig { session, folder: _kept }) = (rig.path("stats.json"), rig);
    session.stop().unwrap();

    let stats: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!((&stats["frames"], stats["draw_calls"]["max"].as_f64()), (&json!(10), closed));
    assert_eq!(stats["memory"]["asset_bytes"], 8 * 8 * 4 + "[1, 2]".len());
    assert!(stats["frame_ms"]["median"].as_f64() > Some(0.0));

    let rig = Rig::with(|flags| flags.stats = Some("no/folder.json".into())).unwrap();
    assert_says(rig.session.stop().unwrap_err().to_string(), &["cannot write", "folder.json"]);
}
