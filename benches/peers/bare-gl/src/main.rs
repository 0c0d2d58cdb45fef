//! A surface and an OpenGL ES 2.0 context, for the quads.

mod quads;

use std::{error::Error, num::NonZeroU32};

use glow::HasContext;
use glutin::{
    api::egl,
    config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, Version},
    display::{Display, GetGlDisplay},
    prelude::*,
    surface::{PbufferSurface, Surface, SurfaceAttributesBuilder, SurfaceTypeTrait, SwapInterval},
};
use glutin_winit::{DisplayBuilder, GlWindow};
use scenes::{SIZE, Scene, Stopwatch, Task, sprites};
use winit::{dpi::PhysicalSize, event_loop::EventLoop, window::Window};

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    let task = Task::from_args();
    let template = ConfigTemplateBuilder::new().with_api(Api::GLES2).with_alpha_size(0);
    let template = template.with_depth_size(0).with_stencil_size(0);
    if task.is_offscreen { off_screen(&task, template) } else { in_a_window(&task, template) }
}

fn in_a_window(task: &Task, template: ConfigTemplateBuilder) -> Result {
    let events = EventLoop::new()?;
    let window = Window::default_attributes().with_inner_size(PhysicalSize::<u32>::from(SIZE));
    let builder = DisplayBuilder::new().with_window_attributes(Some(window));
    let (window, config) = builder.build(&events, template, plainest)?;
    let window = window.ok_or("there is no window")?;
    let attributes = window.build_surface_attributes(Default::default())?;
    // SAFETY: the window outlives the surface.
    let surface = unsafe { config.display().create_window_surface(&config, &attributes)? };
    play(task, &config, &surface)
}

fn off_screen(task: &Task, template: ConfigTemplateBuilder) -> Result {
    let device = egl::device::Device::query_devices()?.next().ok_or("EGL lists no device")?;
    let template = template.with_surface_type(ConfigSurfaceTypes::PBUFFER).build();
    let [width, height] = SIZE.map(|side| NonZeroU32::new(side).expect("the size is not zero"));
    let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new().build(width, height);
    // SAFETY: no native display or window is passed, so none has to stay alive.
    unsafe {
        let display = Display::Egl(egl::display::Display::with_device(&device, None)?);
        let config = plainest(display.find_configs(template)?);
        play(task, &config, &display.create_pbuffer_surface(&config, &attributes)?)
    }
}

fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let extras = |it: &Config| (it.num_samples(), it.depth_size(), it.alpha_size());
    configs.min_by_key(extras).expect("some pixel format suits")
}

fn play(task: &Task, config: &Config, surface: &Surface<impl SurfaceTypeTrait>) -> Result {
    let Scene::Sprites(count) = task.scene else { return Err("bare GL draws only sprites".into()) };
    let display = config.display();
    let es = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::Gles(Some(Version::new(2, 0))));

    // SAFETY: the context stays current on this thread.
    unsafe {
        let context = display.create_context(config, &es.build(None))?.make_current(surface)?;
        surface.set_swap_interval(&context, SwapInterval::DontWait)?;
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));

        let (swarm, mut quads) = (sprites::swarm(count), quads::Quads::new(&gl)?);
        let mut stopwatch = Stopwatch::new(task);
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
