mod effect;
mod refusals;

use std::{
    any::{Any, type_name},
    sync::Arc,
};

use glam::{UVec2, Vec4};
use greenroom_media::{Clear, DrawList, Image, Material, Mesh, Name, Shader, World};
use miette::Diagnostic;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use serde::Serialize;
use thiserror::Error;

pub use self::{
    effect::{Effect, EffectError},
    refusals::{Refusal, Refused},
};
use crate::Job;

/// A graphics device with a target, and the passes that draw on it. Pipeline jobs run the passes,
/// or [`draw`](Self::draw) does. A pass that a renderer leaves out does nothing.
///
/// There are two pictures, both premultiplied. The *scene* holds 3D in linear light. The *frame*
/// holds sRGB: first the background, then the tone-mapped scene, then sprites.
///
/// A pass goes on without whatever the device refuses, so that the frame is still shown.
/// [`take_refusals`](Self::take_refusals) says what that was.
#[expect(unused_variables, reason = "the passes do nothing by default")]
pub trait Renderer: Any {
    /// What was found.
    fn device(&self) -> &DeviceInfo;

    /// The target's size, in pixels.
    fn size(&self) -> UVec2;

    /// Changes the target's size. If that fails, the old size stays.
    fn resize(&mut self, size: UVec2) -> Result<(), RenderError>;

    /// Says whether a window's frames wait for the display from now on. If that fails, they go on as
    /// they did.
    fn set_vsync(&mut self, vsync: bool) -> Result<(), RenderError> {
        Ok(())
    }

    /// Asks for a copy of the next frame, which a window would lose on showing it.
    fn capture_next_frame(&mut self) {}

    /// The copy that was asked for, once that frame has been presented.
    fn take_capture(&mut self) -> Option<Image> {
        None
    }

    /// What the last frame cost, and what the device holds.
    fn stats(&self) -> RenderStats {
        RenderStats::default()
    }

    /// What this frame has been drawn without. The next frame tries it all again.
    fn take_refusals(&mut self) -> Vec<Refusal> {
        Vec::new()
    }

    /// Draws and shows a frame with the usual passes, and no pipeline. If the frame was shown
    /// without something, the first refusal is the error.
    fn draw(&mut self, list: &DrawList) -> Result<(), RenderError> {
        self.clear(Clear::all(list))?;
        self.targets(list)?;
        self.contents(list)?;
        self.present()?;
        first_error(self.take_refusals())
    }

    /// Runs the usual passes that come between the targets and `present`.
    fn contents(&mut self, list: &DrawList) -> Result<(), RenderError> {
        self.shadows(&list.world)?;
        self.meshes(&list.world)?;
        self.tone_map(&list.world)?;
        self.anti_alias(&list.world)?;
        self.sprites(list)
    }

    /// Compiles what every frame needs, which would otherwise delay the first one.
    fn prepare(&mut self) -> Result<(), RenderError> {
        Ok(())
    }

    /// Uploads a little more of an image that sprites will show, and says whether it is all there.
    /// Drawing it uploads the rest at once.
    fn upload(&mut self, image: &Arc<Image>) -> Result<bool, RenderError> {
        Ok(true)
    }

    /// The same for a mesh.
    fn upload_mesh(&mut self, mesh: &Arc<Mesh>) -> Result<bool, RenderError> {
        Ok(true)
    }

    /// The same for the textures of a material.
    fn upload_material(&mut self, material: &Arc<Material>) -> Result<bool, RenderError> {
        Ok(true)
    }

    /// Starts a frame.
    fn clear(&mut self, clear: Clear) -> Result<(), RenderError> {
        Ok(())
    }

    /// Draws the list's passes into their render targets, which last until the next call.
    fn targets(&mut self, list: &DrawList) -> Result<(), RenderError> {
        Ok(())
    }

    /// Draws the shadow maps of the sun and the spots. Without this step nothing casts a shadow.
    fn shadows(&mut self, world: &World) -> Result<(), RenderError> {
        Ok(())
    }

    /// Draws the world's skybox and its lit meshes, which makes the scene.
    fn meshes(&mut self, world: &World) -> Result<(), RenderError> {
        Ok(())
    }

    /// Lays the scene over the frame.
    fn tone_map(&mut self, world: &World) -> Result<(), RenderError> {
        Ok(())
    }

