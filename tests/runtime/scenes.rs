use greenroom::{RuntimeEvent, prelude::*};
use greenroom_tests::write_png;
use serde_json::json;

use crate::{
    dungeon::{self, Void, game},
    rig::{self, Drive, Rig, assert_says, message},
};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

#[test]
fn a_failed_switch_leaves_the_game_as_if_it_had_not_been_asked() {
    for (target, cause) in
        [("trap", "the floor gave way"), ("snare", "panicked"), ("void", "absent.png")]
    {
        let rig = Rig::new();
        let (Some(mut tried), Some(mut left_alone)) = (rig.play(game), rig.play(game)) else {
            return;
        };
        assert_says(tried.refusal(&format!("scene.goto({target})")), &[target, cause]);
        tried.run(&["wait(40)"]);
        while left_alone.state("/engine/clock") != tried.state("/engine/clock") {
            assert!(
                left_alone.state("/engine/clock/tick").as_u64() < Some(100),
                "the clocks never met"
            );
            left_alone.step().unwrap();
        }

        for part in
            ["/models/purse", "/scenes", "/engine/random", "/engine/timers", "/engine/commands"]
        {
            assert_eq!(tried.state(part), left_alone.state(part), "{part} after {target}");
        }
        assert_eq!(tried.state("/models/journal"), json!(["rolled back"]));
        assert_eq!(tried.run(&["assets.list"]), left_alone.run(&["assets.list"]));
        assert_eq!(tried.pixel(), RED);
        assert!(!tried.is_over() && !rig.path("saves").exists());
    }
}

#[test]
fn the_events_of_a_switch_come_in_order() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.refusal("scene.goto(trap)");
    session.run(&["scene.goto(cellar)"]);

    let types = session
        .events()
        .history()
        .map(|stamped| serde_json::to_value(stamped).unwrap()["type"].clone());
    let steps: Vec<_> =
        types.filter_map(|it| Some(it.as_str()?.strip_prefix("transition:")?.to_owned())).collect();
    let [committed, rolled_back] =
        ["committed", "rolled_back"].map(|outcome| ["started", outcome, "finished"]);
    assert_eq!(steps, [committed, rolled_back, committed].concat());
}

#[test]
fn what_two_scenes_share_stays_loaded_and_the_rest_leaves_the_gpu() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    assert_eq!(
        session.run(&["assets.owners(red.png)"])["chain"],
        json!(["hall#1", "bundle walls", "red.png"])
    );

    session.run(&["scene.goto(cellar)", "wait(1)"]);
    assert_eq!(session.assets(), ["green.png", "red.png"]);
    assert_eq!(
        session.heard(|event| *event == RuntimeEvent::AssetLoaded { name: "red.png".into() }),
        1
    );
    assert_eq!(session.pixel(), GREEN);
    let with_both = session.run(&["renderer.show"])["stats"]["textures"].as_u64().unwrap();

    session.run(&["scene.goto(menu)", "wait(3)"]);
    assert!(session.assets().is_empty());
    assert_eq!(session.run(&["renderer.show"])["stats"]["textures"], with_both - 2);
}

#[test]
fn a_covered_scene_shows_through_an_overlay_and_its_timers_wait() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    let current = session.run(&["scene.push(menu)"]);
    assert_eq!(current, json!({ "id": "menu", "state": "ready", "stack": ["hall", "menu"] }));
    session.run(&["wait(90)"]);
    assert_eq!((session.pixel(), session.state("/models/purse/gold")), (RED, json!(0)));

    session.run(&["scene.pop", "wait(30)"]);
    assert_eq!(session.state("/models/purse/gold"), 5);
    assert_says(session.refusal("scene.pop"), &["no scene to go back to"]);
}

#[test]
fn a_fade_passes_through_black() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["press(descend)"]);
    let mut seen = vec![session.pixel()];
    for _ in 0..10 {
        session.step().unwrap();
        seen.push(session.pixel());
    }
    seen.dedup();
    let thirds = [[255, 0], [170, 0], [85, 0], [0, 0], [0, 85], [0, 170], [0, 255]];
    assert_eq!(seen, thirds.map(|[red, green]| [red, green, 0, 255]));
    assert_eq!(session.state("/scenes/cellar#2/depth"), 2);
}

#[test]
fn a_load_that_failed_can_be_tried_again() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.refusal("scene.goto(void)");
    write_png(rig.path("assets/absent.png"), &Image::solid(Color::WHITE));
    assert_eq!(session.run(&["scene.goto(void)"])["id"], "void");
}

#[test]
fn a_first_scene_that_fails_ends_the_game_with_its_report() {
    let rig = Rig::new();
    let Some(started) = rig::start(|| dungeon::game_with(First), rig.flags()) else { return };
    assert_says(message(started), &["`first` failed to load its assets", "absent.png"]);

    #[derive(serde::Serialize, serde::Deserialize)]
    struct First;
    impl Scene for First {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.load(Handle::<Image>::new("absent.png"));
            Ok(())
        }
    }
    let Some(started) = rig::start(|| dungeon::game_with(Void), rig.flags()) else { return };
    assert_says(message(started), &["the scene `void` is registered twice"]);
}

#[test]
fn an_edited_file_takes_effect_and_a_broken_one_leaves_the_last_good_version() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    write_png(rig.path("assets/red.png"), &Image::solid(Color::hex(0x00FF00)));
    rig.write("assets/rules.json", "\u{feff}{\r\n\"toll\": 100\r\n}");
    session.run(&["assets.reload(red.png)", "assets.reload(rules.json)", "wait(30)"]);
    assert_eq!((session.pixel(), session.state("/models/purse/gold")), (GREEN, json!(100)));

    rig.write("assets/red.png", "not a picture");
    rig.write("assets/rules.json", "{\n\"toll\": \"much\" }");
    assert_says(session.refusal("assets.reload(red.png)"), &["red.png"]);
    assert_says(session.refusal("assets.reload(rules.json)"), &["rules.json", "line 2"]);
    session.run(&["wait(30)"]);
    assert_eq!((session.pixel(), session.state("/models/purse/gold")), (GREEN, json!(200)));
    assert_says(session.run(&["troubles"]).to_string(), &["red.png", "rules.json", "line 2"]);

    write_png(rig.path("assets/red.png"), &Image::solid(Color::BLACK));
    rig.write("assets/rules.json", r#"{ "toll": 1 }"#);
    session.run(&["assets.reload(red.png)", "assets.reload(rules.json)"]);
    assert_eq!(session.run(&["troubles"]), json!([]));
}

#[test]
fn a_misspelt_timer_is_an_error_where_it_is_set() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Kettle;
    impl Scene for Kettle {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.on_timer("boil", |_, _| Ok(()));
            Ok(())
        }
        fn enter(&mut self, ctx: &mut Context) -> Result {
            ctx.after("biol", 1.0)
        }
    }
    let Some(mut session) = Rig::new().play(|| game().scene(Kettle)) else { return };
    assert_says(
        session.refusal("scene.push(kettle)"),
        &["`kettle` has no handler for the timer `biol`"],
    );
}
