//! Text. The `shaper` finds glyphs, a `layout` breaks them into lines, and each `outline` becomes
//! a bitmap at the size that it has on the target.

mod character_map;
mod fonts;
mod kerning;
mod layout;
mod measure;
mod outline;
mod shaper;
mod style;
mod typeface;
mod typesetter;

use std::fmt::Display;

pub(crate) use fonts::FontId;
use fonts::FontStack;
use glam::{Affine2, Vec2, vec2};
use greenroom_media::Rect;
use layout::Layout;
use outline::Outline;
use shaper::Mark;
pub use style::{Align, TextStyle};
pub(crate) use typesetter::Typesetter;

use crate::{
    Canvas, CanvasCache,
    glyph_atlas::{Key, MAX_SIDE, PixelGrid},
};

/// Sizes on the target are rounded to this part of a pixel, and so are the places of small glyphs.
const STEPS: f32 = 4.0;
/// Past this many pixels to the em, whole pixels are exact enough.
const SMALL: f32 = 48.0;
/// Text with fewer pixels to the em is not drawn: it could not be seen, and there may be a lot.
const SMALLEST: f32 = 2.0;
/// How many ems a glyph may reach from its place and still never be culled while in view.
const REACH: f32 = 3.0;

impl Canvas<'_> {
    /// Draws text. It is sharp at any scale, and only the part that is in view is recorded.
    pub fn text<'s>(&mut self, text: impl Display, style: impl Into<TextStyle<'s>>) {
        let style = style.into();
        for &font in style.fonts {
            self.find(font.into());
        }
        if let Some(layout) = self.cache().lay_out(self.assets, &text, &style) {
            self.glyphs(&layout, &style);
        }
    }

    /// The size that text would take: the width of its longest line, and the height of all of them.
    pub fn measure_text(&self, text: impl Display, style: TextStyle) -> Vec2 {
        self.cache().measure_text(self.assets, text, style)
    }

    fn glyphs(&mut self, layout: &Layout, style: &TextStyle) {
        let mut block = layout.size(style.line_spacing);
        if style.wrap_ems().is_finite() {
            block.x = style.wrap_ems();
        }
        let corner = style.position - block * style.size * style.anchor;
        let from_ems = self.transform
            * Affine2::from_scale_angle_translation(Vec2::splat(style.size), 0.0, corner);
        let Some(grid) = PixelGrid::new(from_ems).filter(|it| it.scale >= SMALLEST) else { return };
        let view = self.visible().transformed(from_ems.inverse());
        let view = Rect { min: view.min - REACH, max: view.max + REACH };

        let steps = if grid.scale <= SMALL { STEPS } else { 1.0 };
        let em = (grid.scale.min(2.0 * MAX_SIDE as f32) * steps).round() / steps;
        let stretch = if grid.scale > em + 1.0 { grid.scale / em } else { 1.0 };
        let fonts = FontStack { named: style.fonts, assets: self.assets };
        let CanvasCache { typesetter, glyph_atlas, .. } = self.cache().clone();
        let (typesetter, mut atlas) = (typesetter.borrow(), glyph_atlas.borrow_mut());
        let tint = style.color.premultiplied().to_bytes();

        let pitch = layout.line_height * style.line_spacing;
        let first = ((view.min.y - layout.baseline) / pitch).ceil() as usize;
        for (index, line) in layout.lines.iter().enumerate().skip(first) {
            let start = vec2(
                (block.x - line.width) * style.align.share(),
                layout.baseline + pitch * index as f32,
            );
            if start.y > view.max.y {
                break;
            }
            // A line starts on a whole pixel, so that moving text keeps its look and its bitmaps.
            let origin = grid.snap(start);
            let glyphs = layout.glyphs[line.glyphs.clone()].iter();
            for glyph in glyphs.filter(|it| (view.min.x..view.max.x).contains(&(start.x + it.x))) {
                let x = (glyph.x * grid.scale * steps).round() / steps;
                let shift = x - x.floor();
                let (font, id) = match glyph.mark {
                    Mark::Glyph { font, id } => (Some(usize::from(font)), id),
                    _ => (None, Default::default()),
                };
                let key = Key::Glyph {
                    font: font.map(|font| typesetter.order.fonts[font]),
                    id: id.0,
                    em: (em * STEPS) as u16,
                    shift: (shift * STEPS) as u8,
                };
                let rasterise = || match font {
                    Some(font) => Outline::of(&fonts.face(font)?, id)?.rasterise(em, shift),
                    None => Outline::missing().rasterise(em, shift),
                };
                let Some(slot) = self.open_bitmap(&mut atlas, key, rasterise) else {
                    continue;
                };
                let zoom = slot.zoom * stretch;
                let at = origin + vec2(x - shift, 0.0) + slot.corner * zoom;
                let area = Rect::new(at, slot.source.size() * zoom);
                self.list.sprites.push(grid.sprite(area, slot.source, tint));
            }
        }
    }
}
