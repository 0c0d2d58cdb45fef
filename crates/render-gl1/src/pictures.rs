use glam::{UVec2, Vec4};
use greenroom_media::{Clear, Color, Filter, Image, Scissor, SpriteRun};
use greenroom_render::shading;

use crate::{
    Result,
    forward::Backdrop,
    gl::{Depth, Format, Gl, Layer, Texture},
};

/// The picture that passes draw on.
pub(crate) enum Stage {
    Frame,
    /// Between the forward pass and the tone map. With no meshes there is no layer.
    Scene(Option<Layer>),
}

/// Everything whose size is the target's. All but the frame is made when first needed, so a 2D game
/// pays for none of it.
pub(crate) struct Pictures {
    pub(crate) size: UVec2,
    /// Whether the first row is the top one, as in an image. A render target's is; a window's is not.
    pub(crate) is_top_down: bool,
    pub(crate) stage: Stage,
    /// What the last effect drew aside.
    pub(crate) aside: Option<Layer>,
    /// What the frame was last cleared to, and so what is under the scene.
    pub(crate) background: Color,
    /// The copy of the scene that is seen through glass.
    pub(crate) backdrop: Option<Backdrop>,
    /// The frame, unless it is drawn straight on a window.
    frame: Option<Layer>,
    copies_alpha: bool,
    frame_copy: Texture,
    depth: Option<Depth>,
    /// The bits of `depth` that are cleared when the scene next begins.
    stale: u32,
    spare: Vec<Layer>,
}

impl Pictures {
    pub(crate) fn new(gl: &Gl, size: UVec2, off_screen: bool) -> Result<Self> {
        let sampler = shading::clamped(Filter::Linear);
        let mut pictures = Self {
            size,
            is_top_down: false,
            stage: Stage::Frame,
            aside: None,
            background: Color::TRANSPARENT,
            backdrop: None,
            frame: off_screen.then(|| Layer::new(gl, size, Format::Bytes, None)).transpose()?,
            copies_alpha: true,
            frame_copy: Texture::new(gl, UVec2::ONE, Format::Bytes, sampler)?,
            depth: None,
            stale: glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT,
            spare: Vec::new(),
        };
        pictures.bind_frame(gl);
        pictures.copies_alpha = gl.can_copy_alpha();
        gl.clear(Color::TRANSPARENT, 0);
        Ok(pictures)
    }

    pub(crate) fn of_target(gl: &Gl, target: &Image) -> Result<Self> {
        gl.info.check_target(target)?;
        Ok(Self { is_top_down: true, ..Self::new(gl, target.size(), true)? })
    }

    pub(crate) fn resized(&self, gl: &Gl, size: UVec2) -> Result<Self> {
        Self::new(gl, size, self.frame.is_some())
    }

    pub(crate) fn begin_frame(&mut self, gl: &Gl, clear: Clear) {
        if self.frame.is_some() && !self.is_top_down {
            // With no window to hold it back, the CPU could run any number of frames ahead.
            gl.finish();
        }
        self.set_stage(Stage::Frame);
        self.stale |= if clear.depth { glow::DEPTH_BUFFER_BIT } else { 0 };
        self.stale |= if clear.stencil { glow::STENCIL_BUFFER_BIT } else { 0 };
        if let Some(color) = clear.color {
            self.background = color;
            self.bind_frame(gl);
            gl.clear(color.premultiplied(), 0);
        }
    }

    /// Binds an empty scene.
    pub(crate) fn begin_scene(&mut self, gl: &Gl) -> Result {
        if self.depth.is_none() {
            self.depth = Some(Depth::new(gl, self.size)?);
            // The spare layers were made without it.
            self.spare.clear();
        }
        let format = if gl.can.half_float { Format::HalfFloat } else { Format::Bytes };
        // A depth buffer that got no memory may show that only here, so it is not kept.
        let scene = self.take_layer(gl, self.size, format).inspect_err(|_| self.depth = None)?;
        scene.bind();
        gl.clear(Color::TRANSPARENT, std::mem::take(&mut self.stale));
        self.set_stage(Stage::Scene(Some(scene)));
        Ok(())
    }

    /// Moves on to another picture, and keeps the old layers for later.
    pub(crate) fn set_stage(&mut self, stage: Stage) {
        if let Stage::Scene(scene) = std::mem::replace(&mut self.stage, stage) {
            self.spare.extend(scene);
        }
        self.set_aside(None);
    }

    pub(crate) fn set_aside(&mut self, aside: Option<Layer>) {
        self.spare.extend(std::mem::replace(&mut self.aside, aside));
    }

    /// A layer with anything on it.
    pub(crate) fn take_layer(&mut self, gl: &Gl, size: UVec2, format: Format) -> Result<Layer> {
        match self.spare.iter().position(|layer| (layer.size, layer.format) == (size, format)) {
            Some(index) => Ok(self.spare.swap_remove(index)),
            None => Layer::new(gl, size, format, self.depth.as_ref().filter(|_| size == self.size)),
        }
    }

    pub(crate) fn bind_frame(&self, gl: &Gl) {
        match &self.frame {
            Some(frame) => frame.bind(),
            None => gl.bind_window(self.size),
        }
    }

    /// A run's uniforms, for the frame's order of rows.
    pub(crate) fn uniforms(&self, run: &SpriteRun) -> [Vec4; 3] {
        let [x, y, tint] = run.uniforms(self.size);
        [x, if self.is_top_down { (-y).with_w(y.w) } else { y }, tint]
    }

    /// A run's scissor, likewise.
    pub(crate) fn scissor(&self, run: &SpriteRun) -> Option<Scissor> {
        let Scissor { corner, size } = run.scissor(self.size)?;
        let row = if self.is_top_down { corner.y } else { self.size.y - corner.y - size.y };
        Some(Scissor { corner: corner.with_y(row), size })
    }

    /// The frame itself, unless it is a window.
    pub(crate) fn frame(&self) -> Option<&Texture> {
        self.frame.as_ref().map(|frame| &frame.texture)
    }

    /// The current picture as a texture. A window is none, so the frame is copied.
    pub(crate) fn texture(&self, gl: &Gl) -> &Texture {
        if let Stage::Scene(Some(scene)) = &self.stage {
            return &scene.texture;
        }
        self.bind_frame(gl);
        self.frame_copy.copy_target(self.size, self.copies_alpha);
        &self.frame_copy
    }
}
