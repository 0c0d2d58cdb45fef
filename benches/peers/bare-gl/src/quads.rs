//! The least that draws the sprites: a position, a texture coordinate and a tint for each corner.

use glow::{HasContext, PixelUnpackData};
use scenes::{
    SIZE,
    sprites::{self, ATLAS_SIDE, Drifter, SIDE},
};

/// From here up to all that 16-bit indices can name, the time is the same.
const PAGE: usize = 4096;

const VERTEX: &str = "
attribute vec4 corner;
attribute vec4 tint;
varying vec2 uv;
varying vec4 color;
void main() {
    uv = corner.zw;
    color = tint;
    gl_Position = vec4(corner.xy, 0.0, 1.0);
}";

const FRAGMENT: &str = "
precision highp float;
uniform sampler2D image;
varying vec2 uv;
varying vec4 color;
void main() {
    gl_FragColor = texture2D(image, uv) * color;
}";

pub struct Quads<'a> {
    gl: &'a glow::Context,
    /// Four floats and then four bytes for each corner.
    corners: Vec<[[u32; 5]; 4]>,
}

impl<'a> Quads<'a> {
    /// Sets all of the context's state, once.
    ///
    /// # Safety
    /// The context is current, and stays so.
    pub unsafe fn new(gl: &'a glow::Context) -> Result<Self, String> {
        let quad = |index: u16| [0, 2, 1, 1, 2, 3].map(|corner| index * 4 + corner);
        let indices: Vec<_> = (0..PAGE as u16).map(quad).collect();
        let (texels, side) = (sprites::atlas(), ATLAS_SIDE as i32);
        // SAFETY: the caller's promise.
        unsafe {
            let program = gl.create_program()?;
            for (stage, source) in
                [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)]
            {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.bind_attrib_location(program, 0, "corner");
            gl.bind_attrib_location(program, 1, "tint");
            gl.link_program(program);
            gl.use_program(Some(program));

            let (flat, rgba) = (glow::TEXTURE_2D, glow::RGBA);
            gl.bind_texture(flat, Some(gl.create_texture()?));
            let texels = PixelUnpackData::Slice(Some(&texels));
            gl.tex_image_2d(flat, 0, rgba as i32, side, side, 0, rgba, glow::UNSIGNED_BYTE, texels);
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::NEAREST),
                (glow::TEXTURE_MAG_FILTER, glow::NEAREST),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(flat, name, value as i32);
            }

            let elements = glow::ELEMENT_ARRAY_BUFFER;
            gl.bind_buffer(elements, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(elements, bytemuck::cast_slice(&indices), glow::STATIC_DRAW);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, 20, 0);
            gl.vertex_attrib_pointer_f32(1, 4, glow::UNSIGNED_BYTE, true, 20, 16);
            gl.enable_vertex_attrib_array(0);
            gl.enable_vertex_attrib_array(1);

            gl.enable(glow::BLEND);
            gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
        }
        Ok(Self { gl, corners: Vec::new() })
    }

    pub fn draw(&mut self, swarm: &[Drifter], frame: u32) {
        let [across, down] = SIZE.map(|pixels| 2.0 / pixels as f32);
        let quad = |sprite: &Drifter| {
            let ([x, y], (sin, cos)) = (sprite.at(frame), sprite.angle(frame).sin_cos());
            let [u, v] = sprites::corner(sprite.frame.into()).map(|it| (it + SIDE / 2) as f32);
            let half = SIDE as f32 / 2.0;
            [[-half, -half], [half, -half], [-half, half], [half, half]].map(|[right, below]| {
                let [x, y] = [x + right * cos - below * sin, y + right * sin + below * cos];
                let [u, v] = [u + right, v + below].map(|it| it / ATLAS_SIDE as f32);
                let [x, y, u, v] = [x * across - 1.0, 1.0 - y * down, u, v].map(f32::to_bits);
                [x, y, u, v, u32::from_ne_bytes(sprite.tint)]
            })
        };
        // SAFETY: the context is current, as `new` was promised.
        unsafe {
            self.gl.clear(glow::COLOR_BUFFER_BIT);
            for page in swarm.chunks(PAGE) {
                self.corners.clear();
                self.corners.extend(page.iter().map(quad));
                let bytes = bytemuck::cast_slice(&self.corners);
                self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
                self.gl.draw_elements(
                    glow::TRIANGLES,
                    page.len() as i32 * 6,
                    glow::UNSIGNED_SHORT,
                    0,
                );
                // The device draws one page while the next is made.
                self.gl.flush();
            }
        }
    }
}
