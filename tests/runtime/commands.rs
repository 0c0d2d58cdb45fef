use greenroom::prelude::*;
use greenroom_abstractions::RenderError;
use greenroom_host::{Frame, Host, Job, PipelineModule};
use serde_json::json;

use crate::{
    dungeon::game,
    rig::{Drive, Rig, assert_says},
};

#[test]
fn a_mistake_in_a_command_is_explained_and_the_game_goes_on() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    for (command, answer) in [
        ("scene.got(menu)", "did you mean `scene.goto`?"),
        ("scene.goto", "usage: scene.goto(id)"),
        ("scene.goto(attic)", "no scene `attic`"),
        ("wait(soon)", "usage: wait(frames)"),
        ("press(dgi)", "did you mean `dig`?"),
        ("assets.owners(rde.png)", "did you mean `red.png`?"),
        ("screenshot(no/such/folder.png)", "cannot write"),
        ("load(nothing)", "nothing is saved"),
    ] {
        assert_says(session.refusal(command), &[answer]);
    }
    assert_eq!(session.run(&["scene.current"])["id"], "hall");
}

#[test]
fn a_paused_game_takes_only_the_ticks_that_it_is_given() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    let tick = session.run(&["pause"])["tick"].as_u64().unwrap();
    assert_eq!(session.run(&["wait(10)", "step(3)"]), json!({ "tick": tick + 3 }));
    assert_eq!(session.run(&["press(right)", "wait(10)", "pause"]), json!({ "tick": tick + 4 }));
    assert_eq!(session.run(&["resume", "wait(10)", "pause"]), json!({ "tick": tick + 14 }));
}

/// A module whose one job loses the device in the frames that `loses` picks.
fn saboteur(loses: fn(u32) -> bool) -> PipelineModule<Frame> {
    let file = r#"{ "pipelineName": "saboteur", "allPipelineData": [{ "name": "render", "first_group": "all",
        "groups": [{ "name": "all", "link": "concat", "elements": [{ "name": "lose", "type_": "job" }] }] }],
        "jobOrders": [{ "pipelineName": "render", "insertElementName": "sprites", "insertAction": "after" }] }"#;
    let lose = move |_: &mut Frame, frames: &mut u32| -> Result {
        *frames += 1;
        if loses(*frames) { Err(RenderError::Lost("on purpose".into()).into()) } else { Ok(()) }
    };
    PipelineModule::builder("saboteur.json", file, 0).job(Job::new("lose", lose)).build()
}

#[test]
fn a_lost_device_is_replaced_with_its_assets_unless_it_keeps_being_lost() {
    let rig = Rig::new();
    let Some(_) = rig.play(game) else { return };
    let mut session =
        Host::new(game).module(saboteur(|frame| frame == 4)).start(rig.flags()).unwrap();
    session.run(&["wait(5)"]);
    assert_eq!(session.pixel(), [255, 0, 0, 255]);

    let mut session =
        Host::new(game).module(saboteur(|frame| frame >= 4)).start(rig.flags()).unwrap();
    assert_says(
        session.refusal("wait(20)"),
        &["`lose` of the module `saboteur`", "device was lost"],
    );
}

#[test]
fn a_pipeline_file_is_reloaded_as_it_is_saved_and_a_bad_edit_is_refused() {
    let rig = Rig::new();
    let file = |job: &str| {
        let groups = json!([{ "name": "fx", "link": "concat", "elements": [{ "name": job, "type_": "job" }] }]);
        json!({
            "pipelineName": "mine",
            "allPipelineData": [{ "name": "render", "first_group": "fx", "groups": groups }],
            "allJobData": [{ "name": job, "shader": "paint.glsl" }],
            "jobOrders": [{ "pipelineName": "render", "insertElementName": "tonemap", "insertAction": "before" }],
        })
    };
    rig.write("mine.json", file("first").to_string());
    rig.write("paint.glsl", "vec4 effect(vec2 uv) { return vec4(1.0); }");
    let mut flags = rig.flags();
    flags.pipelines.push(rig.path("mine.json"));
    let Some(Ok(mut session)) = crate::rig::start(game, flags) else { return };

    let mut edit = |name: &str, text: &str, command: &str, expected: &str| {
        rig.write(name, text);
        let has_happened = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            session.run(&["wait(1)", command]).to_string().contains(expected)
        });
        assert!(has_happened, "`{command}` never showed `{expected}`");
        session.run(&["pipeline.show"]).to_string()
    };
    edit("mine.json", &file("second").to_string(), "pipeline.show", "second");
    assert_says(
        edit(
            "mine.json",
            &file("third").to_string().replace("tonemap", "tonmap"),
            "troubles",
            "tonemap",
        ),
        &["second"],
    );
    assert_says(edit("mine.json", &file("fourth").to_string(), "troubles", "[]"), &["fourth"]);
    assert_says(
        edit("paint.glsl", "\nvec4 effect(vec2 uv) { return oops; }", "troubles", "paint.glsl:2"),
        &["fourth"],
    );
    edit("paint.glsl", "vec4 effect(vec2 uv) { return vec4(0.5); }", "troubles", "[]");
}
