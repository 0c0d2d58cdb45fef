//! Radiance's `.hdr`: a picture as a display shows it, and an environment with all of its light.

use glam::{UVec2, Vec3};
use greenroom_media::{Color, Environment, Image};
use image::{ImageDecoder, codecs::hdr::HdrDecoder};

use super::{DecodeError, Header, Layout, damaged, header::MAX_DECODED_BYTES};

/// The picture alone, for an image within another file.
pub(super) fn header(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    let (size, decoder) = open(bytes)?;
    Header::new(size, Layout { channels: 4, is_wide: false }, None, move |rgba| {
        encode(&read(decoder)?, rgba);
        Ok(())
    })
}

/// The picture, with its environment.
pub(super) fn load(bytes: &[u8]) -> Result<Image, DecodeError> {
    let (size, decoder) = open(bytes)?;
    let light = read(decoder)?;
    let mut rgba = vec![0; light.len() * 4];
    encode(&light, &mut rgba);
    Ok(Image::new(size, rgba)?.with_environment(Environment::from_equirectangular(size, &light)?))
}

fn open(bytes: &[u8]) -> Result<(UVec2, HdrDecoder<&[u8]>), DecodeError> {
    let decoder = HdrDecoder::new(bytes).map_err(damaged)?;
    let size = UVec2::from(decoder.dimensions());
    Image::checked_area(size)?;
    if decoder.total_bytes() > MAX_DECODED_BYTES {
        return Err(DecodeError::Memory(decoder.total_bytes()));
    }
    Ok((size, decoder))
}

fn read(decoder: HdrDecoder<&[u8]>) -> Result<Vec<Vec3>, DecodeError> {
    // Zeroed pages cost nothing until they are written, so a cut file is refused quickly.
    let mut light = bytemuck::zeroed_vec(decoder.total_bytes() as usize / size_of::<Vec3>());
    decoder.read_image(bytemuck::cast_slice_mut(&mut light)).map_err(damaged)?;
    Ok(light)
}

/// The file's numbers have eight significant bits, so a float's upper half is all of one, and can
/// index a table of sRGB up to white.
fn encode(light: &[Vec3], rgba: &mut [u8]) {
    const WHITE: u32 = 1_f32.to_bits() >> 16;
    let srgb = |index: u32| match f32::from_bits(index << 16) {
        dark @ ..=0.003_130_8 => dark * 12.92,
        light => 1.055 * light.powf(2.4_f32.recip()) - 0.055,
    };
    let table: Vec<_> = (0..WHITE).map(|it| Color::rgb(srgb(it), 0.0, 0.0).to_bytes()[0]).collect();
    let table = table.as_slice();
    let byte = |bits: u32| if bits >> 16 < WHITE { table[bits as usize >> 16] } else { u8::MAX };
    let light: &[[u32; 3]] = bytemuck::cast_slice(light);
    for (pixel, &[red, green, blue]) in rgba.as_chunks_mut().0.iter_mut().zip(light) {
        *pixel = [byte(red), byte(green), byte(blue), u8::MAX];
    }
}
