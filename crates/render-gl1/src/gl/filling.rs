//! Filling a texture and its mipmaps a strip at a time.

use std::{borrow::Cow, ops::Range};

use glam::{UVec2, Vec4};
use glow::{HasContext, PixelUnpackData};
use greenroom_media::{Color, Sampler};

use super::{Format, Gl, Texture};
use crate::Result;

/// One step of an upload, in pixels. Averaging them on the CPU takes longer.
const STRIP: u32 = 1 << 16;
const AVERAGED_STRIP: u32 = 1 << 13;

pub(super) const SRGB_ALPHA_EXT: u32 = 0x8C42;

/// How far a texture of bytes has been filled.
pub(crate) struct Filling {
    full_size: UVec2,
    channels: u32,
    has_mipmaps: bool,
    /// The mipmap that is being filled, and how many of its rows are.
    level: u32,
    rows: u32,
    /// With `EXT_sRGB`, which has no way to generate mipmaps: the level before, and this one so far.
    kept: [Vec<[u8; 4]>; 2],
    is_over: bool,
}

impl Filling {
    pub(crate) fn new(gl: &Gl, full_size: UVec2, format: Format, sampler: Sampler) -> Self {
        let is_extension = format == Format::Srgb && !gl.can.modern;
        let channels = if is_extension { SRGB_ALPHA_EXT } else { glow::RGBA };
        let (level, rows, kept, is_over) = Default::default();
        let has_mipmaps = sampler.mipmap.is_some();
        Self { full_size, channels, has_mipmaps, level, rows, kept, is_over }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over
    }

    /// Uploads a strip. `source` gives rows of the largest level. Unit 0 is disturbed.
    pub(crate) fn step<'a>(
        &mut self,
        gl: &Gl,
        texture: &Texture,
        source: impl FnOnce(Range<u32>) -> Cow<'a, [[u8; 4]]>,
    ) -> Result {
        let size = self.size_of(self.level);
        let most = if self.level == 0 { STRIP } else { AVERAGED_STRIP };
        let rows = self.rows..size.y.min(self.rows + (most / size.x).max(1));
        let pixels = match self.level.checked_sub(1) {
            None => source(rows.clone()),
            Some(larger) => halved(&self.kept[0], self.size_of(larger), rows.clone()).into(),
        };
        texture.bind(0);
        self.write(gl, rows.clone(), &pixels);
        let is_averaged = self.has_mipmaps && self.channels == SRGB_ALPHA_EXT;
        if is_averaged {
            self.kept[1].extend_from_slice(&pixels);
        }
        self.rows = rows.end;
        if self.rows < size.y {
            return Ok(());
        }
        if is_averaged && size != UVec2::ONE {
            self.kept = [std::mem::take(&mut self.kept[1]), Vec::new()];
            (self.level, self.rows) = (self.level + 1, 0);
            return Ok(());
        }
        if self.has_mipmaps && !is_averaged {
            // SAFETY: the context is current.
            unsafe { gl.api.generate_mipmap(glow::TEXTURE_2D) };
        }
        // In a browser each check waits for the GPU process. After a failure, this starts again.
        (self.level, self.rows, self.kept) = Default::default();
        gl.check("take a texture").map(|()| self.is_over = true)
    }

    fn size_of(&self, level: u32) -> UVec2 {
        (self.full_size >> level).max(UVec2::ONE)
    }

    fn write(&self, gl: &Gl, rows: Range<u32>, pixels: &[[u8; 4]]) {
        let [width, height] = self.size_of(self.level).as_ivec2().into();
        assert_eq!(pixels.len(), rows.len() * width as usize);
        let (target, level, kind) = (glow::TEXTURE_2D, self.level as i32, glow::UNSIGNED_BYTE);
        let (top, count, channels) = (rows.start as i32, rows.len() as i32, self.channels);
        // SAFETY: the context is current, and the pixels fill the rows, as asserted above.
        unsafe {
            if level > 0 && top == 0 {
                let (internal, none) = (channels as i32, PixelUnpackData::Slice(None));
                gl.api
                    .tex_image_2d(target, level, internal, width, height, 0, channels, kind, none);
            }
            let data = PixelUnpackData::Slice(Some(pixels.as_flattened()));
            gl.api.tex_sub_image_2d(target, level, 0, top, width, count, channels, kind, data);
        }
    }
}

/// Rows of the mipmap below these sRGB pixels.
fn halved(pixels: &[[u8; 4]], size: UVec2, rows: Range<u32>) -> Vec<[u8; 4]> {
    let light: [f32; 256] =
        std::array::from_fn(|byte| Color::from_bytes([byte as u8; 4]).to_linear().x);
    let between: [f32; 255] = std::array::from_fn(|byte| light[byte].midpoint(light[byte + 1]));
    let decode = |[r, g, b, a]: [u8; 4]| {
        Vec4::new(light[usize::from(r)], light[usize::from(g)], light[usize::from(b)], a.into())
    };
    let encode = |color: Vec4| {
        let byte = |channel| between.partition_point(|&edge| edge < channel) as u8;
        [byte(color.x), byte(color.y), byte(color.z), color.w.round() as u8]
    };

    let half = (size / 2).max(UVec2::ONE);
    let average = |index| {
        let corner = UVec2::new(index % half.x, index / half.x) * size / half;
        let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| {
            let at = (corner + step).min(size - 1);
            decode(pixels[(at.y * size.x + at.x) as usize])
        });
        encode(four.iter().sum::<Vec4>() / 4.0)
    };
    (rows.start * half.x..rows.end * half.x).map(average).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_halve_as_gl_expects_and_average_light_not_bytes() {
        let stripes = [[0, 77, 255, 0], [255, 77, 255, 200]].repeat(9);
        let grey = [188, 77, 255, 100];
        assert_eq!(halved(&stripes, UVec2::new(6, 3), 0..1), [grey; 3]);
        assert_eq!(halved(&[grey; 3], UVec2::new(3, 1), 0..1), [grey]);
    }
}
