use glam::UVec2;
use glow::{HasContext, PixelUnpackData};
use greenroom_media::{Filter, Sampler, Wrap};

use super::{Gl, Owned, filling::SRGB_ALPHA_EXT};
use crate::Result;

const HALF_FLOAT_OES: u32 = 0x8D61;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Bytes,
    /// Bytes that are decoded to linear light as they are sampled.
    Srgb,
    HalfFloat,
}

pub(crate) struct Texture(pub(super) Owned<glow::Texture>);

impl Texture {
    /// A texture with no pixels yet.
    pub(crate) fn new(gl: &Gl, size: UVec2, format: Format, sampler: Sampler) -> Result<Self> {
        let (internal, kind) = match format {
            Format::Bytes => (glow::RGBA, glow::UNSIGNED_BYTE),
            Format::Srgb if gl.can.modern => (glow::SRGB8_ALPHA8, glow::UNSIGNED_BYTE),
            Format::Srgb => (SRGB_ALPHA_EXT, glow::UNSIGNED_BYTE),
            Format::HalfFloat if gl.can.modern => (glow::RGBA16F, glow::HALF_FLOAT),
            Format::HalfFloat => (glow::RGBA, HALF_FLOAT_OES),
        };
        let (api, target) = (&gl.api, glow::TEXTURE_2D);
        let channels = if internal == SRGB_ALPHA_EXT { internal } else { glow::RGBA };
        // SAFETY: the context is current.
        let texture =
            Self(gl.create(|api| unsafe { api.create_texture() }, HasContext::delete_texture)?);
        texture.set_sampler(sampler);
        let ([x, y], none) = (size.as_ivec2().to_array(), PixelUnpackData::Slice(None));
        // SAFETY: the context is current.
        unsafe { api.tex_image_2d(target, 0, internal as i32, x, y, 0, channels, kind, none) };
        gl.check("take a texture").map(|()| texture)
    }

    pub(crate) fn bind(&self, unit: usize) {
        // SAFETY: the context is current.
        unsafe {
            self.0.api.active_texture(glow::TEXTURE0 + unit as u32);
            self.0.api.bind_texture(glow::TEXTURE_2D, Some(self.0.name));
        }
    }

    pub(crate) fn set_sampler(&self, sampler: Sampler) {
        self.bind(0);
        for (name, value) in parameters(sampler) {
            // SAFETY: the context is current.
            unsafe { self.0.api.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32) };
        }
    }

    /// Fills whole rows of a texture of bytes, from `top` down, and says how many.
    pub(crate) fn write_rows(&self, top: u32, width: u32, pixels: &[[u8; 4]]) -> u32 {
        let rows = pixels.len() as u32 / width;
        let [y, width, height] = [top, width, rows].map(u32::cast_signed);
        let (api, data) = (&self.0.api, PixelUnpackData::Slice(Some(pixels.as_flattened())));
        let (target, kind) = (glow::TEXTURE_2D, glow::UNSIGNED_BYTE);
        self.bind(0);
        // SAFETY: the context is current, and the pixels fill these rows.
        unsafe { api.tex_sub_image_2d(target, 0, 0, y, width, height, glow::RGBA, kind, data) };
        rows
    }

    /// Becomes a copy of the bound target. ES cannot copy an alpha that the target lacks.
    pub(crate) fn copy_target(&self, size: UVec2, alpha: bool) {
        let format = if alpha { glow::RGBA } else { glow::RGB };
        let [width, height] = size.as_ivec2().into();
        self.bind(0);
        // SAFETY: the context is current.
        unsafe {
            self.0.api.copy_tex_image_2d(glow::TEXTURE_2D, 0, format, 0, 0, width, height, 0)
        };
    }
}

impl Gl {
    /// How many textures a fragment shader can read. ES 2.0 promises 8.
    pub(crate) fn texture_units(&self) -> usize {
        // SAFETY: the context is current.
        unsafe { self.api.get_parameter_i32(glow::MAX_TEXTURE_IMAGE_UNITS) }.max(8) as usize
    }
}

fn parameters(Sampler { magnify, minify, mipmap, wrap }: Sampler) -> [(u32, u32); 4] {
    use Filter::{Linear, Nearest};
    let filter = |within, between| match (within, between) {
        (Nearest, None) => glow::NEAREST,
        (Linear, None) => glow::LINEAR,
        (Nearest, Some(Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
        (Nearest, Some(Linear)) => glow::NEAREST_MIPMAP_LINEAR,
        (Linear, Some(Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
        (Linear, Some(Linear)) => glow::LINEAR_MIPMAP_LINEAR,
    };
    let [u, v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
    });
    [
        (glow::TEXTURE_MAG_FILTER, filter(magnify, None)),
        (glow::TEXTURE_MIN_FILTER, filter(minify, mipmap)),
        (glow::TEXTURE_WRAP_S, u),
        (glow::TEXTURE_WRAP_T, v),
    ]
}
