use std::mem::offset_of;

use glam::{UVec2, Vec4};
use greenroom_media::{FlatVertex, Topology, Triangles};

use crate::{
    Result,
    gl::{Attribute, Buffer, Faces, Gl, Mode, Program},
    images::Images,
};

const LAYOUT: [Attribute; 3] = [
    Attribute(2, glow::FLOAT, offset_of!(FlatVertex, position)),
    Attribute(2, glow::FLOAT, offset_of!(FlatVertex, uv)),
    Attribute(4, glow::UNSIGNED_BYTE, offset_of!(FlatVertex, tint)),
];

/// Draws 2D triangles, streaming each mesh by itself.
pub(crate) struct TrianglePass {
    program: Program,
    vertices: Buffer,
    indices: Buffer,
}

impl TrianglePass {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        let vertex = include_str!("shaders/triangles.vert");
        let fragment = include_str!("shaders/triangles.frag");
        let attributes = ["position", "uv", "tint"];
        Ok(Self {
            program: Program::new(gl, [&[vertex], &[fragment]], &attributes, &["image"])?,
            vertices: Buffer::vertices::<FlatVertex>(gl, &[])?,
            indices: Buffer::indices(gl, &[])?,
        })
    }

    /// Draws on the bound target.
    pub(crate) fn draw(
        &self,
        gl: &Gl,
        images: &mut Images,
        meshes: &[Triangles],
        size: UVec2,
    ) -> Result {
        self.program.bind();
        self.program
            .set("view", &[Vec4::new(2.0 / size.x as f32, -2.0 / size.y as f32, -1.0, 1.0)]);
        gl.set_mode(Mode::Blend, Faces::BOTH);
        for mesh in meshes {
            let Some(scissor) = mesh.scissor(size) else { continue };
            let Some(()) = gl.tolerate(images.bind_sheet(gl, &mesh.image, mesh.filter))? else {
                continue;
            };
            self.vertices.stream(mesh.vertices());
            self.indices.stream(mesh.indices());
            self.vertices.feed(&LAYOUT);
            let all = 0..mesh.indices().len();
            gl.scissored(scissor, size, || gl.draw(Topology::Triangles, &self.indices, all));
        }
        Ok(())
    }
}
