use std::sync::Arc;

use glam::{UVec2, Vec4};
use greenroom_abstractions::{DeviceInfo, Effect, Refusal, RenderStats, Renderer, Target};
use greenroom_media::{
    Clear, Color, DrawList, Image, Material, Mesh, Shader, ShaderKind, TargetPass, World,
};
use wgpu::Backends;

use crate::{
    Result, adapters,
    capture::Capture,
    effects::Effects,
    flat::FlatPass,
    gpu::{Gpu, LIGHT},
    images::Images,
    pictures::{Pictures, Stage},
    screen::Screen,
    world::WorldPasses,
};

/// The wgpu renderer. Its passes are the methods of [`Renderer`], of which
/// [`meshes`](Renderer::meshes) is [`geometry`](Self::geometry), [`lighting`](Self::lighting) and
/// [`forward`](Self::forward).
pub struct Gl2 {
    screen: Option<Screen>,
    pictures: Pictures,
    images: Images,
    world: WorldPasses,
    effects: Effects,
    flat: FlatPass,
    stats: RenderStats,
    wants_capture: bool,
    capture: Option<Capture>,
    /// The end of the last frame's work.
    in_flight: Option<wgpu::SubmissionIndex>,
    gpu: Gpu,
}

impl Gl2 {
    /// Finds a device for the target, among the backends that `WGPU_BACKEND` names or else all.
    pub fn new(target: Target) -> Result<Self> {
        Self::with_backends(target, Backends::all().with_env())
    }

    /// Finds a device for the target among these backends.
    pub fn with_backends(target: Target, backends: Backends) -> Result<Self> {
        let size = target.size;
        // Only WebGPU would have to wait here, and a browser is asked for WebGL.
        let (gpu, screen) = pollster::block_on(adapters::open(target, backends))?;
        let renderer = Self {
            screen,
            pictures: Pictures::new(&gpu, size)?,
            images: Images::default(),
            world: WorldPasses::new(&gpu)?,
            effects: Effects::new(&gpu),
            flat: FlatPass::new(&gpu)?,
            stats: RenderStats::default(),
            wants_capture: false,
            capture: None,
            in_flight: None,
            gpu,
        };
        renderer.gpu.check("start").map(|()| renderer)
    }

    /// Draws solid and masked meshes into the G-buffer, which begins the scene.
    pub fn geometry(&mut self, world: &World) -> Result {
        let drawn = self.world.geometry(&self.gpu, &mut self.images, &mut self.pictures, world);
        self.finish("draw the meshes", drawn)
    }

    /// Sorts the lights into tiles of the screen, and lights the G-buffer.
    pub fn lighting(&mut self, world: &World) -> Result {
        let drawn = self.world.lighting(&self.gpu, &mut self.images, &self.pictures, world);
        self.finish("light the scene", drawn)
    }

    /// Draws the rest over the lit scene, with the same tiles of lights: meshes whose materials the
    /// G-buffer cannot hold, the skybox, and meshes that are seen through.
    pub fn forward(&mut self, world: &World) -> Result {
        let drawn = self.world.forward(&self.gpu, &mut self.images, &mut self.pictures, world);
        self.finish("draw the blended meshes", drawn)
    }

    /// The device and its queue, for a job of your own. Every pass submits its work as it ends, so
    /// what you submit runs in your job's place.
    pub fn wgpu(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.gpu.device, &self.gpu.queue)
    }

    /// The current picture: the scene (`Rgba16Float`) before the tone map, and else the frame
    /// (`Rgba8Unorm`). Ask every frame, as effects exchange it for another.
    pub fn picture(&self) -> &wgpu::TextureView {
        self.pictures.current()
    }

    /// The depth (`Depth32Float`) that goes with the picture while it is the scene.
    pub fn depth(&self) -> Option<&wgpu::TextureView> {
        self.pictures.scene().map(|(_, gbuffer)| &gbuffer.depth)
    }

    /// Submits what a pass recorded, so that an error is reported by the pass that caused it.
    /// If the device refuses the pass, the frame goes on without it.
    fn finish(&self, action: &'static str, outcome: Result) -> Result {
        self.gpu.submit();
        let checked = self.gpu.check(action);
        self.gpu.tolerate(outcome.and(checked)).map(drop)
    }

    /// Has the usual passes draw on a render target's pictures, in the place of the window's.
    fn draw_target(&mut self, TargetPass { target, list }: &TargetPass) -> Result {
        let (gpu, size) = (&self.gpu, target.size());
        let new = || gpu.info.check_target(target).and_then(|()| Pictures::new(gpu, size));
        let own = self.images.targets.reuse(size).map_or_else(new, Ok);
        let Some(own) = gpu.tolerate(own.map_err(Refusal::of_image(target)))? else {
            return Ok(());
        };
        let window = std::mem::replace(&mut self.pictures, own);
        let color = list.background.or(Some(Color::TRANSPARENT));
        self.pictures.begin_frame(gpu, Clear { color, ..Clear::all(list) });

        let drawn = self.contents(list);
        self.world.has_shadows = false;
        self.images.targets.finish(target, std::mem::replace(&mut self.pictures, window));
        drawn
    }

    fn show(&mut self) -> Result {
        let Some(screen) = &mut self.screen else {
            // With no window to hold it back, the CPU could run any number of frames ahead.
            let frame = self.gpu.queue.submit([]);
            if let previous @ Some(_) = std::mem::replace(&mut self.in_flight, frame) {
                self.gpu.wait(previous);
            }
            return Ok(());
        };
        if let Some(next) = screen.acquire(&self.gpu)? {
            self.effects.show(&self.gpu, &self.pictures, &next.texture)?;
            self.gpu.submit();
            self.gpu.queue.present(next);
        }
        Ok(())
    }

    fn sweep(&mut self) {
        self.world.materials.groups.sweep(drop);
        self.flat.retained.sweep(drop);
        self.flat.sheets.end_frame();
        self.effects.programs.sweep(drop);
        let buffers = self.world.meshes.end_frame() + self.flat.retained.copies().len();
        self.stats.textures = self.images.end_frame() as u32;
        self.stats.buffers = buffers as u32;
    }
}

