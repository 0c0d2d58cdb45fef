//! A window and an OpenGL ES 2.0 context, for the quads.

mod quads;

use std::error::Error;

use glow::HasContext;
use glutin::{
    config::{Api, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, Version},
    display::GetGlDisplay,
    prelude::*,
    surface::SwapInterval,
};
use glutin_winit::{DisplayBuilder, GlWindow};
use scenes::{SIZE, Scene, Stopwatch, Task, sprites};
use winit::{dpi::PhysicalSize, event_loop::EventLoop, window::Window};

fn main() -> Result<(), Box<dyn Error>> {
    let task = Task::from_args();
    let Scene::Sprites(count) = task.scene else { return Err("bare GL draws only sprites".into()) };

    let events = EventLoop::new()?;
    let window = Window::default_attributes().with_inner_size(PhysicalSize::<u32>::from(SIZE));
    let template = ConfigTemplateBuilder::new().with_api(Api::GLES2).with_alpha_size(0);
    let (window, config) = DisplayBuilder::new().with_window_attributes(Some(window)).build(
        &events,
        template.with_depth_size(0).with_stencil_size(0),
        |configs| {
            let extras =
                |it: &glutin::config::Config| (it.num_samples(), it.depth_size(), it.alpha_size());
            configs.min_by_key(extras).expect("some pixel format suits")
        },
    )?;
    let (window, display) = (window.ok_or("there is no window")?, config.display());
    let es = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::Gles(Some(Version::new(2, 0))));
    let surface = window.build_surface_attributes(Default::default())?;

    // SAFETY: the window outlives the surface, and the context stays current on this thread.
    unsafe {
        let surface = display.create_window_surface(&config, &surface)?;
        let context = display.create_context(&config, &es.build(None))?.make_current(&surface)?;
        surface.set_swap_interval(&context, SwapInterval::DontWait)?;
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));

        let (swarm, mut quads) = (sprites::swarm(count), quads::Quads::new(&gl)?);
        let mut stopwatch = Stopwatch::new(&task);
        while !stopwatch.is_done() {
            quads.draw(&swarm, stopwatch.frame());
            surface.swap_buffers(&context)?;
            stopwatch.end_frame(|| {
                gl.finish();
                gl.get_parameter_string(glow::RENDERER)
            });
        }

        quads.draw(&swarm, stopwatch.frame());
        let mut picture = image::RgbaImage::new(SIZE[0], SIZE[1]);
        let ([width, height], pixels) = (SIZE.map(u32::cast_signed), Some(&mut *picture));
        let pixels = glow::PixelPackData::Slice(pixels);
        gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        Ok(image::imageops::flip_vertical(&picture).save(&task.screenshot)?)
    }
}
