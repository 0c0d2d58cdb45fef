use std::collections::HashMap;

use greenroom_media::{
    BlendMode, Blending, DrawList, FlatVertex, Shader, Shading, SpriteInstance, SpriteRun,
};
use greenroom_render::shaders::{
    Compiled, Programs,
    flat::{self, Corner},
};
use wgpu::{
    BindGroupLayout, RenderPipeline, VertexBufferLayout, VertexStepMode, vertex_attr_array,
};

use crate::{
    Result,
    gpu::{self, BYTES, Draw, FILTERED, Gpu, SAMPLER},
    shadings,
};

/// What a run with no shader is made of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Geometry {
    Sprites,
    Triangles,
}

const SPRITE: VertexBufferLayout<'_> = VertexBufferLayout {
    array_stride: size_of::<SpriteInstance>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4],
};
const VERTEX: VertexBufferLayout<'_> = VertexBufferLayout {
    array_stride: size_of::<FlatVertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
};
const CORNER: VertexBufferLayout<'_> = VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Float32x4, 4 => Float32x4
    ],
};

/// The 2D pipelines, each made when it is first needed, and the layouts of what they bind.
pub(super) struct Pipelines {
    pub(super) run: BindGroupLayout,
    pub(super) sheet: BindGroupLayout,
    plain: HashMap<(Geometry, Blending), RenderPipeline>,
    shaded: Programs<Blending, RenderPipeline>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (run, sheet) = (gpu.layout(&[gpu::uniform(true)]), gpu.layout(&[FILTERED, SAMPLER]));
        let mut pipelines = Self { run, sheet, plain: HashMap::new(), shaded: Programs::default() };
        // Every game's first frame needs this one.
        pipelines.plain(gpu, Geometry::Sprites, BlendMode::Normal.blending());
        pipelines
    }

    pub(super) fn plain(
        &mut self,
        gpu: &Gpu,
        geometry: Geometry,
        blending: Blending,
    ) -> RenderPipeline {
        let make = || {
            let (buffer, topology, vertex, fragment) = match geometry {
                Geometry::Sprites => (
                    SPRITE,
                    wgpu::PrimitiveTopology::TriangleStrip,
                    include_str!("../shaders/sprite.vert"),
                    include_str!("../shaders/sprite.frag"),
                ),
                Geometry::Triangles => (
                    VERTEX,
                    wgpu::PrimitiveTopology::TriangleList,
                    include_str!("../shaders/triangles.vert"),
                    include_str!("../shaders/triangles.frag"),
                ),
            };
            let draw = Draw {
                label: "sprites",
                groups: &[&self.run, &self.sheet],
                buffers: &[Some(buffer)],
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                targets: &[Some(gpu::blended(BYTES, blending))],
                depth: None,
            };
            gpu.pipeline([&gpu.vertex_shader(&[vertex]), &gpu.fragment_shader(&[fragment])], draw)
        };
        self.plain.entry((geometry, blending)).or_insert_with(make).clone()
    }

    pub(super) fn shaded(
        &mut self,
        gpu: &Gpu,
        shading: &BindGroupLayout,
        list: &DrawList,
        run: &SpriteRun,
    ) -> Result<Option<Compiled<RenderPipeline>>> {
        let (groups, blending) = ([&self.run, &self.sheet, shading], run.blending);
        let mut find = |shading: &Shading| {
            let compile = |shader: &Shader| compile(gpu, &groups, shader, blending);
            self.shaded.get(shading, blending, compile, |it| gpu.refuse(it))
        };
        let own = flat::shading_of(list, run).map(&mut find).transpose()?.flatten();
        own.map_or_else(|| find(&flat::plain()), |own| Ok(Some(own)))
    }

    /// Says whether an effect compiles.
    pub(super) fn check(&self, gpu: &Gpu, shading: &BindGroupLayout, shader: &Shader) -> Result {
        let groups = [&self.run, &self.sheet, shading];
        compile(gpu, &groups, shader, BlendMode::Normal.blending()).map(drop)
    }
}

fn compile(
    gpu: &Gpu,
    groups: &[&BindGroupLayout],
    shader: &Shader,
    blending: Blending,
) -> Result<RenderPipeline> {
    let vertex = [include_str!("../shaders/shaded_before.vert"), flat::VARYINGS, flat::VERTEX];
    let inputs = include_str!("../shaders/shaded_before.glsl");
    let before = [inputs, shadings::INPUTS, flat::VARYINGS, flat::BEFORE].concat();
    let after = [flat::AFTER, "void main() { greenroom_color = greenroom_shade(); }\n"].concat();
    let targets = &[Some(gpu::blended(BYTES, blending))];
    let draw =
        Draw { label: "shaded", groups, buffers: &[Some(CORNER)], targets, ..Draw::default() };
    shadings::pipeline(gpu, &gpu.vertex_shader(&vertex), (&before, shader, &after), draw)
}
