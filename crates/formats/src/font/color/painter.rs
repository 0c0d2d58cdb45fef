use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{Affine2, Vec2, Vec4, vec2};
use greenroom_media::{GlyphOutline, GlyphPicture};
use skrifa::{
    Font, GlyphId,
    font::glyph::color::{Brush, ColorGlyph, CompositeMode, PaintSink},
    raw::types::{BoundingBox, Matrix},
};

use super::{Frame, brush, composite::composite};
use crate::font::open_type::outline;

/// Each step of painting visits every pixel, so a glyph is painted no larger than this and enlarged.
const MAX_EM: f32 = 256.0;
/// A glyph that needs more clips, fills and layers than this is not drawn in colour.
const MAX_STEPS: u32 = 8192;
const MAX_DEPTH: usize = 32;

pub(super) fn paint(font: &Font, glyph: &ColorGlyph, em: f32) -> Option<GlyphPicture> {
    let (frame, _) = Frame::around(font, glyph.extents().ok()?, em.min(MAX_EM))?;
    let scale = vec2(1.0, -1.0) * frame.em / f32::from(font.units_per_em());
    let mut painter = Painter {
        font,
        frame,
        transform: Affine2::from_scale_angle_translation(scale, 0.0, -frame.corner),
        outer_transforms: Vec::new(),
        clips: vec![vec![1.0; frame.area()]],
        layers: vec![vec![Vec4::ZERO; frame.area()]],
        steps: 0,
    };
    glyph.paint(&mut painter).ok().filter(|()| painter.steps <= MAX_STEPS)?;
    frame.picture(painter.layers.pop()?.into_iter())
}

struct Painter<'a> {
    font: &'a Font,
    frame: Frame,
    /// From the font's units to the frame's pixels.
    transform: Affine2,
    outer_transforms: Vec<Affine2>,
    /// How much of each pixel is let through.
    clips: Vec<Vec<f32>>,
    /// In premultiplied sRGB.
    layers: Vec<Vec<Vec4>>,
    steps: u32,
}

impl Painter<'_> {
    /// Counts a step, and says whether painting goes on.
    fn step(&mut self) -> bool {
        let is_too_deep = self.clips.len() + self.layers.len() > MAX_DEPTH;
        self.steps = self.steps.saturating_add(if is_too_deep { MAX_STEPS } else { 1 });
        self.steps <= MAX_STEPS
    }

    fn push_clip(&mut self, shape: &GlyphOutline, to_pixels: Affine2) {
        let Some(mut clip) = self.step().then(|| self.clips.last().cloned()).flatten() else {
            return;
        };
        let size = self.frame.size;
        // The rasteriser does not clip, and spills past a right edge.
        let width = size.x as usize + 2;
        let mut rasteriser = Rasterizer::new(width, size.y as usize);
        let lines = shape.lines().iter().map(|&[a, b]| [a, a.lerp(b, 0.25), a.lerp(b, 0.75), b]);
        for curve in lines.chain(shape.curves().iter().copied()) {
            let [a, b, c, d] = curve.map(|at| to_pixels.transform_point2(at));
            let pieces = ((a.distance(b) + b.distance(c) + c.distance(d)) as u32).clamp(1, 64);
            let at = |piece: u32| {
                let t = piece as f32 / pieces as f32;
                let bc = b.lerp(c, t);
                let at = a.lerp(b, t).lerp(bc, t).lerp(bc.lerp(c.lerp(d, t), t), t);
                let at = if piece == pieces { d } else { at }.max(Vec2::ZERO).min(size.as_vec2());
                point(at.x, at.y)
            };
            (0..pieces).for_each(|piece| rasteriser.draw_line(at(piece), at(piece + 1)));
        }
        rasteriser.for_each_pixel(|index, covered| {
            if index % width < size.x as usize {
                clip[index / width * size.x as usize + index % width] *= covered.min(1.0);
            }
        });
        self.clips.push(clip);
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.outer_transforms.push(self.transform);
        self.transform *= Affine2::from_cols_array(&[xx, yx, xy, yy, dx, dy]);
    }

    fn pop_transform(&mut self) {
        self.transform = self.outer_transforms.pop().unwrap_or(self.transform);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let from_ems = Affine2::from_scale(vec2(1.0, -1.0) * f32::from(self.font.units_per_em()));
        self.push_clip(&outline(self.font, glyph).unwrap_or_default(), self.transform * from_ems);
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        let mut shape = GlyphOutline::default();
        shape.move_to(vec2(x_min, y_min));
        for (x, y) in [(x_max, y_min), (x_max, y_max), (x_min, y_max), (x_min, y_min)] {
            shape.line_to(vec2(x, y));
        }
        self.push_clip(&shape, self.transform);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let (true, Some(clip), Some(layer)) =
            (self.step(), self.clips.last(), self.layers.last_mut())
        else {
            return;
        };
        let palette = self.font.palettes().get(0).map(|it| it.colors()).unwrap_or_default();
        let to_units = self.transform.inverse();
        for ((pixel, &covered), at) in layer.iter_mut().zip(clip).zip(self.frame.pixels()) {
            if covered > 0.002 {
                let color = brush::color_at(&brush, palette, to_units.transform_point2(at + 0.5));
                *pixel = composite(CompositeMode::SrcOver, color * covered, *pixel);
            }
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        if self.step() {
            self.layers.push(vec![Vec4::ZERO; self.frame.area()]);
        }
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        if let (Some(top), Some(below)) = (self.layers.pop(), self.layers.last_mut()) {
            below
                .iter_mut()
                .zip(top)
                .for_each(|(below, top)| *below = composite(mode, top, *below));
        }
    }
}
