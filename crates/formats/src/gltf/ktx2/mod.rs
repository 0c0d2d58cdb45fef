//! `KHR_texture_basisu`: a KTX 2.0 file in one of Basis Universal's two formats, decoded to RGBA.
//!
//! The `basisu` crate decodes codebooks and blocks. Its own reader of the container panics on some damage,
//! and would link the tables of every GPU format, so the container is read here.

mod etc1s;
mod slice;
mod uastc;

use glam::UVec2;
use greenroom_media::Image;

use super::error::{GltfError, Result, damaged};

pub(super) const SIGNATURE: &[u8] = b"\xABKTX 20\xBB\r\n\x1A\n";

/// A file whose size in pixels is known, and whose largest level is still to be decoded.
pub(super) struct Ktx2<'a> {
    pub(super) size: UVec2,
    file: Fields<'a>,
    /// The data format descriptor.
    descriptor: Fields<'a>,
    level: Fields<'a>,
}

impl<'a> Ktx2<'a> {
    /// The bytes start with the [`SIGNATURE`].
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self> {
        let file = Fields(bytes);
        let size = UVec2::new(file.u32(20)?, file.u32(24)?);
        let (depth, layers, faces) = (file.u32(28)?, file.u32(32)?, file.u32(36)?);
        if depth > 0 || layers > 1 || faces != 1 {
            return damaged("it is a volume, an array or a cube map, and a texture must be flat");
        }
        let descriptor = file.part(file.u32(48)?.into(), file.u32(52)?.into())?;
        Ok(Self { size, file, descriptor, level: file.part(file.u64(80)?, file.u64(88)?)? })
    }

    /// Call this only once the size has passed [`Image::checked_area`].
    pub(super) fn decode(&self) -> Result<Image> {
        const ETC1S: u8 = 163;
        const UASTC: u8 = 166;
        let (format, supercompression) = (self.file.u32(12)?, self.file.u32(44)?);
        let [model] = self.descriptor.bytes(12)?;
        let pixels = match (format, model, supercompression) {
            (0, ETC1S, 1) => etc1s::decode(self)?,
            (0, UASTC, 0) => uastc::decode(self.size, self.level.0)?,
            (0, UASTC, 2) => uastc::decode(self.size, &uastc::inflate(self.size, self.level.0)?)?,
            _ => {
                let what = "a KTX2 image that is neither ETC1S nor UASTC";
                return Err(GltfError::Unsupported(what.into()));
            }
        };
        Image::new(self.size, pixels.into_flattened()).or_else(damaged)
    }
}

/// Gives `put` each pixel of the `nth` block of 4 by 4 that is within the image, with its number.
fn put_block(pixels: &mut [[u8; 4]], size: UVec2, nth: usize, put: impl Fn(&mut [u8; 4], u32)) {
    let across = size.x.div_ceil(4);
    let (left, top) = (nth as u32 % across * 4, nth as u32 / across * 4);
    for y in top..size.y.min(top + 4) {
        for x in left..size.x.min(left + 4) {
            put(&mut pixels[(y * size.x + x) as usize], (y - top) * 4 + x - left);
        }
    }
}

/// Little-endian numbers at fixed offsets.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn part(self, start: u64, length: u64) -> Result<Self> {
        let part = || self.0.get(start.try_into().ok()?..)?.get(..length.try_into().ok()?);
        part().map_or_else(|| damaged("its KTX2 data ends early"), |part| Ok(Self(part)))
    }

    fn bytes<const N: usize>(self, at: u64) -> Result<[u8; N]> {
        let part = self.part(at, N as u64)?;
        Ok(std::array::from_fn(|nth| part.0[nth]))
    }

    fn u16(self, at: u64) -> Result<u16> {
        self.bytes(at).map(u16::from_le_bytes)
    }

    fn u32(self, at: u64) -> Result<u32> {
        self.bytes(at).map(u32::from_le_bytes)
    }

    fn u64(self, at: u64) -> Result<u64> {
        self.bytes(at).map(u64::from_le_bytes)
    }
}
