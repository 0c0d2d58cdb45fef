use std::sync::Arc;

use glam::{UVec2, Vec4};
use greenroom_media::{Color, Filter, Image, World};
use greenroom_render::shading::{self, Skybox, SkyboxKind};
use wgpu::{BindingResource, BufferUsages, LoadOp, RenderPipeline, TextureView};

use crate::{
    Result,
    gpu::{self, Draw, FILTERED, Gpu, LIGHT, SAMPLER},
    images::{Content, Images},
};

/// Draws the sky where no solid mesh is.
pub(super) struct SkyboxPass {
    layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    /// One for each kind.
    pipelines: [Option<RenderPipeline>; 3],
    /// Fills the place of the image that the built-in sky lacks.
    blank: Arc<Image>,
}

impl SkyboxPass {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            layout: gpu.layout(&[gpu::uniform(false), FILTERED, SAMPLER]),
            uniforms: gpu.empty_buffer(BufferUsages::UNIFORM, size_of::<[Vec4; 7]>() as u64),
            pipelines: Default::default(),
            blank: Image::solid(Color::BLACK).into(),
        }
    }

    /// Draws the world's skybox, if it has one, in a pass of its own.
    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        world: &World,
        (size, scene, depth): (UVec2, &TextureView, &TextureView),
    ) -> Result {
        let Some(skybox) = Skybox::of(world, size, gpu.info.max_side) else { return Ok(()) };
        let image = skybox.image.unwrap_or(&self.blank);
        let map = images.map(gpu, image, shading::clamped(Filter::Linear), Content::Data);
        let Some((view, sampler)) = gpu.tolerate(map)? else { return Ok(()) };
        let pipeline = match &mut self.pipelines[skybox.kind as usize] {
            Some(pipeline) => pipeline,
            empty => empty.insert(compile(gpu, &self.layout, skybox.kind)?),
        };
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&skybox.uniforms));
        let map = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
        let group =
            gpu.bind(&self.layout, [self.uniforms.as_entire_binding()].into_iter().chain(map));

        let mut pass = gpu.pass("skybox", &[(scene, LoadOp::Load)], Some((depth, LoadOp::Load)));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        gpu.count_draw();
        Ok(())
    }
}

fn compile(gpu: &Gpu, layout: &wgpu::BindGroupLayout, kind: SkyboxKind) -> Result<RenderPipeline> {
    let vertex = gpu.vertex_shader(&[include_str!("../shaders/skybox.vert")]);
    let fragment = gpu.fragment_shader(&[
        include_str!("../shaders/skybox_inputs.glsl"),
        &kind.source(),
        include_str!("../shaders/skybox.frag"),
    ]);
    let draw = Draw {
        label: "skybox",
        groups: &[layout],
        targets: &[Some(LIGHT.into())],
        depth: Some(false),
        ..Draw::default()
    };
    let pipeline = gpu.pipeline([&vertex, &fragment], draw);
    gpu.check("compile a shader").map(|()| pipeline)
}
