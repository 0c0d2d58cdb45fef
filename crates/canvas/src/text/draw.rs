use std::fmt::Display;

use glam::{Affine2, Vec2, vec2};
use greenroom_media::{Color, Filter, GlyphKind, Rect};

use super::{
    TextStyle,
    layout::{Glyph, Layout},
    raster::{GlyphKey, MAX_SPREAD, STEPS},
    shaper::Source,
};
use crate::{
    Canvas, CanvasCache,
    glyph_atlas::{GlyphAtlas, Key, MAX_SIDE, PixelGrid},
};

/// Past this many pixels to the em, whole pixels are exact enough.
const SMALL: f32 = 48.0;
/// Text with fewer pixels to the em is not drawn: it could not be seen, and there may be a lot.
const SMALLEST: f32 = 2.0;
/// How many ems a glyph may reach from its place and still never be culled while in view.
const REACH: f32 = 3.0;

/// One of the times that a text is drawn: as its shadow, its outline or itself.
#[derive(Clone, Copy, Default)]
struct Pass {
    /// In the style's ems.
    offset: Vec2,
    spread: f32,
    /// The colour of a silhouette.
    color: Option<Color>,
}

/// What the glyphs of one text share.
struct Setting<'a> {
    source: Source<'a>,
    layout: &'a Layout,
    style: &'a TextStyle<'a>,
    /// From the style's ems to the target's pixels.
    grid: PixelGrid,
    color_of: &'a dyn Fn(usize) -> Color,
}

