//! Radiance's `.hdr`, as a display shows it.

use glam::{UVec2, Vec3};
use greenroom_media::{Color, Image};
use image::{ImageDecoder, codecs::hdr::HdrDecoder};

use super::{DecodeError, Header, Layout, damaged, header::MAX_DECODED_BYTES};

pub(super) fn header(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    let decoder = HdrDecoder::new(bytes).map_err(damaged)?;
    let size = UVec2::from(decoder.dimensions());
    let area = Image::checked_area(size)?;
    if decoder.total_bytes() > MAX_DECODED_BYTES {
        return Err(DecodeError::Memory(decoder.total_bytes()));
    }
    Header::new(size, Layout { channels: 4, is_wide: false }, None, move |rgba| {
        let mut light = vec![Vec3::ZERO; area];
        decoder.read_image(bytemuck::cast_slice_mut(&mut light)).map_err(damaged)?;
        for (pixel, light) in rgba.as_chunks_mut().0.iter_mut().zip(light) {
            let encode = |it: f32| match it {
                ..=0.003_130_8 => it * 12.92,
                _ => 1.055 * it.powf(2.4_f32.recip()) - 0.055,
            };
            let [r, g, b] = light.map(encode).into();
            *pixel = Color::rgb(r, g, b).to_bytes();
        }
        Ok(())
    })
}
