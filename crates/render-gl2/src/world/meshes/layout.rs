//! The meshes' vertex shaders, and the buffers that they read.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use greenroom_media::Vertex;
use greenroom_render::shading::{self, VertexKind};
use wgpu::{ShaderModule, VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::{deltas, poses};
use crate::gpu::Gpu;

/// What bends one vertex.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rigging {
    pub(super) joints: [u16; 8],
    pub(super) weights: [f32; 8],
    pub(super) first_delta: u32,
}

/// A vertex, an instance, and for deformed meshes a pose and a [`Rigging`].
const BUFFERS: [Option<VertexBufferLayout<'_>>; 4] = [
    buffer::<Vertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4
        ],
    ),
    buffer::<[Vec4; 4]>(
        VertexStepMode::Instance,
        &vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4],
    ),
    buffer::<[u32; 4]>(VertexStepMode::Instance, &vertex_attr_array![9 => Uint32x4]),
    buffer::<Rigging>(
        VertexStepMode::Vertex,
        &vertex_attr_array![
            10 => Uint16x4, 12 => Uint16x4, 11 => Float32x4, 13 => Float32x4, 14 => Uint32
        ],
    ),
];

const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &[VertexAttribute],
) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// The buffers of a pipeline of this kind.
pub(crate) fn buffers(kind: VertexKind) -> &'static [Option<VertexBufferLayout<'static>>] {
    if kind == VertexKind::default() { &BUFFERS[..2] } else { &BUFFERS }
}

/// The vertex shader of this kind. `inputs` declares the view, the material and the varyings.
pub(crate) fn vertex_shader(gpu: &Gpu, kind: VertexKind, inputs: &str) -> ShaderModule {
    let sizes = format!("#define SLOTS {}\n#define ROW {}\n", poses::SLOTS, deltas::ROW);
    let main = include_str!("../../shaders/mesh.vert");
    gpu.vertex_shader(&[&kind.defines(), inputs, &sizes, shading::VERTEX, main])
}
