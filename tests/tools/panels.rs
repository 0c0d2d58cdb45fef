use greenroom::{prelude::*, state::Value};
use greenroom_host::{InputEvent, RendererChoice};
use greenroom_tests::Comparison;

use crate::{
    game::{self, Miner},
    rig::{Rig, assert_says},
};

#[test]
fn scenes_shows_the_stack_the_running_switch_and_the_last_rollback() {
    let Some(mut rig) = Rig::start() else { return };
    rig.run(&["press(jump)", "scene.push(slow)", "overlay.open(Scenes)"]);
    assert_says(rig.screen(), &["ready\nslow#3", "covered", "shaft#1", "#2  shaft → pit", "oops"]);

    // A command would wait for the end of that switch, as the overlay does not.
    rig.run(&["step(0)", "press(confirm)"]);
    assert_says(rig.screen(), &["#4  slow → welcome"]);
}

#[test]
fn assets_shows_counts_holders_and_a_preview() {
    let Some(mut rig) = Rig::start() else { return };
    rig.run(&["scene.push(welcome)", "overlay.open(Assets)"]);
    let counts = "2\nassets\n1\nbundles\n2\nowners\n2\nsessions";
    assert_says(rig.screen(), &[counts, "256 B", "shaft#1 → bundle walls, welcome#2"]);

    let magenta = |rig: &mut Rig| {
        let shown = rig.session.screenshot().unwrap();
        shown.pixels().iter().filter(|&&pixel| pixel == [255, 0, 255, 255]).count()
    };
    assert_eq!(magenta(&mut rig), 32 * 32);
    rig.click("art/tile.png");
    assert_says(rig.screen(), &["8×8", "shaft#1 → bundle walls → art/tile.png"]);
    assert!(magenta(&mut rig) > 4 * 32 * 32);
}

#[test]
fn events_and_frame_show_what_has_just_run() {
    let Some(mut rig) = Rig::start() else { return };
    rig.run(&["press(jump)", "overlay.open(Events)"]);
    assert_says(rig.screen(), &["transition:rolled_back id=2", "asset:loaded art/tile.png"]);
    rig.click("Frame");
    assert_says(rig.screen(), &["draw calls", "UPDATE PIPELINE", " ms\n  tick_game", "gl1 on "]);
}

#[test]
fn state_shows_each_machine_and_each_model_as_a_tree() {
    let Some(mut rig) = Rig::start() else { return };
    rig.run(&["wait(1)", "overlay.open(State)"]);
    assert_says(
        rig.screen(),
        &["Ready", "poor\nminer.mood", "not started\nshaft#1.bats.1", "gold 0"],
    );
    rig.run(&["give(Ann, 10)", "wait(1)"]);
    assert_says(rig.screen(), &["rich\nminer.mood", "gold 10"]);

    for node in ["miner ", "shaft#1 ", "finds"] {
        rig.click(node);
    }
    assert_says(rig.screen(), &["finds [250]", "100 to 199", "200 to 249"]);
}

#[test]
fn state_shows_the_last_reload_with_its_migrations() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Richer(u32);

    impl Model for Richer {
        fn schema() -> Schema {
            let gold =
                |old: &mut Value| Value::of(&old.to::<Miner>()?.gold).map(|gold| *old = gold);
            Schema::new("miner", 2).step(1, gold)
        }
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Welcome;

    impl Scene for Welcome {}

    let Some(mut rig) = Rig::start() else { return };
    rig.run(&["scene.goto(welcome)", "overlay.open(State)"]);
    let steps = rig.session.replace(|| Game::new("Mine").model(Richer(0)).start(Welcome)).unwrap();
    assert_says(rig.screen(), &["build 1 at tick", &format!("migrated {}", steps[0])]);
}

#[test]
fn a_games_panel_runs_commands_and_may_fail_or_go_away() {
    let Some(mut rig) = Rig::start() else { return };
    rig.run(&["overlay.open(mine)"]);
    rig.click("Tip");
    assert_says(
        rig.screen(),
        &["PURSE", "10 / 20", "<b>lamp</b>", "› give(you, 10)", "you has 10"],
    );
    rig.click("Faulty");
    assert_says(rig.screen(), &["panicked", "no light"]);
    rig.run(&["scene.goto(welcome)"]);
    assert_says(rig.screen(), &["No scene or component offers Faulty now."]);
    assert_says(rig.refusal("overlay.open(Asets)"), &["did you mean `Assets`?"]);
}

#[test]
fn the_overlay_leaves_no_trace_in_the_picture_or_in_a_recording() {
    let Some(mut rig) = Rig::with(|flags| flags.record = Some("run.jsonl".into())) else { return };
    let before = rig.session.screenshot().unwrap();
    let tap = |rig: &mut Rig, key: Key| {
        rig.session.input(InputEvent::Pressed(key.into()));
        rig.session.input(InputEvent::Released(key.into()));
    };
    tap(&mut rig, Key::Backquote);
    tap(&mut rig, Key::Q);
    rig.click("Events");
    assert_ne!(rig.session.screenshot().unwrap(), before);
    tap(&mut rig, Key::Backquote);
    tap(&mut rig, Key::Z);
    rig.run(&["wait(2)"]);
    assert_eq!(rig.session.screenshot().unwrap(), before);

    let (recording, Rig { session, folder: _kept }) = (rig.path("run.jsonl"), rig);
    session.stop().unwrap();
    let recording = std::fs::read_to_string(recording).unwrap();
    assert!(recording.contains(r#"{"Key":"Z"}"#));
    for input in ["Backquote", r#"{"Key":"Q"}"#, "Mouse", "PointerMoved"] {
        assert!(!recording.contains(input), "{input} was recorded");
    }
}

#[test]
fn both_renderers_draw_each_panel_alike() {
    let start = |renderer| Rig::with(|flags| flags.renderer = renderer);
    let (Some(gl1), Some(gl2)) = (start(RendererChoice::Gl1), start(RendererChoice::Gl2)) else {
        return;
    };
    let mut rigs = [gl1, gl2];
    // The Frame panel shows times, which no two runs share.
    for panel in ["Scenes", "Assets", "Events", "State", "Mine"] {
        let [first, second] = rigs.each_mut().map(|rig| {
            rig.run(&[&format!("overlay.open({panel})")]);
            rig.session.screenshot().unwrap()
        });
        let covered = first.pixels().iter().filter(|&&pixel| pixel != game::GROUND.to_bytes());
        assert!(covered.count() > 60_000, "{panel} is not drawn");
        Comparison::new(&first, &second, 4).assert_at_most(0, &format!("the {panel} panel"));
    }
}
