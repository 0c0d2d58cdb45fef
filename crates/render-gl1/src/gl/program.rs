use glam::Vec4;
use glow::HasContext;
use greenroom_abstractions::RenderError;

use super::{Gl, Owned};
use crate::Result;

/// Linked shaders, whose uniforms are all samplers or arrays of `vec4`.
pub(crate) struct Program {
    object: Owned<glow::Program>,
    uniforms: Vec<(String, glow::UniformLocation)>,
}

impl Program {
    /// The lines that go before every shader of this stage.
    pub(crate) fn preamble(gl: &Gl, fragment: bool) -> String {
        let language = match (gl.can.es_shaders, fragment) {
            (true, true) => include_str!("../shaders/precision.glsl"),
            (true, false) => "#version 100\n",
            (false, _) => "#version 120\n#define highp\n#define mediump\n#define lowp\n",
        };
        let packed = if gl.can.half_float { "" } else { "#define PACKED\n" };
        let srgb = if gl.can.srgb { "#define SRGB_TEXTURES\n" } else { "" };
        [language, packed, srgb].concat()
    }

    /// Links the engine's own shaders, each given in parts. `attributes` and `samplers` are
    /// numbered in the order given.
    pub(crate) fn new(
        gl: &Gl,
        [vertex, fragment]: [&[&str]; 2],
        attributes: &[&str],
        samplers: &[&str],
    ) -> Result<Self> {
        let vertex = Self::preamble(gl, false) + &vertex.concat();
        let fragment = Self::preamble(gl, true) + &fragment.concat();
        Self::link(gl, [&vertex, &fragment], attributes, samplers)?
            .map_err(|cause| RenderError::Device { action: "compile a shader", cause })
    }

    /// Links whole shaders. The inner error is the compiler's log.
    pub(crate) fn link(
        gl: &Gl,
        sources: [&str; 2],
        attributes: &[&str],
        samplers: &[&str],
    ) -> Result<Result<Self, String>> {
        let api = &gl.api;
        // A lost context fails every compilation, which is no fault of the shader.
        let refuse = |log| gl.check("compile a shader").map(|()| Err(log));
        // SAFETY: the context is current.
        unsafe {
            let object = gl.create(|api| api.create_program(), HasContext::delete_program)?;
            let program = object.name;
            for (stage, source) in
                [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(sources)
            {
                let shader =
                    gl.create(|api| api.create_shader(stage), HasContext::delete_shader)?;
                api.shader_source(shader.name, source);
                api.compile_shader(shader.name);
                if !api.get_shader_compile_status(shader.name) {
                    return refuse(api.get_shader_info_log(shader.name));
                }
                api.attach_shader(program, shader.name);
            }
            for (index, name) in (0..).zip(attributes) {
                api.bind_attrib_location(program, index, name);
            }
            api.link_program(program);
            if !api.get_program_link_status(program) {
                return refuse(api.get_program_info_log(program));
            }

            api.use_program(Some(program));
            for (unit, name) in (0..).zip(samplers) {
                api.uniform_1_i32(api.get_uniform_location(program, name).as_ref(), unit);
            }
            let uniforms = (0..api.get_active_uniforms(program))
                .filter_map(|index| {
                    let name = api.get_active_uniform(program, index)?.name;
                    let location = api.get_uniform_location(program, &name)?;
                    Some((name.trim_end_matches("[0]").to_owned(), location))
                })
                .collect();
            Ok(Ok(Self { object, uniforms }))
        }
    }

    /// The message of the first error in a log, and its line if that comes after the text `before`.
    pub(crate) fn first_error<'a>(log: &'a str, before: &str) -> (Option<usize>, &'a str) {
        let (line, message) = first_error(log);
        (line.and_then(|line| line.checked_sub(before.lines().count())), message)
    }

    pub(crate) fn bind(&self) {
        // SAFETY: the context is current.
        unsafe { self.object.api.use_program(Some(self.object.name)) };
    }

    /// Sets a uniform of this program, which is bound, unless the compiler found it unused.
    pub(crate) fn set(&self, name: &str, values: &[Vec4]) {
        if let Some((_, location)) = self.uniforms.iter().find(|(known, _)| known == name) {
            // SAFETY: the context is current, and GL copies the slice.
            unsafe {
                self.object.api.uniform_4_f32_slice(Some(location), bytemuck::cast_slice(values))
            };
        }
    }
}

/// The line and the message of the first error in a compiler's log. Drivers agree only in that an
/// entry starts with two numbers, the second of which is the line.
fn first_error(log: &str) -> (Option<usize>, &str) {
    let is_error = |entry: &&str| {
        let entry = entry.to_ascii_lowercase();
        entry.find("error").is_some_and(|error| entry.find("warning").is_none_or(|at| error < at))
    };
    let entry = log.lines().find(is_error).unwrap_or(log);
    let entry = entry.trim_start_matches("ERROR: ");
    let (place, message) =
        entry.split_at(entry.find(|c: char| !"0123456789:() ".contains(c)).unwrap_or(0));
    let mut numbers = place.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
    (numbers.nth(1), message.trim_start_matches("error: ").trim())
}

#[cfg(test)]
mod tests {
    use super::first_error;

    #[test]
    fn the_line_is_found_in_each_style_of_log() {
        let mesa =
            "0:3(1): warning: `error' unused\n0:12(5): error: `x' undeclared\n0:14(1): error: more";
        assert_eq!(first_error(mesa), (Some(12), "`x' undeclared"));
        assert_eq!(first_error("ERROR: 0:7: 'x' : undeclared\n"), (Some(7), "'x' : undeclared"));
        assert_eq!(first_error("0(9) : error C1008: no \"x\""), (Some(9), "error C1008: no \"x\""));
        assert_eq!(first_error("error: unresolved `effect'"), (None, "unresolved `effect'"));
    }
}
