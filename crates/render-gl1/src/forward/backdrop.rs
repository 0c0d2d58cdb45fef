use glam::{UVec2, uvec2};

use crate::{
    Result,
    gl::{Attribute, Buffer, Faces, Gl, Layer, Mode, Program},
    pictures::{Pictures, Stage},
};

const VERTEX: &str = include_str!("../shaders/effect.vert");
const FRAGMENT: &str = include_str!("../shaders/backdrop.frag");

/// A copy of the scene, for surfaces that transmit light. In ES 2.0 a fragment shader cannot choose
/// a mipmap, so the smaller copies lie in a row past the full one's last.
pub(crate) struct Backdrop {
    pub(super) atlas: Layer,
    /// That of the full copy.
    pub(super) size: UVec2,
    /// Each is half the one before. They are made apart, as the atlas cannot be drawn on itself.
    halves: Vec<Layer>,
}

impl Backdrop {
    fn new(gl: &Gl, scene: &Layer) -> Result<Self> {
        let size = scene.size.with_y(scene.size.y.min(gl.can.max_side / 3 * 2));
        let layer = |size: UVec2| Layer::new(gl, size.max(UVec2::ONE), scene.format, None);
        let halves = (1..=size.x.ilog2()).map(|level| layer(size >> level));
        let atlas = layer(size.with_y(size.y + size.y.div_ceil(2)))?;
        Ok(Self { atlas, size, halves: halves.collect::<Result<_>>()? })
    }
}

/// Fills a [`Backdrop`].
#[derive(Default)]
pub(super) struct BackdropPass {
    /// With a triangle that covers the target.
    program: Option<(Program, Buffer)>,
}

impl BackdropPass {
    /// Gives the copy, if a scene has begun, and leaves the scene bound.
    pub(super) fn copy<'a>(
        &mut self,
        gl: &Gl,
        pictures: &'a mut Pictures,
    ) -> Result<Option<&'a Backdrop>> {
        let Stage::Scene(Some(scene)) = &pictures.stage else { return Ok(None) };
        let (program, corners) = match &mut self.program {
            Some(found) => found,
            empty => empty.insert((
                Program::new(gl, [&[VERTEX], &[FRAGMENT]], &["corner"], &["scene_map"])?,
                Buffer::covering_triangle(gl)?,
            )),
        };
        let backdrop = match &mut pictures.backdrop {
            Some(backdrop) => backdrop,
            empty => empty.insert(Backdrop::new(gl, scene)?),
        };
        let Backdrop { atlas, size, halves } = &*backdrop;
        program.bind();
        gl.set_mode(Mode::Replace, Faces::BOTH);
        corners.feed(&[Attribute(2, glow::FLOAT, 0)]);
        let draw = |from: &Layer, corner: UVec2, size: UVec2| {
            from.texture.bind(0);
            gl.set_viewport(corner, size);
            gl.draw_triangles(3);
        };

        for (from, half) in [scene].into_iter().chain(halves).zip(halves) {
            half.bind();
            draw(from, UVec2::ZERO, half.size);
        }
        atlas.bind();
        draw(scene, UVec2::ZERO, *size);
        for (index, half) in halves.iter().enumerate() {
            draw(half, uvec2(size.x - (size.x >> index), size.y), half.size);
        }
        scene.bind();
        Ok(Some(backdrop))
    }
}
