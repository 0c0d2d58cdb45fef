use std::{mem::offset_of, rc::Rc};

use glam::Vec4;
use greenroom_abstractions::Refusal;
use greenroom_media::{DrawList, Shader, Shading, SpriteRun};
use greenroom_render::shaders::{
    self, Programs,
    flat::{self, Corner},
};

use crate::{
    Result,
    gl::{Attribute, Buffer, Gl, Program},
    images::{Content, Images, map_size},
    pictures::Pictures,
};

/// What a renderer declares for every shader of a game's.
pub(crate) const INPUTS: &str = include_str!("shaders/shaded_inputs.frag");

const LAYOUT: [Attribute; 5] = [
    Attribute(4, glow::FLOAT, offset_of!(Corner, place)),
    Attribute(4, glow::FLOAT, offset_of!(Corner, source)),
    Attribute(4, glow::UNSIGNED_BYTE, offset_of!(Corner, tint)),
    Attribute(4, glow::FLOAT, offset_of!(Corner, values)),
    Attribute(4, glow::FLOAT, offset_of!(Corner, values) + 16),
];

/// Draws the runs that have a shader or mipmaps.
pub(crate) struct ShadedPass {
    programs: Programs<(), Rc<Program>>,
    stream: Buffer,
    corners: Vec<Corner>,
}

impl ShadedPass {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        let stream = Buffer::vertices::<Corner>(gl, &[])?;
        Ok(Self { programs: Programs::default(), stream, corners: Vec::new() })
    }

    /// Draws on the frame, which is bound and has the run's blending.
    pub(crate) fn draw(
        &mut self,
        gl: &Gl,
        (images, pictures): (&mut Images, &Pictures),
        list: &DrawList,
        run: &SpriteRun,
    ) -> Result<(), Refusal> {
        let mut find = |shading: &Shading| {
            self.programs.get(shading, (), |shader| compile(gl, shader), |it| gl.refuse(it))
        };
        let own = flat::shading_of(list, run).map(&mut find).transpose()?.flatten();
        let Some(compiled) = own.map_or_else(|| find(&flat::plain()), |own| Ok(Some(own)))? else {
            return Ok(());
        };

        let program = &compiled.program;
        program.bind();
        set_shading(gl, images, program, &compiled.shading, 1)?;
        let sheet = if run.reads_frame() {
            pictures.texture(gl).bind(0);
            flat::sheet_uniform(run, pictures.size, !pictures.is_top_down)
        } else {
            if run.mipmaps {
                images.bind_map(gl, 0, &run.image, (flat::sampler(run), Content::Premultiplied))?;
            } else {
                images.bind_sheet(gl, &run.image, run.filter)?;
            }
            flat::sheet_uniform(run, run.image.size(), false)
        };
        program.set("greenroom_sheet", &[sheet]);
        program.set("greenroom_rows", &[rows(pictures.size.y, pictures.is_top_down)]);
        let held = map_size(gl, &run.image, flat::sampler(run));
        let fill = run.image.size().as_vec2() / held.as_vec2();
        program.set("greenroom_fill", &[fill.extend(0.0).extend(0.0)]);
        program.set("run", &pictures.uniforms(run));

        self.corners.clear();
        flat::expand(list, run, &compiled, &mut self.corners);
        self.stream.stream(&self.corners);
        self.stream.feed(&LAYOUT);
        gl.draw_triangles(self.corners.len());
        Ok(())
    }
}

/// A shader's `greenroom_rows`, for a picture of this height.
pub(crate) fn rows(height: u32, is_top_down: bool) -> Vec4 {
    if is_top_down { Vec4::X } else { Vec4::new(-1.0, height as f32, 0.0, 0.0) }
}

/// Gives the bound program a shading's values, and its textures from a unit on. Unit 0 is disturbed.
pub(crate) fn set_shading(
    gl: &Gl,
    images: &mut Images,
    program: &Program,
    shading: &Shading,
    first_unit: usize,
) -> Result<(), Refusal> {
    program.set("greenroom_values", &shading.uniform);
    for (unit, (image, sampler)) in (first_unit..).zip(shading.textures.iter().flatten()) {
        images.bind_map(gl, unit, image, (*sampler, Content::Data))?;
    }
    Ok(())
}

/// Links a program whose fragment shader has a game's code between two parts of the engine's.
pub(crate) fn link(
    gl: &Gl,
    vertex: &str,
    (before, shader, after): (&str, &Shader, &str),
    attributes: &[&str],
    samplers: &[&str],
) -> Result<Rc<Program>> {
    let vertex = Program::preamble(gl, false) + vertex;
    let before = Program::preamble(gl, true) + before;
    let fragment = [&before, &shader.code, after].concat();
    let linked = Program::link(gl, [&vertex, &fragment], attributes, samplers)?;
    linked.map(Rc::new).map_err(|log| {
        let (line, message) = Program::first_error(&log, &before);
        shaders::error(shader, line, message).into()
    })
}

pub(crate) fn compile(gl: &Gl, shader: &Shader) -> Result<Rc<Program>> {
    const MACROS: &str = "#define ATTRIBUTE(slot) attribute\n#define VARYING(slot) varying\n";
    let vertex = [MACROS, "uniform vec4 run[3];\n", flat::VARYINGS, flat::VERTEX].concat();
    let sheet = "uniform sampler2D greenroom_image;\nuniform vec4 greenroom_sheet[1];\n\
        uniform vec4 greenroom_fill[1];\n#define greenroom_filled greenroom_fill[0].xy\n";
    let before = [MACROS, INPUTS, sheet, flat::VARYINGS, flat::BEFORE].concat();
    let after = [flat::AFTER, "void main() { gl_FragColor = greenroom_shade(); }\n"].concat();
    let attributes = ["place", "source", "tint", "instance0", "instance1"];
    let samplers = [
        "greenroom_image",
        "greenroom_texture0",
        "greenroom_texture1",
        "greenroom_texture2",
        "greenroom_texture3",
    ];
    link(gl, &vertex, (&before, shader, &after), &attributes, &samplers)
}
