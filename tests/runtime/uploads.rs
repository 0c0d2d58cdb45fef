//! Loading behind a running scene, in real time.

use std::{cell::Cell, rc::Rc};

use greenroom::prelude::*;
use greenroom_host::{
    Frame, Host, Job, PipelineModule,
    gl1::{Gl1, Renderer},
};
use serde::{Deserialize, Serialize};

use crate::{dungeon, rig::Rig};

const COUNTER: &str = r#"{
    "pipelineName": "counter",
    "allPipelineData": [{ "name": "render", "first_group": "counting", "groups": [
        { "name": "counting", "link": "concat", "elements": [{ "name": "count", "type_": "job" }] }
    ] }],
    "jobOrders": [{ "pipelineName": "render", "insertElementName": "present", "insertAction": "after" }]
}"#;

#[derive(Serialize, Deserialize)]
struct Lobby;

impl Scene for Lobby {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.switching().is_none() { ctx.goto(Gallery) } else { Ok(()) }
    }
}

const STATUE: Handle<Model3d> = Handle::new("statue.obj");

/// Draws none of its assets.
#[derive(Serialize, Deserialize)]
struct Gallery;

impl Scene for Gallery {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(dungeon::RED);
        setup.load(dungeon::GREEN);
        setup.load(STATUE);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.quit();
        Ok(())
    }
}

#[test]
fn a_scene_enters_with_its_images_and_models_on_the_device() {
    let (rig, on_the_device) = (Rig::new(), Rc::new(Cell::new((0, 0))));
    let triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl stone\nf 1/1 2/1 3/1\n";
    rig.write("assets/statue.obj", format!("mtllib statue.mtl\n{triangle}"));
    rig.write("assets/statue.mtl", "newmtl stone\nmap_Kd blue.png\n");
    let game = || Game::new("Museum").scene(Gallery).start(Lobby);
    let Some(_) = rig.play(game) else { return };

    let counted = on_the_device.clone();
    let count = Job::new("count", move |frame: &mut Frame, (): &mut ()| {
        let stats = frame.renderer::<Gl1>().unwrap().stats();
        counted.set((stats.textures, stats.buffers));
        Ok(())
    });
    let counter = PipelineModule::builder("counter.json", COUNTER, ()).job(count).build();
    Host::new(game).module(counter).play(rig.flags()).unwrap();
    assert_eq!(on_the_device.get(), (3, 1));
}
