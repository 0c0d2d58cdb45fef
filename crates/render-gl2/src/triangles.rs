use glam::{UVec2, Vec2};
use greenroom_media::{FlatVertex, Scissor, Triangles};
use wgpu::BufferUsages;

use crate::{
    Result,
    gpu::{self, BYTES, Draw, Gpu, Stream},
    images::Images,
    sprites::Sheets,
};

/// Draws 2D triangles from one pair of buffers.
pub(crate) struct TrianglePass {
    pipeline: wgpu::RenderPipeline,
    vertices: Stream,
    indices: Stream,
}

impl TrianglePass {
    pub(crate) fn new(gpu: &Gpu, sheets: &Sheets) -> Self {
        let corner = wgpu::VertexBufferLayout {
            array_stride: size_of::<FlatVertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let vertex = gpu.vertex_shader(&[include_str!("shaders/triangles.vert")]);
        let fragment = gpu.fragment_shader(&[include_str!("shaders/triangles.frag")]);
        let draw = Draw {
            label: "triangles",
            groups: &[&sheets.layout],
            buffers: &[Some(corner)],
            targets: &[Some(gpu::blended(BYTES))],
            ..Default::default()
        };
        Self {
            pipeline: gpu.pipeline([&vertex, &fragment], draw),
            vertices: Stream::new(gpu, BufferUsages::VERTEX),
            indices: Stream::new(gpu, BufferUsages::INDEX),
        }
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        sheets: &mut Sheets,
        meshes: &[Triangles],
        frame: &wgpu::TextureView,
    ) -> Result {
        let target = gpu::size_of_view(frame);
        self.write(gpu, meshes, target)?;
        let mut pass = gpu.pass("triangles", &[(frame, wgpu::LoadOp::Load)], None);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(self.indices.0.slice(..), wgpu::IndexFormat::Uint32);
        let mut range = 0..0;
        for mesh in meshes {
            range = range.end..range.end + mesh.indices().len() as u32;
            let Some(Scissor { corner, size }) = mesh.scissor(target) else { continue };
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
            let sheet = sheets.bind(gpu, images, &mesh.image, mesh.filter);
            let Some(sheet) = gpu.tolerate(sheet)? else { continue };
            pass.set_bind_group(0, sheet, &[]);
            pass.draw_indexed(range.clone(), 0, 0..1);
            gpu.count_draw();
        }
        Ok(())
    }

    /// Joins the meshes, in clip space. WebGL 2 has no base vertex, so the indices are moved here.
    fn write(&mut self, gpu: &Gpu, meshes: &[Triangles], target: UVec2) -> Result {
        let (scale, offset) = (Vec2::new(2.0, -2.0) / target.as_vec2(), Vec2::new(-1.0, 1.0));
        let place = |&at: &FlatVertex| FlatVertex { position: at.position * scale + offset, ..at };
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for mesh in meshes {
            let base = vertices.len() as u32;
            indices.extend(mesh.indices().iter().map(|&index| base + u32::from(index)));
            vertices.extend(mesh.vertices().iter().map(place));
        }
        self.vertices.write(gpu, &vertices)?;
        self.indices.write(gpu, &indices)
    }
}
