use glam::{Vec2, Vec4};
use greenroom_media::{GlyphPicture, Image};
use skrifa::{
    Font,
    font::glyph::bitmap::{BitmapGlyph, Pixels},
};

use super::{Frame, premultiplied};
use crate::image::Header;

/// Real ones have 160 pixels or so.
const MAX_SIDE: u32 = 1024;

/// A glyph's picture, made smaller if it has more than `em` pixels to the em.
pub(super) fn scale(font: &Font, glyph: &BitmapGlyph, em: f32) -> Option<GlyphPicture> {
    let image = decode(glyph)?;
    let (frame, edges) = Frame::around(font, glyph.extents(), em.min(glyph.ppem().into()))?;
    let (size, step) = (image.size().as_vec2(), image.size().as_vec2() / edges.size());
    // Each pixel is the average of the part of the picture that it covers.
    frame.picture(frame.pixels().map(|at| {
        let min = (at - edges.min) * step;
        let (min, max) = (min.max(Vec2::ZERO), (min + step).min(size));
        let share = |at: u32, min: f32, max: f32| max.min(at as f32 + 1.0) - min.max(at as f32);
        let mut sum = Vec4::ZERO;
        for y in min.y as u32..max.y.ceil() as u32 {
            for x in min.x as u32..max.x.ceil() as u32 {
                let pixel = image.pixels()[(y * image.size().x + x) as usize];
                sum += premultiplied(pixel) * share(x, min.x, max.x) * share(y, min.y, max.y);
            }
        }
        sum / step.element_product()
    }))
}

fn decode(glyph: &BitmapGlyph) -> Option<Image> {
    match glyph.pixels() {
        Pixels::Png(file) => {
            Header::parse(file).ok().filter(|it| it.size.max_element() <= MAX_SIDE)?.decode().ok()
        }
        Pixels::Bgra(pixels) => {
            let rgba = pixels.data().as_chunks().0.iter().flat_map(|&[b, g, r, a]| [r, g, b, a]);
            Image::from_premultiplied([pixels.width(), pixels.height()], rgba.collect()).ok()
        }
        Pixels::Mask(_) => None,
    }
}
