use std::{mem::ManuallyDrop, sync::Arc};

use glam::{UVec2, Vec4};
use greenroom_abstractions::{
    DeviceInfo, Effect, Refusal, RenderError, RenderStats, Renderer, Target,
};
use greenroom_media::{
    Clear, Color, DrawList, Image, Material, Mesh, Shader, ShaderKind, TargetPass, World,
};

use crate::{
    HAS_3D, HAS_EFFECTS, Result,
    context::Context,
    effects::Effects,
    flat::Flat,
    forward::{self, Forward},
    gl::Gl,
    images::Images,
    pictures::{Pictures, Stage},
    shaded,
};

/// The OpenGL ES 2.0 renderer. Its passes are the methods of [`Renderer`].
pub struct Gl1 {
    /// `None` only while this is being dropped.
    objects: Option<Objects>,
    gl: Gl,
    context: Context,
    size: UVec2,
    stats: RenderStats,
    wants_capture: bool,
    capture: Option<Image>,
}

/// What lives on the device, and so may only be touched while its context is current.
struct Objects {
    pictures: Pictures,
    images: Images,
    forward: Forward,
    effects: Effects,
    flat: Flat,
}

impl Gl1 {
    /// Finds a device for the target. With no window, that needs no display. In a browser the window
    /// is a canvas, and must be there.
    pub fn new(target: Target) -> Result<Self> {
        let (size, max_side, off_screen) = (target.size, target.max_side, target.window.is_none());
        let (context, api) = Context::new(target)?;
        let gl = Gl::new(api, max_side)?;
        gl.info.check_size("the target", size)?;
        let objects = Some(Objects {
            pictures: Pictures::new(&gl, size, off_screen)?,
            images: Images::default(),
            forward: Forward::default(),
            effects: Effects::new(&gl)?,
            flat: Flat::new(&gl)?,
        });
        let (stats, wants_capture, capture) = Default::default();
        Ok(Self { objects, gl, context, size, stats, wants_capture, capture })
    }

    /// The device, for a job of your own, with its context current and the current picture bound:
    /// the scene before the tone map, and else the frame.
    ///
    /// Passes set the program, buffers, textures, blending, culling and depth that they need. Put
    /// anything else back as you found it.
    pub fn gl(&mut self) -> Result<&glow::Context> {
        let (gl, Objects { pictures, .. }) = self.current()?;
        match &pictures.stage {
            Stage::Scene(Some(scene)) => scene.bind(),
            _ => pictures.bind_frame(gl),
        }
        Ok(&gl.api)
    }

    fn current(&mut self) -> Result<(&Gl, &mut Objects)> {
        self.context.make_current()?;
        Ok((&self.gl, self.objects.as_mut().expect("only `drop` takes the objects")))
    }

    /// Runs a pass. If the device refuses it, the frame goes on without it.
    fn pass(&mut self, run: impl FnOnce(&Gl, &mut Objects) -> Result) -> Result {
        let (gl, objects) = self.current()?;
        gl.tolerate(run(gl, objects)).map(drop)
    }

    /// Has the usual passes draw on a render target's pictures, in the place of the window's.
    fn draw_target(&mut self, TargetPass { target, list }: &TargetPass) -> Result {
        let (gl, Objects { pictures, images, .. }) = self.current()?;
        let own = images.targets.reuse(target.size());
        let own = own.map_or_else(|| Pictures::of_target(gl, target), Ok);
        let Some(own) = gl.tolerate(own.map_err(Refusal::of_image(target)))? else { return Ok(()) };
        let window = std::mem::replace(pictures, own);
        let color = list.background.or(Some(Color::TRANSPARENT));
        pictures.begin_frame(gl, Clear { color, ..Clear::all(list) });

        let drawn = self.contents(list);
        if let Some(Objects { pictures, images, forward, .. }) = &mut self.objects {
            forward.has_shadows = false;
            images.targets.finish(target, std::mem::replace(pictures, window));
        }
        drawn
    }
}

