//! A renderer of one's own, which needs no device.

use greenroom::{media::DrawList, prelude::*};
use greenroom_host::{
    Backend, DeviceInfo, Frame, Job, PipelineModule, RenderError, Renderer, RendererChoice,
};
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig};

const JOBS: &str = r#"{
    "pipelineName": "flood",
    "allPipelineData": [{ "name": "render", "first_group": "flood_frame", "groups": [
        { "name": "flood_frame", "link": "concat", "elements": [{ "name": "fill", "type_": "job" }] }
    ] }]
}"#;

/// Fills the frame with the background.
struct Flood {
    device: DeviceInfo,
    size: UVec2,
    frame: Option<Image>,
}

const FLOOD: Backend = Backend::new(
    "flood",
    |target| {
        let device = DeviceInfo { renderer: "flood", description: "a bucket".into(), max_side: 64 };
        Ok(Box::new(Flood { device, size: target.size, frame: None }))
    },
    || {
        let fill = |frame: &mut Frame, (): &mut ()| {
            let list = frame.draw_list().clone();
            Ok(frame.renderer::<Flood>().map_or(Ok(()), |flood| flood.draw(&list))?)
        };
        vec![PipelineModule::builder("flood.json", JOBS, ()).job(Job::new("fill", fill)).build()]
    },
);

impl Renderer for Flood {
    fn device(&self) -> &DeviceInfo {
        &self.device
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn resize(&mut self, size: UVec2) -> Result<(), RenderError> {
        self.size = size;
        Ok(())
    }

    fn take_capture(&mut self) -> Option<Image> {
        self.frame.take()
    }

    fn draw(&mut self, list: &DrawList) -> Result<(), RenderError> {
        self.frame = Image::from_fn(self.size, |_| list.background.unwrap_or(Color::BLACK)).ok();
        Ok(())
    }
}

/// Gets bluer in each tick.
#[derive(Serialize, Deserialize)]
struct Dusk(u32);

impl Scene for Dusk {
    fn update(&mut self, _: &mut Context) -> Result {
        self.0 += 1;
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(self.0));
        Ok(())
    }
}

fn game() -> Game {
    Game::new("Dusk").start(Dusk(0))
}

#[test]
fn it_comes_first_and_draws_a_game_that_is_reloaded_and_replayed() {
    let rig = Rig::with_host(|host| host.renderer(FLOOD));
    let mut flags = rig.flags();
    (flags.renderer, flags.record) = (RendererChoice::Auto, Some(rig.path("run.jsonl")));
    let mut session = rig.start(game, flags.clone()).unwrap().unwrap();
    assert_eq!(session.run(&["wait(3)", "renderer.show"])["device"]["renderer"], "flood");
    session.replace(game).unwrap();
    session.run(&["wait(4)"]);
    assert_eq!(session.screenshot().unwrap().pixels()[0], [0, 0, 7, 255]);

    (flags.renderer, flags.replay) = (RendererChoice::Added("flood".into()), flags.record.take());
    let mut replay = rig.start(game, flags).unwrap().unwrap();
    while !replay.is_over() {
        replay.step().unwrap();
    }
    assert_eq!(replay.screenshot().unwrap().pixels()[0], [0, 0, 7, 255]);
}

#[test]
fn a_game_can_switch_to_it() {
    let rig = Rig::with_host(|host| host.renderer(FLOOD));
    let Some(mut session) = rig.play(game) else { return };
    let before = session.screenshot().unwrap();
    assert_eq!(session.run(&["renderer.switch"])["device"]["renderer"], "flood");
    assert_eq!(session.screenshot().unwrap().pixels(), before.pixels());
}
