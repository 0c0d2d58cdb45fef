use glam::{Vec2, Vec4};
use greenroom_media::SpriteInstance;

use crate::{
    Result,
    gl::{Attribute, Buffer, Gl, Program},
};

/// The shader and the vertices for sprites that show a whole image with no tint. The device then
/// interpolates two numbers across each, and not ten.
pub(crate) struct PlainSprites {
    program: Program,
    stream: Buffer,
    corners: Vec<[Vec4; 4]>,
}

impl PlainSprites {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        let vertex = include_str!("shaders/plain_sprite.vert");
        let fragment = include_str!("shaders/plain_sprite.frag");
        Ok(Self {
            program: Program::new(gl, [&[vertex], &[fragment]], &["corner"], &["image"])?,
            stream: Buffer::vertices::<Vec4>(gl, &[])?,
            corners: Vec::new(),
        })
    }

    /// Makes later draws show these sprites, of a run with these uniforms.
    pub(crate) fn feed(&mut self, sprites: &[SpriteInstance], run: &[Vec4; 3]) {
        self.corners.clear();
        self.corners.extend(sprites.iter().map(|sprite| {
            let corner = |position: Vec2, u, v| Vec4::new(position.x, position.y, u, v);
            let [a, b, c, d] = sprite.corners();
            [corner(a, 0.0, 0.0), corner(b, 1.0, 0.0), corner(c, 0.0, 1.0), corner(d, 1.0, 1.0)]
        }));
        self.stream.stream(self.corners.as_flattened());
        self.stream.feed(&[Attribute(4, glow::FLOAT, 0)]);
        self.program.bind();
        self.program.set("run", &run[..2]);
    }
}
