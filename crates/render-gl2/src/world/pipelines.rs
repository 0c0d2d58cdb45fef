use std::collections::HashMap;

use glam::Vec4;
use greenroom_media::{MeshBatch, Shadows, Topology, Vertex};
use greenroom_render::shading::{self, SurfaceKind};
use wgpu::{BindGroupLayout, BindingType, RenderPipeline, SamplerBindingType, TextureSampleType};

use super::{lights, tiles};
use crate::{
    Result,
    gpu::{self, BYTES, Draw, FILTERED, Gpu, LIGHT, SAMPLER},
    pictures::GBuffer,
};

const VIEW: &str = include_str!("../shaders/view.glsl");
const MATERIAL: &str = include_str!("../shaders/material_inputs.glsl");
const G_BUFFER: &str = include_str!("../shaders/gbuffer.glsl");

const BUFFERS: [Option<wgpu::VertexBufferLayout<'_>>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4
        ],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<[Vec4; 4]>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4
        ],
    }),
];

/// A pass that draws meshes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    Shadow,
    Geometry,
    Forward { shadows: bool },
}

/// The 3D pipelines, each made when it is first needed, and the layouts of what they bind.
pub(super) struct Pipelines {
    pub(super) view: BindGroupLayout,
    pub(super) material: BindGroupLayout,
    pub(super) gbuffer: BindGroupLayout,
    pub(super) lights: BindGroupLayout,
    meshes: HashMap<(Pass, SurfaceKind, wgpu::PrimitiveState), RenderPipeline>,
    /// Without shadows, and with them.
    lighting: [Option<RenderPipeline>; 2],
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let floats = gpu::texture(TextureSampleType::Float { filterable: false });
        let integers = gpu::texture(TextureSampleType::Uint);
        let exact = BindingType::Sampler(SamplerBindingType::NonFiltering);
        let comparing = BindingType::Sampler(SamplerBindingType::Comparison);
        Self {
            view: gpu.layout(&[gpu::uniform(false)]),
            material: gpu.layout(
                &[&[gpu::uniform(false)], [[FILTERED, SAMPLER]; 5].as_flattened()].concat(),
            ),
            gbuffer: gpu.layout(&[floats, integers, floats, exact]),
            lights: gpu.layout(&[
                gpu::texture(TextureSampleType::Depth),
                comparing,
                floats,
                integers,
            ]),
            meshes: HashMap::new(),
            lighting: [None, None],
        }
    }

    pub(super) fn mesh(
        &mut self,
        gpu: &Gpu,
        pass: Pass,
        batch: &MeshBatch,
    ) -> Result<RenderPipeline> {
        let kind_of = if pass == Pass::Shadow { SurfaceKind::shadow_of } else { SurfaceKind::of };
        let key @ (_, kind, primitive) = (pass, kind_of(&batch.material), primitive(batch));
        if let Some(pipeline) = self.meshes.get(&key) {
            return Ok(pipeline.clone());
        }

        let groups = [&self.view, &self.material, &self.lights];
        let (label, groups, targets, main): (_, _, &[_], _) = match pass {
            Pass::Shadow => {
                ("shadows", &groups[..2], &[], include_str!("../shaders/shadow.frag").into())
            }
            Pass::Geometry => (
                "geometry",
                &groups[..2],
                &[LIGHT, BYTES, GBuffer::SHAPES].map(|format| Some(format.into())),
                [G_BUFFER, include_str!("../shaders/geometry.frag")].concat(),
            ),
            Pass::Forward { shadows } => (
                "forward",
                &groups[..],
                &[Some(gpu::blended(LIGHT))],
                lights_text(shadows) + include_str!("../shaders/forward.frag"),
            ),
        };
        let inputs = |way| {
            let varying = format!("#define VARYING(slot) layout(location = slot) {way}\n");
            [&kind.defines(), &varying, VIEW, MATERIAL, shading::VARYINGS].concat()
        };
        let vertex = gpu.vertex_shader(&[
            &inputs("out"),
            shading::VERTEX,
            include_str!("../shaders/mesh.vert"),
        ]);
        let fragment =
            gpu.fragment_shader(&[&inputs("in"), shading::SURFACE, shading::MATERIAL, &main]);
        let depth = Some(!matches!(pass, Pass::Forward { .. }));
        let draw = Draw { label, groups, buffers: &BUFFERS, primitive, targets, depth };
        let pipeline = gpu.pipeline([&vertex, &fragment], draw);
        gpu.check("compile a shader")?;
        self.meshes.insert(key, pipeline.clone());
        Ok(pipeline)
    }

    pub(super) fn lighting(&mut self, gpu: &Gpu, shadows: bool) -> Result<RenderPipeline> {
        let slot = &mut self.lighting[usize::from(shadows)];
        if let Some(pipeline) = slot {
            return Ok(pipeline.clone());
        }
        let main = include_str!("../shaders/lighting.frag");
        let vertex = gpu.vertex_shader(&[include_str!("../shaders/screen.vert")]);
        let fragment =
            gpu.fragment_shader(&[VIEW, shading::SURFACE, G_BUFFER, &lights_text(shadows), main]);
        // The scene already holds what surfaces give off.
        let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..Default::default() };
        let blend = Some(wgpu::BlendState { color: add, alpha: add });
        let groups = &[&self.view, &self.gbuffer, &self.lights];
        let targets = &[Some(wgpu::ColorTargetState { blend, ..LIGHT.into() })];
        let draw = Draw { label: "lighting", groups, targets, ..Draw::default() };
        let pipeline = gpu.pipeline([&vertex, &fragment], draw);
        gpu.check("compile a shader").map(|()| slot.insert(pipeline).clone())
    }
}

/// The shader text that defines `received_light`.
fn lights_text(shadows: bool) -> String {
    let mut text = format!("#define TILE {}\n#define ROW {}\n", tiles::SIDE, lights::ROW);
    if shadows {
        text += &format!("#define SHADOWS {}.0\n", Shadows::SIDE);
    }
    text + include_str!("../shaders/light_inputs.glsl")
        + shading::LIGHTING
        + include_str!("../shaders/tiled.glsl")
}

fn primitive(batch: &MeshBatch) -> wgpu::PrimitiveState {
    let topology = match batch.mesh.topology() {
        Topology::Points => wgpu::PrimitiveTopology::PointList,
        Topology::Lines => wgpu::PrimitiveTopology::LineList,
        Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
    };

    wgpu::PrimitiveState {
        topology,
        front_face: if batch.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
        cull_mode: (!batch.material.double_sided).then_some(wgpu::Face::Back),
        ..Default::default()
    }
}
