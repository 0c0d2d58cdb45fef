use glam::UVec2;
use wgpu::{
    TextureUsages, TextureView,
    util::{TextureBlitter, TextureBlitterBuilder},
};

use crate::{
    Result,
    gpu::{Gpu, LIGHT},
};

/// A copy of the scene with mipmaps, for surfaces that transmit light.
pub(crate) struct Backdrop {
    whole: TextureView,
    levels: Vec<TextureView>,
    blitter: TextureBlitter,
}

impl Backdrop {
    pub(crate) fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        let count = size.max_element().ilog2() + 1;
        let whole = gpu.texture(size, LIGHT, count, TextureUsages::RENDER_ATTACHMENT)?;
        let level = |base_mip_level| {
            whole.texture().create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let levels = (0..count).map(level).collect();
        let blitter = TextureBlitterBuilder::new(&gpu.device, LIGHT);
        let blitter = blitter.sample_type(wgpu::FilterMode::Linear).build();
        gpu.check("copy the scene").map(|()| Self { whole, levels, blitter })
    }

    /// Becomes a copy of the scene as it stands, between two passes.
    pub(crate) fn copy(&self, gpu: &Gpu, scene: &TextureView) -> TextureView {
        for (from, to) in [scene].into_iter().chain(&self.levels).zip(&self.levels) {
            gpu.record(|encoder| self.blitter.copy(&gpu.device, encoder, from, to));
        }
        self.whole.clone()
    }
}