impl Renderer for Gl2 {
    fn device(&self) -> &DeviceInfo {
        &self.gpu.info
    }

    fn size(&self) -> UVec2 {
        self.pictures.size
    }

    fn resize(&mut self, size: UVec2) -> Result {
        self.gpu.info.check_size("the target", size)?;
        if size != self.pictures.size {
            let pictures = Pictures::new(&self.gpu, size)?;
            if let Some(screen) = &mut self.screen {
                screen.resize(&self.gpu, size)?;
            }
            self.pictures = pictures;
        }
        Ok(())
    }

    fn set_vsync(&mut self, vsync: bool) -> Result {
        self.screen.as_mut().map_or(Ok(()), |screen| screen.set_vsync(&self.gpu, vsync))
    }

    fn capture_next_frame(&mut self) {
        self.wants_capture = true;
    }

    fn take_capture(&mut self) -> Option<Image> {
        self.capture.take_if(|capture| capture.is_over(&self.gpu))?.into_image()
    }

    fn stats(&self) -> RenderStats {
        self.stats
    }

    fn take_refusals(&mut self) -> Vec<Refusal> {
        self.gpu.refusals.get_mut().take()
    }

    fn prepare(&mut self) -> Result {
        let prepared = self.effects.prepare(&self.gpu);
        self.gpu.tolerate(prepared).map(drop)
    }

    fn upload(&mut self, image: &Arc<Image>) -> Result<bool> {
        self.images.upload(&self.gpu, image).map(|whole| self.gpu.send_strips(whole.is_some()))
    }

    fn upload_mesh(&mut self, mesh: &Arc<Mesh>) -> Result<bool> {
        self.world.meshes.upload(&self.gpu, mesh).map(|is_whole| self.gpu.send_strips(is_whole))
    }

    fn upload_material(&mut self, material: &Arc<Material>) -> Result<bool> {
        let is_whole = self.images.upload_material(&self.gpu, material)?;
        Ok(self.gpu.send_strips(is_whole))
    }

    fn clear(&mut self, clear: Clear) -> Result {
        self.gpu.take_draw_calls();
        self.gpu.refusals.get_mut().take();
        self.images.begin_frame();
        self.world.has_shadows = false;
        self.pictures.begin_frame(&self.gpu, clear);
        self.finish("clear the frame", Ok(()))
    }

    fn targets(&mut self, list: &DrawList) -> Result {
        self.images.targets.begin_passes();
        let drawn = list.passes.iter().try_for_each(|pass| self.draw_target(pass));
        self.images.targets.end_passes();
        drawn
    }

    fn shadows(&mut self, world: &World) -> Result {
        let drawn = self.world.shadows(&self.gpu, &mut self.images, world);
        self.finish("draw the shadows", drawn)
    }

    fn meshes(&mut self, world: &World) -> Result {
        self.geometry(world)?;
        self.lighting(world)?;
        self.forward(world)
    }

    fn tone_map(&mut self, world: &World) -> Result {
        let drawn = self.effects.tone_map(&self.gpu, &mut self.pictures, world.tone_map);
        self.finish("tone-map the scene", drawn)
    }

    fn anti_alias(&mut self, world: &World) -> Result {
        let wanted = world.anti_alias && !world.is_empty();
        if wanted { self.effect(&self.effects.anti_alias.clone(), &[]) } else { Ok(()) }
    }

    fn sprites(&mut self, list: &DrawList) -> Result {
        let drawn = self.flat.draw(&self.gpu, &mut self.images, list, &self.pictures.frame);
        self.finish("draw the sprites", drawn)
    }

    fn check_shader(&mut self, shader: &Shader) -> Result {
        match shader.kind {
            ShaderKind::Effect => self.flat.check(&self.gpu, shader),
            ShaderKind::Surface => self.world.check(&self.gpu, shader),
        }
    }

    fn compile(&mut self, effect: &Arc<Effect>) -> Result {
        self.effects.pipeline(&self.gpu, effect, LIGHT.into()).map(drop)
    }

    fn effect(&mut self, effect: &Arc<Effect>, flags: &[Vec4]) -> Result {
        let drawn = self.effects.run(&self.gpu, &mut self.pictures, effect, flags);
        self.finish("run an effect", drawn)
    }

    fn present(&mut self) -> Result {
        self.pictures.set_stage(Stage::Frame);
        self.stats.draw_calls = self.gpu.take_draw_calls();
        self.sweep();
        if std::mem::take(&mut self.wants_capture) {
            self.capture = Some(Capture::start(&self.gpu, &self.pictures.frame));
        }
        let shown = self.show();
        self.finish("show the frame", shown)
    }
}