    /// Smooths the frame's jagged edges, if the world is not empty and asks for it.
    fn anti_alias(&mut self, world: &World) -> Result<(), RenderError> {
        Ok(())
    }

    /// Draws the 2D part over the frame.
    fn sprites(&mut self, list: &DrawList) -> Result<(), RenderError> {
        Ok(())
    }

    /// Compiles an effect ahead of its use. The renderer keeps it while its `Arc` lives.
    fn compile(&mut self, effect: &Arc<Effect>) -> Result<(), RenderError> {
        Ok(())
    }

    /// Says whether a game's shader compiles. Drawing with it would find that out too.
    fn check_shader(&mut self, shader: &Shader) -> Result<(), RenderError> {
        Ok(())
    }

    /// Runs an effect: on the scene between the 3D passes and the tone map, and else on the frame.
    /// A scene with no meshes is skipped.
    fn effect(&mut self, effect: &Arc<Effect>, flags: &[Vec4]) -> Result<(), RenderError> {
        Ok(())
    }

    /// Shows the frame, and frees the copies of whatever has been dropped.
    fn present(&mut self) -> Result<(), RenderError> {
        Ok(())
    }
}

/// A pipeline's frame context, as render jobs need it.
pub trait RenderFrame: 'static {
    /// The renderer, and what it should draw.
    fn render_parts(&mut self) -> (&mut dyn Renderer, &DrawList);

    /// Receives, after each `present`, what the frame was drawn without. By default the first
    /// refusal fails that job.
    fn presented(&mut self, refusals: Vec<Refusal>) -> Result<(), RenderError> {
        first_error(refusals)
    }
}

impl dyn Renderer {
    /// The need that the job `clear` meets and `present` uses up.
    pub const FRAME: &str = "a frame to draw on";
}

impl<F: RenderFrame, S: 'static> Job<F, S> {
    /// A job between `clear` and `present` that is lent the renderer `R`, and with it the device.
    pub fn render_pass<R: Renderer>(
        name: &str,
        run: impl Fn(&mut R, &DrawList) -> Result<(), RenderError> + 'static,
    ) -> Self {
        let job = Job::new(name, move |frame: &mut F, _| {
            let (renderer, list) = frame.render_parts();
            let running = renderer.device().renderer;
            let renderer = (renderer as &mut dyn Any).downcast_mut().ok_or_else(|| {
                miette::miette!(
                    code = "greenroom::render::other_renderer",
                    help = "register a renderer's modules only while that renderer runs",
                    "the job is for {}, and the renderer is {running}",
                    type_name::<R>()
                )
            })?;
            Ok(run(renderer, list)?)
        });
        job.needs(<dyn Renderer>::FRAME)
    }
}

fn first_error(refusals: Vec<Refusal>) -> Result<(), RenderError> {
    refusals.into_iter().next().map_or(Ok(()), |refusal| Err(refusal.error))
}

/// A window of any toolkit that speaks `raw-window-handle`.
pub trait Window: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync> Window for T {}

/// Where a [`Renderer`] draws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The size, in pixels.
    pub size: UVec2,
    /// The window, or `None` to draw off screen.
    pub window: Option<Arc<dyn Window>>,
    /// Whether presenting waits for the display.
    pub vsync: bool,
    /// Lowers [`DeviceInfo::max_side`], to try a game as a smaller device would take it.
    pub max_side: u32,
}

impl Target {
    /// A target that needs no display.
    pub fn offscreen(size: impl Into<UVec2>) -> Self {
        Self { size: size.into(), window: None, vsync: false, max_side: u32::MAX }
    }

    /// A window, drawn at its display's rate.
    pub fn window(window: Arc<dyn Window>, size: impl Into<UVec2>) -> Self {
        Self { window: Some(window), vsync: true, ..Self::offscreen(size) }
    }
}

/// The device behind a [`Renderer`].
#[derive(Clone, Debug, Serialize)]
pub struct DeviceInfo {
    /// The renderer's short name, such as `gl1`.
    pub renderer: &'static str,
    /// The GPU and driver, as they name themselves.
    pub description: String,
    /// The longest side of a target or a texture, in pixels.
    pub max_side: u32,
}

