//! Makes the bitmap of a glyph.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::{Vec2, vec2};
use greenroom_media::{GlyphKind, GlyphOutline, GlyphPicture, Typeface};

use super::{FontId, shaper::BOX_ADVANCE};
use crate::glyph_atlas::{Bitmap, MAX_SIDE};

/// Sizes on the target are rounded to this part of a pixel, and so are the places of small glyphs.
pub(super) const STEPS: f32 = 4.0;
/// The widest outline of a bitmap, in its pixels.
pub(super) const MAX_SPREAD: f32 = 16.0;
/// Each curve is cut into this many, or the rasteriser would give small round letters corners.
const PIECES: usize = 4;

/// All that a glyph's bitmap depends on. Lengths are in steps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    /// With none, it is the box for a missing glyph.
    pub(super) font: Option<FontId>,
    pub(super) id: u32,
    pub(super) weight: u16,
    pub(super) em: u16,
    pub(super) shift: u8,
    /// If it is only a silhouette, how far that reaches past the glyph.
    pub(super) spread: Option<u8>,
    pub(super) is_crisp: bool,
}

impl GlyphKey {
    pub(super) fn rasterise(self, face: Option<&dyn Typeface>) -> Option<Bitmap> {
        let [em, shift] = [self.em, self.shift.into()].map(|steps| f32::from(steps) / STEPS);
        let spread = self.spread.map(|steps| f32::from(steps) / STEPS);
        let mut is_crisp = self.is_crisp;
        let mut bitmap = match face.and_then(|face| face.picture(self.id, self.weight, em)) {
            Some(picture) => {
                let bitmap = framed(&picture, em)?;
                let is_pixel_art = matches!(face?.kind(), GlyphKind::Bitmaps { .. })
                    && bitmap.coverage.iter().all(|alpha| [0, 255].contains(alpha));
                is_crisp |= is_pixel_art;
                bitmap
            }
            None => {
                let outline =
                    face.map_or_else(|| Some(missing()), |it| it.outline(self.id, self.weight));
                let room = (MAX_SIDE - 4) as f32 - 2.0 * spread.unwrap_or(0.0).ceil();
                let mut bitmap = filled(&outline?, em, shift, room)?;
                if is_crisp {
                    bitmap.harden(opacity(0.5));
                }
                bitmap
            }
        };
        if let Some(spread) = spread {
            let spread = spread / bitmap.zoom.max(1.0);
            // Pixel art has no part of a pixel, and a thin outline must not vanish.
            let is_thin = is_crisp && spread > 0.0 && spread < 1.0;
            bitmap = bitmap.silhouette(if is_thin { 1.0 } else { spread });
            if is_crisp {
                bitmap.harden(128);
            }
        }
        Some(bitmap)
    }
}

/// The box that stands for a missing glyph.
fn missing() -> GlyphOutline {
    let mut outline = GlyphOutline::default();
    let (left, right, top, stroke) = (0.1, BOX_ADVANCE - 0.1, -0.72, 0.07);
    let inner = [right - stroke, left + stroke, -stroke, top + stroke];
    // The inner one winds the other way, which makes it a hole.
    for [from, to, bottom, top] in [[left, right, 0.0, top], inner] {
        outline.move_to(vec2(from, bottom));
        for (x, y) in [(to, bottom), (to, top), (from, top), (from, bottom)] {
            outline.line_to(vec2(x, y));
        }
    }
    outline
}

/// A picture with a clear border, which lets a turned glyph fade out at its edges.
fn framed(picture: &GlyphPicture, em: f32) -> Option<Bitmap> {
    let inner =
        Some(picture.image.size()).filter(|it| it.max_element() <= GlyphPicture::MAX_SIDE)?;
    let (size, area) = (inner + 2, (inner + 2).element_product() as usize);
    let (mut coverage, mut colors) = (vec![0; area], vec![[0; 3]; area]);
    for (index, &[r, g, b, alpha]) in (0..).zip(picture.image.pixels()) {
        let at = ((index / inner.x + 1) * size.x + index % inner.x + 1) as usize;
        (coverage[at], colors[at]) = (alpha, [r, g, b]);
    }
    Some(Bitmap { size, coverage, colors, corner: picture.corner - 1.0, zoom: em / picture.em })
}

/// Fills an outline with `em` pixels to the em, or fewer if it would be larger than `room`, moved
/// right by a part of a pixel. It too has a clear border.
fn filled(outline: &GlyphOutline, em: f32, shift: f32, room: f32) -> Option<Bitmap> {
    let bounds = outline.bounds()?;
    let fitted = em.min(room / bounds.size().max_element());
    let in_pixels = |at: Vec2| at * fitted + vec2(shift, 0.0);
    let corner = in_pixels(bounds.min).floor() - 1.0;
    let size = (in_pixels(bounds.max).ceil() + 1.0 - corner).as_uvec2();
    if size.min_element() == 0 || size.max_element() as f32 > room + 4.0 {
        return None;
    }

    let mut rasteriser = Rasterizer::new(size.x as usize, size.y as usize);
    let place = |at: Vec2| -> Point {
        let at = in_pixels(at) - corner;
        point(at.x, at.y)
    };
    for &[from, to] in outline.lines() {
        rasteriser.draw_line(place(from), place(to));
    }
    for &curve in outline.curves() {
        for piece in pieces(curve) {
            let [a, b, c, d] = piece.map(place);
            rasteriser.draw_cubic(a, b, c, d);
        }
    }
    let mut coverage = vec![0; size.element_product() as usize];
    rasteriser.for_each_pixel(|index, covered| coverage[index] = opacity(covered));
    Some(Bitmap { size, coverage, colors: Vec::new(), corner, zoom: em / fitted })
}

/// Cuts a curve into [`PIECES`] curves.
fn pieces(curve: [Vec2; 4]) -> impl Iterator<Item = [Vec2; 4]> {
    (1..=PIECES).rev().scan(curve, |rest, left| {
        let ([a, b, c, d], t) = (*rest, 1.0 / left as f32);
        let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
        let (abc, bcd) = (ab.lerp(bc, t), bc.lerp(cd, t));
        let cut = abc.lerp(bcd, t);
        *rest = [cut, bcd, cd, d];
        Some([a, ab, abc, cut])
    })
}

/// 2D blends in sRGB values, in which true coverage makes thin light strokes look faint.
fn opacity(covered: f32) -> u8 {
    let covered = covered.min(1.0);
    ((covered + 0.35 * covered * (1.0 - covered)) * 255.0 + 0.5) as u8
}
