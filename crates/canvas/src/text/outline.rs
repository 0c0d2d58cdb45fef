use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::{Vec2, vec2};
use greenroom_media::Rect;
use ttf_parser::{GlyphId, OutlineBuilder};

use super::{shaper::BOX_ADVANCE, typeface::Typeface};
use crate::glyph_atlas::{Bitmap, MAX_SIDE};

/// Each curve is cut into this many, or the rasteriser would give small round letters corners.
const PIECES: usize = 4;

/// A glyph's shape in ems, with +Y down from the baseline.
#[derive(Default)]
pub(super) struct Outline {
    /// Cubic curves.
    curves: Vec<[Vec2; 4]>,
    lines: Vec<[Vec2; 2]>,
    start: Vec2,
    pen: Vec2,
    scale: Vec2,
}

impl Outline {
    pub(super) fn of(face: &Typeface, id: GlyphId) -> Option<Self> {
        let scale = vec2(1.0, -1.0) * face.ems(1);
        let mut outline = Self { scale, ..Self::default() };
        face.outline(id, &mut outline).then_some(outline)
    }

    /// The box that stands for a missing glyph.
    pub(super) fn missing() -> Self {
        let mut outline = Self { scale: vec2(1.0, -1.0), ..Self::default() };
        let (left, right, top, stroke) = (0.1, BOX_ADVANCE - 0.1, 0.72, 0.07);
        let inner = [right - stroke, left + stroke, stroke, top - stroke];
        // The inner one winds the other way, which makes it a hole.
        for [from, to, bottom, top] in [[left, right, 0.0, top], inner] {
            outline.move_to(from, bottom);
            [(to, bottom), (to, top), (from, top)]
                .into_iter()
                .for_each(|(x, y)| outline.line_to(x, y));
            outline.close();
        }
        outline
    }

    /// Fills it with `em` pixels to the em, or fewer if it would not fit a page, moved right by a
    /// part of a pixel.
    pub(super) fn rasterise(&self, em: f32, shift: f32) -> Option<Bitmap> {
        let points = self.curves.as_flattened().iter().chain(self.lines.as_flattened());
        let bounds = Rect::around(points.copied());
        let fitted = em.min((MAX_SIDE - 4) as f32 / bounds.size().max_element());
        let in_pixels = |at: Vec2| at * fitted + vec2(shift, 0.0);
        // A clear border lets a turned glyph fade out at its edges.
        let corner = in_pixels(bounds.min).floor() - 1.0;
        let size = (in_pixels(bounds.max).ceil() + 1.0 - corner).as_uvec2();
        if size.min_element() == 0 || size.max_element() > MAX_SIDE {
            return None;
        }

        let mut rasteriser = Rasterizer::new(size.x as usize, size.y as usize);
        let place = |at: Vec2| -> Point {
            let at = in_pixels(at) - corner;
            point(at.x, at.y)
        };
        for &[from, to] in &self.lines {
            rasteriser.draw_line(place(from), place(to));
        }
        for &curve in &self.curves {
            for piece in pieces(curve) {
                let [a, b, c, d] = piece.map(place);
                rasteriser.draw_cubic(a, b, c, d);
            }
        }
        let mut coverage = vec![0; size.element_product() as usize];
        rasteriser.for_each_pixel(|index, covered| coverage[index] = opacity(covered));
        Some(Bitmap { size, coverage, corner, zoom: em / fitted })
    }

    fn step(&mut self, x: f32, y: f32) -> [Vec2; 2] {
        let to = vec2(x, y) * self.scale;
        [std::mem::replace(&mut self.pen, to), to]
    }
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

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        [_, self.start] = self.step(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let line = self.step(x, y);
        self.lines.push(line);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([from, to], control) = (self.step(x, y), vec2(x1, y1) * self.scale);
        self.curves.push([from, from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [from, to] = self.step(x, y);
        self.curves.push([from, vec2(x1, y1) * self.scale, vec2(x2, y2) * self.scale, to]);
    }

    fn close(&mut self) {
        if self.pen != self.start {
            self.lines.push([self.pen, self.start]);
            self.pen = self.start;
        }
    }
}