impl DeviceInfo {
    /// Whether it draws on the CPU. OpenGL tells that only by its name.
    pub fn is_software(&self) -> bool {
        const NAMES: [&str; 8] = [
            "llvmpipe",
            "softpipe",
            "swiftshader",
            "mesa offscreen",
            "gdi generic",
            "microsoft basic render",
            "software rasterizer",
            "software renderer",
        ];
        let description = self.description.to_ascii_lowercase();
        NAMES.iter().any(|name| description.contains(name))
    }

    /// Refuses a size that `what`, such as `an image`, cannot have on this device.
    pub fn check_size(&self, what: &'static str, size: UVec2) -> Result<(), RenderError> {
        if size.min_element() == 0 || size.max_element() > self.max_side {
            return Err(RenderError::Size { what, size, limit: self.max_side });
        }
        Ok(())
    }

    /// The same for a render target, which the error names.
    pub fn check_target(&self, target: &Image) -> Result<(), RenderError> {
        let size = target.size();
        self.check_size("", size).map_err(|_| {
            let name = target.target_id().map_or("", |id| id.name.as_str());
            let what = Name::intern(&format!("the render target `{name}`")).as_str();
            RenderError::Size { what, size, limit: self.max_side }
        })
    }
}

/// A [`Renderer`]'s counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RenderStats {
    /// Draw calls in the last frame.
    pub draw_calls: u32,
    /// Images on the device.
    pub textures: u32,
    /// Meshes and retained sprite lists on the device.
    pub buffers: u32,
}

/// Why a [`Renderer`] cannot do something.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum RenderError {
    /// There is no device that this renderer can use.
    #[error("{renderer} found no usable graphics device: {cause}")]
    #[diagnostic(
        code(greenroom::render::no_device),
        help(
            "install your GPU's driver, or Mesa to draw without one (libegl1 and libgl1-mesa-dri on Debian)"
        )
    )]
    NoDevice { renderer: &'static str, cause: String },
    /// A target or an image does not fit the device.
    #[error("{what} cannot be {}x{} pixels on this device", size.x, size.y)]
    #[diagnostic(code(greenroom::render::size), help("each side must be from 1 to {limit} pixels"))]
    Size { what: &'static str, size: UVec2, limit: u32 },
    /// The device or its surface is gone. A new renderer picks up from the next draw list.
    #[error("the graphics device was lost: {0}")]
    #[diagnostic(code(greenroom::render::lost), help("the driver was reset or the GPU removed"))]
    Lost(String),
    /// The device refused something.
    #[error("the graphics device could not {action}: {cause}")]
    #[diagnostic(
        code(greenroom::render::device),
        help("try a smaller size, or the other renderer")
    )]
    Device { action: &'static str, cause: String },
    /// There are meshes or a skybox to draw, in a build for 2D.
    #[error("the game draws meshes or a skybox, and this build has no 3D")]
    #[diagnostic(
        code(greenroom::render::no_3d),
        help(r#"in Cargo.toml, add "3d" to the features of greenroom-host, and restart"#)
    )]
    No3d,
    /// There are render targets, shaders or mipmaps, in a build without them.
    #[error(
        "the game draws with a shader, a render target, a mask, 2D light or mipmaps, and this build has none"
    )]
    #[diagnostic(
        code(greenroom::render::no_effects),
        help(r#"in Cargo.toml, add "effects" to the features of greenroom-host, and restart"#)
    )]
    NoEffects,
    /// A render target is shown that is not ready.
    #[error("the render target `{0}` is shown inside itself, or before this frame has drawn it")]
    #[diagnostic(
        code(greenroom::render::target),
        help("a target holds nothing from earlier frames: call `draw_into` in each that shows it")
    )]
    TargetNotDrawn(Name),
    /// A frame gives an order to an effect that is not in the pipeline.
    #[error("the pipeline has no shader job `{0}`")]
    #[diagnostic(
        code(greenroom::render::no_job),
        help("`pipeline.show` lists the jobs, and `Host::pipeline_file` adds some")
    )]
    NoShaderJob(Name),
    /// A shader does not compile.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Effect(#[from] EffectError),
}

impl RenderError {
    /// Whether the device turned one thing down, and can still draw others.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Size { .. } | Self::Device { .. } | Self::TargetNotDrawn(_))
    }
}
