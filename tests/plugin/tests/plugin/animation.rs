//! 3D animators in a running game: as its state, and while their files are edited.

use greenroom::{
    animation::{Animator, Clip, Layer, Motion, RootJoint},
    entities::{Component, Entities},
    fsm::{AnimationInstance, AnimationMachine},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rig::{Drive, Rig, assert_says, message};

const HERO: Handle<Model3d> = Handle::new("hero.gltf");
const RUN: Handle<Model3d> = Handle::new("run.gltf");
const MOVES: Handle<Derived<AnimationMachine>> = Handle::new("moves.json");

/// Its fades outlast the time between two presses, so each change comes in the middle of several.
const FILE: &str = r#"{
    "model": "hero.gltf", "fade": 0.7, "root_motion": "hips",
    "clips": { "run": { "file": "run.gltf", "events": { "step": [0.05, 0.15] } } },
    "parameters": { "speed": 0, "jump": "trigger" },
    "states": [
        { "name": "move", "blend": { "by": "speed", "smooth": 0.1, "clips": { "walk": -1, "run": 0 } } },
        { "name": "jump", "clip": "jump", "transitions": [{ "to": "move", "when": "time > 0.03" }] }
    ],
    "any": [{ "to": "jump", "when": "jump" }],
    "layers": [{ "name": "top", "mask": "hand", "additive": true, "states": [{ "name": "a", "clip": "walk" }] }]
}"#;

/// Two joints, which each of its animations moves and turns for a fifth of a second.
fn model(animations: &[&str]) -> String {
    let accessor = |offset: u32, kind: &str| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 2, "type": kind });
    let mut times = accessor(0, "SCALAR");
    (times["min"], times["max"]) = (json!([0.0]), json!([0.2]));
    let channel = |sampler, node, path| json!({ "sampler": sampler, "target": { "node": node, "path": path } });
    let animation = |name| {
        json!({
            "name": name,
            "samplers": [{ "input": 0, "output": 1 }, { "input": 0, "output": 2 }],
            "channels": [channel(0, 0, "translation"), channel(1, 0, "rotation"), channel(0, 1, "translation")],
        })
    };
    let file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "hips", "children": [1] }, { "name": "hand" }],
        "buffers": [{ "uri": "keys.bin", "byteLength": 64 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 64 }],
        "accessors": [times, accessor(8, "VEC3"), accessor(32, "VEC4")],
        "animations": Vec::from_iter(animations.iter().map(animation)),
    });
    file.to_string()
}

fn rig() -> Rig {
    let rig = Rig::new();
    let keys = [
        &[0.0, 0.2][..],
        &[0.0, 1.0, 0.0, 0.1, 1.0, 0.5],
        &[0.0, 0.0, 0.0, 1.0, 0.0, 0.28, 0.0, 0.96],
    ];
    rig.write(
        "assets/keys.bin",
        Vec::from_iter(keys.concat().into_iter().flat_map(f32::to_le_bytes)),
    );
    rig.write("assets/hero.gltf", model(&["walk", "jump"]));
    rig.write("assets/run.gltf", model(&["mixamo.com"]));
    rig.write("assets/moves.json", FILE);
    rig
}

#[derive(Serialize, Deserialize)]
struct Extra(Animator);

impl Component for Extra {}

/// Makes state of all that its animators give: events, root motion and a joint's place.
#[derive(Default, Serialize, Deserialize)]
struct Yard {
    hero: AnimationInstance,
    world: Entities,
    position: Vec3,
    heading: f32,
    hands: Vec3,
    steps: usize,
    ticks_fading: u32,
}

impl Scene for Yard {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(MOVES);
        setup.load(HERO);
        setup.load(RUN);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let animator = Animator::new(HERO).with_root_motion(RootJoint::new("hips"));
        self.world.spawn(Extra(animator.clone().with_layer(Layer::new("top").mask(["hand"]))));
        self.world.spawn(Extra(animator));
        ctx.asset(MOVES)?.step(&mut self.hero, ctx, 0.0)?;
        Ok(ctx.asset(MOVES)?.update(&mut self.hero).fire("jump").step(ctx, 0.0)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (speed, jumps) = (ctx.input().direction().x, ctx.input().pressed("confirm"));
        let update = ctx.asset(MOVES)?.update(&mut self.hero);
        update.set("speed", speed).fire_if("jump", jumps).step(ctx, ctx.dt())?;
        self.hero.root_motion().apply(&mut self.position, &mut self.heading);
        self.steps += self.hero.events().len();
        self.ticks_fading += u32::from(self.hero.animator().base().is_fading());
        let hand = ctx.model_instance(HERO, Affine3A::IDENTITY, &self.hero).joint("hand")?;
        self.hands += Vec3::from(hand.translation);

        for Extra(animator) in self.world.query_mut::<&mut Extra>() {
            let clip = if speed > 0.0 { Clip::of_file(RUN) } else { Clip::new("walk") };
            animator.play(Motion::from(clip.event("step", 0.1)).synced(), 0.5);
            animator.advance(ctx, ctx.dt())?;
            animator.root_motion().apply(&mut self.position, &mut self.heading);
            self.steps += animator.events().len();
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.posed_model(HERO, Affine3A::IDENTITY, &self.hero);
        Ok(())
    }
}

fn game() -> Game {
    Game::new("Yard").component::<Extra>().start(Yard::default())
}

#[test]
fn animators_in_a_field_and_in_components_survive_the_five_changes_in_mid_fade() {
    let Some(end) = rig().assert_survives_five_changes(game) else { return };
    let number = |field: &str| end["scenes"]["yard#1"][field].as_f64().expect("it is a number");
    assert!(number("ticks_fading") >= 44.0 && number("steps") >= 8.0 && number("heading") != 0.0);
}

#[test]
fn an_edit_that_does_not_fit_names_its_line_and_the_last_good_version_stays() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    let fade = "/scenes/yard#1/hero/animator/base/fade/seconds";
    rig.write("assets/moves.json", FILE.replace("0.7", "0.5"));
    session.run(&["assets.reload(moves.json)", "press(confirm)", "wait(5)"]);
    assert_eq!(session.state(fade), 0.5);

    for (file, text, said) in [
        (
            "moves.json",
            FILE.replace("\"move\", \"when", "\"mov\", \"when"),
            "moves.json:7: there is no state",
        ),
        (
            "moves.json",
            FILE.replace("\"hand\"", "\"hnad\""),
            "moves.json:10: `hero.gltf` has no joint `hnad`",
        ),
        ("hero.gltf", model(&["walk", "leap"]), "moves.json:7: there is no clip `jump`"),
        (
            "run.gltf",
            model(&["mixamo.com"]).replace("hand", "paw"),
            "moves.json:3: `run.gltf` does not fit",
        ),
    ] {
        rig.write(&format!("assets/{file}"), text);
        assert_says(session.refusal(&format!("assets.reload({file})")), &[said]);
        session.run(&["press(confirm)", "wait(5)"]);
        assert_eq!(session.state(fade), 0.5);
    }
    session.replace(game).expect("the last good versions are used");
}

#[test]
fn a_file_that_does_not_fit_its_model_stops_the_scene_from_starting() {
    let rig = rig();
    rig.write("assets/moves.json", FILE.replace("run.gltf", "sprint.gltf"));
    let Some(started) = rig.start(game, rig.flags()) else { return };
    assert_says(message(started.map(drop)), &["moves.json:3: `sprint.gltf` is not loaded"]);
}
