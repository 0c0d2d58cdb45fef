use glam::{UVec2, vec4};
use greenroom_media::{BlendMode, Filter, World};
use greenroom_render::shading::{self, Skybox, SkyboxKind};

use crate::{
    Result,
    gl::{Attribute, Buffer, Faces, Gl, Mode, Program},
    images::{Content, Images},
};

/// Draws the sky where no solid mesh is.
#[derive(Default)]
pub(crate) struct SkyboxPass {
    /// One for each kind, with a triangle that covers the target.
    programs: [Option<(Program, Buffer)>; 3],
}

impl SkyboxPass {
    /// Draws the world's skybox, if it has one, on the bound scene. That takes over texture unit 0.
    pub(crate) fn draw(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        world: &World,
        (size, is_top_down): (UVec2, bool),
    ) -> Result {
        let Some(skybox) = Skybox::of(world, size, gl.info.max_side) else { return Ok(()) };
        if let Some(image) = skybox.image {
            let usage = (shading::clamped(Filter::Linear), Content::Data);
            let Some(()) = gl.tolerate(images.bind_map(gl, 0, image, usage))? else {
                return Ok(());
            };
        }
        let (program, corners) = match &mut self.programs[skybox.kind as usize] {
            Some(found) => found,
            empty => empty.insert(compile(gl, skybox.kind)?),
        };
        program.bind();
        program.set("scene", &skybox.uniforms);
        program.set("flip", &[vec4(1.0, if is_top_down { -1.0 } else { 1.0 }, 0.0, 0.0)]);
        gl.set_mode(Mode::Translucent(BlendMode::Normal.blending()), Faces::BOTH);
        corners.feed(&[Attribute(2, glow::FLOAT, 0)]);
        gl.draw_triangles(3);
        Ok(())
    }
}

fn compile(gl: &Gl, kind: SkyboxKind) -> Result<(Program, Buffer)> {
    let fragment = [
        include_str!("shaders/skybox_inputs.frag"),
        &kind.source(),
        include_str!("shaders/packing.glsl"),
        include_str!("shaders/skybox.frag"),
    ];
    let sources = [&[include_str!("shaders/skybox.vert")][..], &fragment];
    let program = Program::new(gl, sources, &["corner"], &["environment_map"])?;
    Ok((program, Buffer::covering_triangle(gl)?))
}
