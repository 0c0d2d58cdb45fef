//! What a game's own shaders are given, and how they are compiled.

use glam::UVec2;
use greenroom_abstractions::Refusal;
use greenroom_media::{Sampler, Shader, Shading};
use greenroom_render::shaders;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, RenderPipeline, ShaderModule};

use crate::{
    Result,
    gpu::{self, BYTES, Draw, FILTERED, Gpu, SAMPLER, UserCode},
    images::{Content, Images},
};

/// What a renderer declares for every shader of a game's.
pub(crate) const INPUTS: &str = include_str!("shaders/shaded_inputs.glsl");

pub(crate) struct Shadings {
    pub(crate) layout: BindGroupLayout,
    /// Fills the place of a texture that a shader lacks.
    blank: wgpu::TextureView,
    /// The last few groups of this pass. A lamp and its shadows take turns.
    recent: Vec<(Shading, BindGroup)>,
}

impl Shadings {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let textures = [[FILTERED, SAMPLER]; Shader::MAX_TEXTURES];
        Ok(Self {
            layout: gpu.layout(&[&[gpu::uniform(false)], textures.as_flattened()].concat()),
            blank: gpu.layer(UVec2::ONE, BYTES)?,
            recent: Vec::new(),
        })
    }

    pub(crate) fn bind(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        shading: &Shading,
    ) -> Result<BindGroup, Refusal> {
        if let Some((_, group)) = self.recent.iter().rev().take(8).find(|it| it.0.is_same(shading))
        {
            return Ok(group.clone());
        }
        let mut maps = Vec::new();
        for texture in &shading.textures {
            maps.push(match texture {
                Some((image, sampler)) => images.map(gpu, image, *sampler, Content::Data)?,
                None => (self.blank.clone(), images.sampler(gpu, Sampler::default())),
            });
        }
        let values = gpu.buffer(wgpu::BufferUsages::UNIFORM, &shading.uniform);
        let maps = maps.iter().flat_map(|(view, sampler)| {
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
        });
        let group = gpu.bind(&self.layout, [values.as_entire_binding()].into_iter().chain(maps));
        gpu.check("take a shader's values")?;
        Ok(self.recent.push_mut((shading.clone(), group)).1.clone())
    }

    /// Lets go of the images, which may be render targets that are about to change.
    pub(crate) fn end_pass(&mut self) {
        self.recent.clear();
    }
}

/// A pipeline whose fragment shader has a game's code between two parts of the engine's.
pub(crate) fn pipeline(
    gpu: &Gpu,
    vertex: &ShaderModule,
    (before, shader, after): (&str, &Shader, &str),
    draw: Draw<'_>,
) -> Result<RenderPipeline> {
    let before = [Gpu::VERSION, before].concat();
    let code = UserCode {
        text: [&before, &shader.code, after].concat(),
        own: before.len()..before.len() + shader.code.len(),
        blame: &|line, message| shaders::error(shader, line, &message),
    };
    code.pipeline(gpu, vertex, draw)
}
