use glam::UVec2;
use greenroom_media::{Clear, Color};
use wgpu::{LoadOp, TextureFormat, TextureView};

use crate::{
    Result,
    gpu::{BYTES, DEPTH, Gpu, LIGHT, size_of_view},
    world::Backdrop,
};

/// The picture that passes draw on.
pub(crate) enum Stage {
    Frame,
    /// Between the geometry pass and the tone map. With no meshes there is no layer.
    Scene(Option<TextureView>),
}

/// What lighting needs to know of each pixel's nearest solid surface.
pub(crate) struct GBuffer {
    /// The square root of the base colour, and the occlusion.
    pub(crate) colors: TextureView,
    /// Two normals, roughness and metalness: see `gbuffer.glsl`.
    pub(crate) shapes: TextureView,
    pub(crate) depth: TextureView,
}

impl GBuffer {
    pub(crate) const SHAPES: TextureFormat = TextureFormat::Rgba16Uint;

    fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        let layer = |format| gpu.layer(size, format);
        Ok(Self { colors: layer(BYTES)?, shapes: layer(Self::SHAPES)?, depth: layer(DEPTH)? })
    }
}

/// Everything whose size is the target's. All but the frame is made when first needed, so a 2D game
/// pays for none of it.
pub(crate) struct Pictures {
    pub(crate) size: UVec2,
    pub(crate) frame: TextureView,
    pub(crate) stage: Stage,
    /// What the last effect drew aside.
    pub(crate) aside: Option<TextureView>,
    /// What the frame was last cleared to, and so what is under the scene.
    pub(crate) background: Color,
    gbuffer: Option<GBuffer>,
    backdrop: Option<Backdrop>,
    /// Whether depth is cleared when the scene next begins.
    stale_depth: bool,
    spare: Vec<TextureView>,
}

impl Pictures {
    pub(crate) fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        let (frame, stage) = (gpu.layer(size, BYTES)?, Stage::Frame);
        Ok(Self {
            size,
            frame,
            stage,
            aside: None,
            background: Color::TRANSPARENT,
            gbuffer: None,
            backdrop: None,
            stale_depth: true,
            spare: Vec::new(),
        })
    }

    pub(crate) fn begin_frame(&mut self, gpu: &Gpu, clear: Clear) {
        self.set_stage(Stage::Frame);
        self.stale_depth |= clear.depth;
        self.background = clear.color.unwrap_or(self.background);
        if let Some(Color { r, g, b, a }) = clear.color.map(Color::premultiplied) {
            let [r, g, b, a] = [r, g, b, a].map(f64::from);
            gpu.pass("clear", &[(&self.frame, LoadOp::Clear(wgpu::Color { r, g, b, a }))], None);
        }
    }

    /// Starts a pass on an empty scene and G-buffer.
    pub(crate) fn begin_scene(&mut self, gpu: &Gpu) -> Result<wgpu::RenderPass<'static>> {
        let gbuffer = self.gbuffer.take().map_or_else(|| GBuffer::new(gpu, self.size), Ok)?;
        let scene = self.take_layer(gpu, self.size, LIGHT)?;
        self.set_stage(Stage::Scene(Some(scene.clone())));
        let gbuffer = self.gbuffer.insert(gbuffer);
        let colors = [&scene, &gbuffer.colors, &gbuffer.shapes]
            .map(|view| (view, LoadOp::Clear(wgpu::Color::TRANSPARENT)));
        let depth =
            if std::mem::take(&mut self.stale_depth) { LoadOp::Clear(1.0) } else { LoadOp::Load };
        Ok(gpu.pass("geometry", &colors, Some((&gbuffer.depth, depth))))
    }

    /// The scene, if one has begun and has meshes.
    pub(crate) fn scene(&self) -> Option<(&TextureView, &GBuffer)> {
        let Stage::Scene(scene) = &self.stage else { return None };
        scene.as_ref().zip(self.gbuffer.as_ref())
    }

    /// Where the scene is copied, to be seen through glass.
    pub(crate) fn backdrop(&mut self, gpu: &Gpu) -> Result<&Backdrop> {
        let backdrop = self.backdrop.take().map_or_else(|| Backdrop::new(gpu, self.size), Ok)?;
        Ok(self.backdrop.insert(backdrop))
    }

    /// The scene if there is one, and else the frame.
    pub(crate) fn current(&self) -> &TextureView {
        self.scene().map_or(&self.frame, |(scene, _)| scene)
    }

    /// Puts a layer in the place of the current picture.
    pub(crate) fn replace(&mut self, layer: TextureView) {
        let current = match &mut self.stage {
            Stage::Scene(Some(scene)) => scene,
            _ => &mut self.frame,
        };
        self.spare.push(std::mem::replace(current, layer));
        self.set_aside(None);
    }

    /// Moves on to another picture, and keeps the old layers for later.
    pub(crate) fn set_stage(&mut self, stage: Stage) {
        if let Stage::Scene(Some(scene)) = std::mem::replace(&mut self.stage, stage) {
            self.spare.push(scene);
        }
        self.set_aside(None);
    }

    pub(crate) fn set_aside(&mut self, aside: Option<TextureView>) {
        self.spare.extend(std::mem::replace(&mut self.aside, aside));
    }

    /// A layer with anything on it.
    pub(crate) fn take_layer(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        format: TextureFormat,
    ) -> Result<TextureView> {
        let fits =
            |view: &TextureView| size_of_view(view) == size && view.texture().format() == format;
        let found = self.spare.iter().position(fits);
        found.map_or_else(|| gpu.layer(size, format), |index| Ok(self.spare.swap_remove(index)))
    }
}