impl Renderer for Gl1 {
    fn device(&self) -> &DeviceInfo {
        &self.gl.info
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn resize(&mut self, size: UVec2) -> Result {
        self.gl.info.check_size("the target", size)?;
        if size != self.size {
            let (gl, Objects { pictures, .. }) = self.current()?;
            *pictures = pictures.resized(gl, size)?;
            self.context.resize(size);
            self.size = size;
        }
        Ok(())
    }

    #[cfg(not(target_family = "wasm"))]
    fn set_vsync(&mut self, vsync: bool) -> Result {
        self.context.make_current().map(|()| self.context.set_vsync(vsync))
    }

    fn capture_next_frame(&mut self) {
        self.wants_capture = true;
    }

    fn take_capture(&mut self) -> Option<Image> {
        self.capture.take()
    }

    fn stats(&self) -> RenderStats {
        self.stats
    }

    fn take_refusals(&mut self) -> Vec<Refusal> {
        self.gl.refusals.get_mut().take()
    }

    fn prepare(&mut self) -> Result {
        if !HAS_3D {
            return Ok(());
        }
        self.pass(|gl, Objects { effects, .. }| {
            [effects.tone_mapping(), effects.anti_aliasing()]
                .iter()
                .try_for_each(|effect| effects.program(gl, effect).map(drop))
        })
    }

    fn upload(&mut self, image: &Arc<Image>) -> Result<bool> {
        let (gl, Objects { images, .. }) = self.current()?;
        images.upload(gl, image)
    }

    fn upload_mesh(&mut self, mesh: &Arc<Mesh>) -> Result<bool> {
        let (gl, Objects { forward, .. }) = self.current()?;
        if HAS_3D { forward.meshes.upload(gl, mesh) } else { Ok(true) }
    }

    fn upload_material(&mut self, material: &Arc<Material>) -> Result<bool> {
        let (gl, Objects { images, .. }) = self.current()?;
        if HAS_3D { images.upload_material(gl, material) } else { Ok(true) }
    }

    fn clear(&mut self, clear: Clear) -> Result {
        let (gl, objects) = self.current()?;
        gl.draw_calls.set(0);
        gl.refusals.take();
        objects.forward.has_shadows = false;
        objects.pictures.begin_frame(gl, clear);
        objects.images.begin_frame();
        Ok(())
    }

    fn targets(&mut self, list: &DrawList) -> Result {
        if !HAS_EFFECTS {
            return if list.needs_effects() { Err(RenderError::NoEffects) } else { Ok(()) };
        }
        self.current()?.1.images.targets.begin_passes();
        list.passes.iter().try_for_each(|pass| self.draw_target(pass))?;
        self.current().map(|(_, objects)| objects.images.targets.end_passes())
    }

    fn shadows(&mut self, world: &World) -> Result {
        self.pass(
            |gl, Objects { forward, images, .. }| {
                if HAS_3D { forward.shadows(gl, images, world) } else { Ok(()) }
            },
        )
    }

    fn meshes(&mut self, world: &World) -> Result {
        self.pass(|gl, Objects { forward, images, pictures, .. }| {
            pictures.set_stage(Stage::Scene(None));
            if world.is_empty() {
                return Ok(());
            }
            if !HAS_3D {
                return Err(RenderError::No3d);
            }
            pictures.begin_scene(gl)?;
            forward.lit(gl, images, world, pictures)
        })
    }

    fn tone_map(&mut self, world: &World) -> Result {
        let (gl, Objects { effects, pictures, .. }) = self.current()?;
        effects.tone_map(gl, pictures, world.tone_map)
    }

    fn anti_alias(&mut self, world: &World) -> Result {
        if !HAS_3D || !world.anti_alias || world.is_empty() {
            return Ok(());
        }
        self.pass(|gl, Objects { effects, pictures, .. }| {
            effects.run(gl, pictures, &effects.anti_aliasing(), &[])
        })
    }

    fn sprites(&mut self, list: &DrawList) -> Result {
        self.pass(|gl, Objects { flat, images, pictures, .. }| {
            flat.draw(gl, images, pictures, list)
        })
    }

    fn check_shader(&mut self, shader: &Shader) -> Result {
        match shader.kind {
            _ if !HAS_EFFECTS => Err(RenderError::NoEffects),
            ShaderKind::Effect => shaded::compile(self.current()?.0, shader).map(drop),
            ShaderKind::Surface if HAS_3D => forward::check(self.current()?.0, shader),
            ShaderKind::Surface => Err(RenderError::No3d),
        }
    }

    fn compile(&mut self, effect: &Arc<Effect>) -> Result {
        let (gl, Objects { effects, .. }) = self.current()?;
        effects.program(gl, effect).map(drop)
    }

    fn effect(&mut self, effect: &Arc<Effect>, flags: &[Vec4]) -> Result {
        self.pass(|gl, Objects { effects, pictures, .. }| effects.run(gl, pictures, effect, flags))
    }

    fn present(&mut self) -> Result {
        let wants_capture = std::mem::take(&mut self.wants_capture);
        let (gl, Objects { pictures, images, forward, effects, flat, .. }) = self.current()?;
        let sprites = &mut flat.sprites;
        pictures.bind_frame(gl);
        let bytes = wants_capture.then(|| gl.read_target(pictures.size));
        gl.flush();
        // In a browser, asking for errors would make every frame wait for the GPU process.
        if cfg!(not(target_family = "wasm")) {
            gl.tolerate(gl.check("draw the frame"))?;
        }

        let meshes = if HAS_3D { forward.meshes.end_frame() } else { 0 };
        sprites.retained.sweep(drop);
        effects.programs.sweep(drop);
        let mut stats = RenderStats::default();
        stats.draw_calls = gl.draw_calls.get();
        stats.textures = images.end_frame() as u32;
        stats.buffers = (meshes + sprites.retained.copies().len()) as u32;
        self.stats = stats;
        if let Some(bytes) = bytes {
            self.capture = Image::from_premultiplied(self.size, bytes).ok();
        }
        self.context.show()
    }
}

impl Drop for Gl1 {
    fn drop(&mut self) {
        let objects = ManuallyDrop::new(self.objects.take());
        // In another context, the objects' names would be someone else's. They go with their own.
        if self.context.make_current().is_ok() {
            drop(ManuallyDrop::into_inner(objects));
        }
    }
}
