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

/// Draws neither of its images.
#[derive(Serialize, Deserialize)]
struct Gallery;

impl Scene for Gallery {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(dungeon::RED);
        setup.load(dungeon::GREEN);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.quit();
        Ok(())
    }
}

#[test]
fn a_scene_enters_with_its_images_on_the_device() {
    let (rig, textures) = (Rig::new(), Rc::new(Cell::new(0)));
    let game = || Game::new("Museum").scene(Gallery).start(Lobby);
    let Some(_) = rig.play(game) else { return };

    let counted = textures.clone();
    let count = Job::new("count", move |frame: &mut Frame, (): &mut ()| {
        counted.set(frame.renderer::<Gl1>().unwrap().stats().textures);
        Ok(())
    });
    let counter = PipelineModule::builder("counter.json", COUNTER, ()).job(count).build();
    Host::new(game).module(counter).play(rig.flags()).unwrap();
    assert_eq!(textures.get(), 2);
}
