//! Files that a designer supplies, and edits that must not go on.

use greenroom::prelude::*;
use greenroom_host::{Host, Session};
use serde_json::{Value, json};

use crate::{
    dungeon::game,
    rig::{Drive, Rig, assert_says, message},
};

fn module(name: &str, pipeline: &str, jobs: &[&str]) -> Value {
    let elements: Value = jobs.iter().map(|job| json!({ "name": job, "type_": "job" })).collect();
    let groups = json!([{ "name": "all", "link": "concat", "elements": elements }]);
    json!({
        "pipelineName": name,
        "allPipelineData": [{ "name": pipeline, "first_group": "all", "groups": groups }],
    })
}

fn start_with(rig: &Rig, host: Host, files: &[Value]) -> Result<Session> {
    let mut flags = rig.flags();
    for (index, file) in files.iter().enumerate() {
        rig.write(&format!("{index}.json"), file.to_string());
        flags.pipelines.push(rig.path(&format!("{index}.json")));
    }
    host.start(flags)
}

#[test]
fn a_flag_replaces_the_games_own_pipeline_file_of_that_name() {
    let rig = Rig::new();
    let Some(_) = rig.play(game) else { return };
    rig.write("assets/paint.glsl", "vec4 effect(vec2 uv) { return vec4(1.0); }");
    let effect = |job: &str, shader: &str| {
        let mut file = module("paint", "render", &[job]);
        file["allJobData"] = json!([{ "name": job, "shader": shader }]);
        file["jobOrders"] = json!([{ "pipelineName": "render", "insertElementName": "sprites", "insertAction": "before" }]);
        file
    };
    rig.write("assets/paint.json", effect("shipped", "paint.glsl").to_string());
    let (host, mine) =
        (|| Host::new(game).pipeline_file("paint.json"), effect("mine", r"assets\paint.glsl"));

    let plan = start_with(&rig, host(), std::slice::from_ref(&mine))
        .unwrap()
        .run(&["pipeline.show"])
        .to_string();
    assert!(plan.contains("mine") && !plan.contains("shipped"), "{plan}");
    assert_says(
        message(start_with(&rig, host(), &[mine.clone(), mine])),
        &["duplicate module `paint`"],
    );
}

#[test]
fn a_file_for_the_other_renderer_rests() {
    let rig = Rig::new();
    let Some(_) = rig.play(game) else { return };
    let for_gl2 = module("gl2", "render", &["clear", "sprites", "present"]);
    assert_eq!(start_with(&rig, Host::new(game), &[for_gl2]).unwrap().pixel(), [255, 0, 0, 255]);
}

#[test]
fn a_plan_that_could_never_show_the_game_is_refused() {
    let rig = Rig::new();
    let Some(_) = rig.play(game) else { return };
    for (file, cause) in [
        (module("host", "render", &["draw_game"]), "no pipeline runs the job `tick_game`"),
        (
            json!({ "pipelineName": "gl1_tonemap", "allPipelineData": [] }),
            "a lit scene, which nothing uses",
        ),
    ] {
        assert_says(message(start_with(&rig, Host::new(game), &[file])), &[cause]);
    }
}

#[test]
fn an_edit_that_makes_a_file_another_kind_of_asset_is_refused() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    let frame = json!({ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } });
    let sheet =
        json!({ "frames": { "dot": frame }, "meta": { "image": "red.png", "app": "mine" } })
            .to_string();
    rig.write("assets/rules.json", &sheet);
    assert_says(session.refusal("assets.reload(rules.json)"), &["was data file, and is now atlas"]);
    assert_eq!(session.run(&["save(after)", "load(after)"]), "loaded");

    rig.write("assets/rules.json", sheet.replace("frames", "framse"));
    assert_says(session.refusal("assets.reload(rules.json)"), &["frames"]);
}
