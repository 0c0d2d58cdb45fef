//! Adds a renderer that needs no device, and fills each sprite's box with its tint. `--headless` takes
//! it, and a window goes to a built-in one. For this game's rectangles, the picture is the same.

use greenroom::{media::DrawList, prelude::*};
use greenroom_host::{
    Backend, DeviceInfo, Frame, Host, Job, PipelineModule, RenderError, RenderFrame, Renderer,
    Target,
};
use serde::{Deserialize, Serialize};

const JOBS: &str = r#"{
    "pipelineName": "boxes",
    "allPipelineData": [{ "name": "render", "first_group": "boxes", "groups": [
        { "name": "boxes", "link": "concat", "elements": [{ "name": "present", "type_": "job" }] }
    ] }]
}"#;

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Renderer").start(Bars)).renderer(Backend::new("boxes", open, modules))
}

fn open(target: Target) -> Result<Box<dyn Renderer>, RenderError> {
    let renderer = "boxes";
    if target.window.is_some() {
        return Err(RenderError::NoDevice { renderer, cause: "it only draws off screen".into() });
    }
    let device = DeviceInfo { renderer, description: "the CPU".into(), max_side: 4096 };
    device.check_size("a target", target.size)?;
    Ok(Box::new(Boxes { device, size: target.size, wants_capture: false, capture: None }))
}

fn modules() -> Vec<PipelineModule<Frame>> {
    let present = |frame: &mut Frame, _: &mut ()| {
        let (renderer, list) = frame.render_parts();
        Ok(renderer.draw(list)?)
    };
    vec![PipelineModule::builder("boxes.json", JOBS, ()).job(Job::new("present", present)).build()]
}

struct Boxes {
    device: DeviceInfo,
    size: UVec2,
    wants_capture: bool,
    capture: Option<Image>,
}

impl Renderer for Boxes {
    fn device(&self) -> &DeviceInfo {
        &self.device
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn resize(&mut self, size: UVec2) -> Result<(), RenderError> {
        self.device.check_size("a target", size).map(|()| self.size = size)
    }

    fn capture_next_frame(&mut self) {
        self.wants_capture = true;
    }

    fn take_capture(&mut self) -> Option<Image> {
        self.capture.take()
    }

    fn draw(&mut self, list: &DrawList) -> Result<(), RenderError> {
        if std::mem::take(&mut self.wants_capture) {
            let (boxes, background) = (boxes(list), list.background.unwrap_or(Color::BLACK));
            let color = |pixel: UVec2| {
                let top = boxes.iter().rfind(|(area, _)| area.contains(pixel.as_vec2() + 0.5));
                top.map_or(background, |&(_, color)| color)
            };
            self.capture = Image::from_fn(self.size, color).ok();
        }
        Ok(())
    }
}

/// Each sprite's box in pixels, and its tint, from back to front.
fn boxes(list: &DrawList) -> Vec<(Rect, Color)> {
    let mut boxes = Vec::new();
    for run in &list.runs {
        boxes.extend(list.sprites_of(run).iter().map(|sprite| {
            let [first, .., last] = sprite.corners().map(|it| run.transform.transform_point2(it));
            (Rect::new(first.min(last), (last - first).abs()), Color::from_bytes(sprite.tint))
        }));
    }
    boxes
}

/// The game knows nothing of its renderer.
#[derive(Serialize, Deserialize)]
struct Bars;

impl Scene for Bars {
    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        for (step, color) in [(1.0, 0xD04648), (2.0, 0xF2B84B), (3.0, 0x6DAA2C)] {
            let bar = Rect::new(vec2(100.0 * step, 240.0 - 60.0 * step), vec2(80.0, 60.0 * step));
            canvas.rect(bar, Color::hex(color));
        }
        Ok(())
    }
}
