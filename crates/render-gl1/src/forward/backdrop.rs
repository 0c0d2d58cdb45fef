use glam::vec2;

use crate::{
    Result,
    gl::{Attribute, Buffer, Faces, Gl, Layer, Mode, Program},
    pictures::{Pictures, Stage},
};

const VERTEX: &str = include_str!("../shaders/effect.vert");
const FRAGMENT: &str = include_str!("../shaders/backdrop.frag");

/// Copies the scene into a texture with mipmaps, for surfaces that transmit light.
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
    ) -> Result<Option<&'a Layer>> {
        let Stage::Scene(Some(scene)) = &pictures.stage else { return Ok(None) };
        let (program, corners) = match &mut self.program {
            Some(found) => found,
            empty => empty.insert((
                Program::new(gl, [&[VERTEX], &[FRAGMENT]], &["corner"], &["scene_map"])?,
                Buffer::vertices(gl, &[vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)])?,
            )),
        };
        let copy = match &mut pictures.backdrop {
            Some(copy) => copy,
            empty => {
                // Bare ES 2.0 needs powers of two to have mipmaps.
                let fit = |side: u32| side.next_power_of_two().min(gl.can.max_side);
                let size = if gl.can.any_size { scene.size } else { scene.size.map(fit) };
                empty.insert(Layer::with_mipmaps(gl, size, scene.format)?)
            }
        };
        copy.bind();
        program.bind();
        scene.texture.bind(0);
        gl.set_mode(Mode::Replace, Faces::BOTH);
        corners.feed(&[Attribute(2, glow::FLOAT, 0)]);
        gl.draw_triangles(3);
        scene.bind();
        copy.texture.fill_mipmaps();
        Ok(Some(copy))
    }
}
