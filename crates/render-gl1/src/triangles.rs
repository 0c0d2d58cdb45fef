use std::mem::offset_of;

use glam::Vec4;
use greenroom_media::FlatVertex;

use crate::{
    Result,
    gl::{Attribute, Buffer, Gl, Program},
};

const LAYOUT: [Attribute; 3] = [
    Attribute(2, glow::FLOAT, offset_of!(FlatVertex, position)),
    Attribute(2, glow::FLOAT, offset_of!(FlatVertex, uv)),
    Attribute(4, glow::UNSIGNED_BYTE, offset_of!(FlatVertex, tint)),
];

/// Draws 2D triangles, streaming each run by itself.
pub(crate) struct TrianglePass {
    program: Program,
    stream: Buffer,
}

impl TrianglePass {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        let vertex = include_str!("shaders/triangles.vert");
        let fragment = include_str!("shaders/triangles.frag");
        let attributes = ["position", "uv", "tint"];
        Ok(Self {
            program: Program::new(gl, [&[vertex], &[fragment]], &attributes, &["image"])?,
            stream: Buffer::vertices::<FlatVertex>(gl, &[])?,
        })
    }

    /// Draws the bound image on the bound target, with a run's uniforms.
    pub(crate) fn draw(&self, gl: &Gl, corners: &[FlatVertex], run: &[Vec4; 3]) {
        self.program.bind();
        self.program.set("run", run);
        self.stream.stream(corners);
        self.stream.feed(&LAYOUT);
        gl.draw_triangles(corners.len());
    }
}