impl Canvas<'_> {
    /// Draws text. It is sharp at any scale, and only the part that is in view is recorded.
    pub fn text<'s>(&mut self, text: impl Display, style: impl Into<TextStyle<'s>>) {
        let style = style.into();
        for &font in style.fonts {
            self.find(font.into());
        }
        if let Some(layout) = self.cache().lay_out(self.assets, &text, &style) {
            self.glyphs(&layout, &style, &|_| style.color);
        }
    }

    /// Draws the latest layout. `color_of` gives the colour of each part of its order.
    pub(super) fn glyphs(
        &mut self,
        layout: &Layout,
        style: &TextStyle,
        color_of: &dyn Fn(usize) -> Color,
    ) {
        let block = layout.block(style);
        let corner = style.position - block * style.size * style.anchor;
        let from_ems = self.transform
            * Affine2::from_scale_angle_translation(Vec2::splat(style.size), 0.0, corner);
        let CanvasCache { typesetter, glyph_atlas, .. } = self.cache().clone();
        let (mut typesetter, mut atlas) = (typesetter.borrow_mut(), glyph_atlas.borrow_mut());
        let source = Source { order: &typesetter.order, fonts: &typesetter.fonts.held };
        let largest = source.order.parts.iter().map(|it| it.scale.get()).fold(1.0, f32::max);

        if let Some(grid) = PixelGrid::new(from_ems).filter(|it| it.scale * largest >= SMALLEST) {
            let setting = Setting { source, layout, style, grid, color_of };
            let view = self.visible().transformed(from_ems.inverse());
            for pass in passes(style).into_iter().flatten() {
                let reach = REACH * largest + pass.spread;
                let (min, max) = (view.min - pass.offset - reach, view.max - pass.offset + reach);
                let first = layout.lines.partition_point(|it| it.origin(block.x, style).y < min.y);
                for line in &layout.lines[first..] {
                    let start = line.origin(block.x, style);
                    if start.y > max.y {
                        break;
                    }
                    let origin = setting.snap(start, corner, pass);
                    for glyph in &layout.glyphs[line.glyphs.clone()] {
                        let is_in_view = (min.x..max.x).contains(&(start.x + glyph.at.x));
                        if is_in_view && (glyph.cell as usize) < style.revealed {
                            self.glyph(&mut atlas, &setting, pass, origin, glyph);
                        }
                    }
                }
            }
        }
        typesetter.fonts.held.clear();
    }

    fn glyph(
        &mut self,
        atlas: &mut GlyphAtlas,
        setting: &Setting,
        pass: Pass,
        origin: Vec2,
        glyph: &Glyph,
    ) {
        let Setting { source: Source { order, fonts }, style, grid, .. } = setting;
        let index = usize::from(setting.layout.cells[glyph.cell as usize].part);
        let (part, font) = (&order.parts[index], glyph.font.map(|font| font as usize));
        let face = font.map(|font| &*fonts[font].face);
        let kind = face.map_or(GlyphKind::Outlines, |face| face.kind());
        let (scale, unit) = (part.scale.get(), grid.scale / style.size);
        let wanted = grid.scale * scale;
        if wanted < SMALLEST {
            return;
        }

        let native = if let GlyphKind::Bitmaps { em } = kind { Some(f32::from(em)) } else { None };
        let is_smooth = !style.is_crisp && native.is_none();
        let steps = if wanted <= SMALL { STEPS } else { 1.0 };
        let (at, filter) = if is_smooth {
            let at = glyph.at * grid.scale;
            (vec2((at.x * steps).round() / steps, at.y.round()), Filter::Linear)
        } else if style.is_crisp {
            (((glyph.at * style.size).round() * unit).round(), Filter::Nearest)
        } else {
            ((glyph.at * grid.scale).round(), self.filter)
        };
        let em = native.unwrap_or_else(|| {
            let em = if style.is_crisp { style.size * scale } else { wanted };
            // A wide outline is made smaller and enlarged, because its cost is its width squared.
            let em = em.min(2.0 * MAX_SIDE as f32).min(MAX_SPREAD * scale / pass.spread);
            ((em * steps).round() / steps).max(1.0)
        });
        let stretch = if is_smooth && wanted <= em + 1.0 { 1.0 } else { wanted / em };
        let shift = if stretch == 1.0 { at.x - at.x.floor() } else { 0.0 };
        let spread = (pass.spread / scale * em).min(MAX_SPREAD);
        let is_silhouette = pass.color.is_some() && (spread > 0.0 || kind != GlyphKind::Outlines);

        let key = GlyphKey {
            font: font.map(|font| order.fonts[font]),
            id: glyph.id,
            weight: part.weight,
            em: (em * STEPS) as u16,
            shift: (shift * STEPS) as u8,
            spread: is_silhouette.then_some((spread * STEPS).round() as u8),
            is_crisp: style.is_crisp,
        };
        let found = self.open_bitmap(atlas, Key::Glyph(key), filter, || key.rasterise(face));
        let Some(slot) = found else { return };
        let own = (setting.color_of)(index);
        let tint = match pass.color {
            Some(color) => color.with_alpha(color.a * own.a),
            None if slot.is_colored && native.is_none() => Color::WHITE.with_alpha(own.a),
            None => own,
        };
        let zoom = slot.zoom * stretch;
        let corner = origin + at - vec2(shift, 0.0) + slot.corner * zoom;
        let area = Rect::new(corner, slot.source.size() * zoom);
        if area.size().is_finite() {
            self.list.sprites.push(grid.sprite(area, slot.source, tint.premultiplied().to_bytes()));
        }
    }
}

impl Setting<'_> {
    /// A line starts on a whole pixel, so that moving text keeps its look and its bitmaps.
    fn snap(&self, start: Vec2, corner: Vec2, pass: Pass) -> Vec2 {
        let (size, mut start, mut offset) = (self.style.size, start, pass.offset);
        if self.style.is_crisp {
            start = ((corner + start * size + 0.5).floor() - corner) / size;
            offset = (offset * size).round() / size;
        }
        self.grid.snap(start) + (offset * self.grid.scale).round()
    }
}

/// From back to front. All outlines lie behind all glyphs, or they would cut joined letters apart.
fn passes(style: &TextStyle) -> [Option<Pass>; 3] {
    let outline = style.outline.map(|(width, color)| (width / style.size, color));
    let outline = outline.filter(|(spread, _)| spread.is_finite() && *spread > 0.0);
    let outline =
        outline.map(|(spread, color)| Pass { spread, color: Some(color), ..Pass::default() });
    let shadow = style.shadow.map(|(offset, color)| Pass {
        offset: offset / style.size,
        color: Some(color),
        ..outline.unwrap_or_default()
    });
    [shadow.filter(|it| it.offset.is_finite()), outline, Some(Pass::default())]
}
