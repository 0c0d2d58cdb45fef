//! Glyphs in colour: painted from `COLR`, or scaled from the pictures of `CBDT` and `sbix`.

mod brush;
mod composite;
mod painter;
mod strike;

use glam::{UVec2, Vec2, Vec4, vec2};
use greenroom_media::{GlyphPicture, Image, Rect};
use skrifa::{
    Font, GlyphId,
    font::{glyph::bitmap::BitmapSource, metrics::GlyphExtents},
};

pub(super) fn is_in(font: &Font) -> bool {
    let strikes = font.bitmap_strikes().source();
    !font.color_glyphs().is_empty()
        || matches!(strikes, Some(BitmapSource::Cbdt | BitmapSource::Sbix))
}

pub(super) fn picture(font: &Font, glyph: GlyphId, em: f32) -> Option<GlyphPicture> {
    match font.color_glyphs().get(glyph) {
        Some(layers) => painter::paint(font, &layers, em),
        None => strike::scale(font, &font.bitmap_strikes().select_bitmap(glyph, Some(em))?, em),
    }
}

/// The pixels that a glyph touches.
#[derive(Clone, Copy)]
struct Frame {
    /// From the pen.
    corner: Vec2,
    size: UVec2,
    em: f32,
}

impl Frame {
    /// With `em` pixels to the em, or fewer if it would be too large. It also gives the glyph's own
    /// edges in those pixels.
    fn around(font: &Font, extents: GlyphExtents<f32>, em: f32) -> Option<(Self, Rect)> {
        let units = f32::from(font.units_per_em());
        let corner = vec2(extents.x_bearing, -extents.y_bearing) / units;
        let size = vec2(extents.width, extents.height).abs() / units;
        let em = em.min((GlyphPicture::MAX_SIDE - 2) as f32 / size.max_element());
        let (min, max) = (corner * em, (corner + size) * em);
        let (corner, size) = (min.floor(), (max.ceil() - min.floor()).as_uvec2());
        let is_real = size.min_element() > 0 && size.max_element() <= GlyphPicture::MAX_SIDE;
        is_real
            .then_some((Self { corner, size, em }, Rect { min: min - corner, max: max - corner }))
    }

    fn area(self) -> usize {
        self.size.element_product() as usize
    }

    /// The top left corner of each pixel, row by row.
    fn pixels(self) -> impl Iterator<Item = Vec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| vec2(x as f32, y as f32)))
    }

    fn picture(self, premultiplied: impl Iterator<Item = Vec4>) -> Option<GlyphPicture> {
        let bytes =
            premultiplied.flat_map(|color| color.to_array().map(|it| (it * 255.0 + 0.5) as u8));
        let image = Image::from_premultiplied(self.size, bytes.collect()).ok()?;
        Some(GlyphPicture { image, corner: self.corner, em: self.em })
    }
}

fn premultiplied(rgba: [u8; 4]) -> Vec4 {
    let color = Vec4::from_array(rgba.map(f32::from)) / 255.0;
    (color.truncate() * color.w).extend(color.w)
}
