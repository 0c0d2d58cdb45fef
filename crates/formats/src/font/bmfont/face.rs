use std::{collections::BTreeMap, sync::Arc};

use glam::{UVec2, Vec2};
use greenroom_media::{GlyphKind, GlyphPicture, Image, ShapedGlyph, TextRun, Typeface};
use harfrust::unicode::compose;

/// The glyphs of a BMFont. Each one's id is its character, and lengths are in pixels.
#[derive(Default)]
pub(super) struct BitmapFace {
    pub(super) em: u16,
    /// From the top of a line to its baseline.
    pub(super) base: f32,
    pub(super) pages: BTreeMap<u32, Page>,
    pub(super) glyphs: BTreeMap<u32, Glyph>,
    pub(super) kerning: BTreeMap<[u32; 2], f32>,
}

pub(super) struct Page {
    pub(super) image: Arc<Image>,
    /// Whether its glyphs are light on black, as in BMFont's 8-bit pages.
    is_opaque: bool,
}

pub(super) struct Glyph {
    pub(super) page: u32,
    pub(super) corner: UVec2,
    pub(super) size: UVec2,
    /// From the pen at the top of the line.
    pub(super) offset: Vec2,
    pub(super) advance: f32,
    /// Its place in RGBA, if the page has other glyphs in its other channels.
    pub(super) channel: Option<usize>,
}

impl Page {
    pub(super) fn new(image: Arc<Image>) -> Self {
        let is_opaque_grey = |&[r, g, b, alpha]: &[u8; 4]| alpha == 255 && r == g && g == b;
        Self { is_opaque: image.pixels().iter().all(is_opaque_grey), image }
    }
}

impl BitmapFace {
    fn find(&self, cluster: &[char]) -> Option<(u32, f32)> {
        let mut characters = cluster.iter().map(|&it| u32::from(it));
        let id = characters.next().and_then(|letter| characters.try_fold(letter, compose))?;
        Some((id, self.glyphs.get(&id)?.advance / f32::from(self.em)))
    }
}

impl Typeface for BitmapFace {
    fn kind(&self) -> GlyphKind {
        GlyphKind::Bitmaps { em: self.em }
    }

    fn covers(&self, cluster: &[char]) -> bool {
        cluster.iter().all(|&it| self.find(&[it]).is_some())
            || cluster.len() == 2 && self.find(cluster).is_some()
    }

    fn shape(&self, run: &TextRun, glyphs: &mut Vec<ShapedGlyph>) {
        let kerning = |a, b| self.kerning.get(&[a, b]).map_or(0.0, |it| it / f32::from(self.em));
        run.shape_by_table(|cluster| self.find(cluster), kerning, glyphs);
    }

    fn picture(&self, glyph: u32, _: u16, _: f32) -> Option<GlyphPicture> {
        let glyph = self.glyphs.get(&glyph).filter(|it| it.size.min_element() > 0)?;
        let Page { image, is_opaque } = self.pages.get(&glyph.page)?;
        let channel = glyph.channel.or(is_opaque.then_some(0));
        let rows = image.pixels().chunks(image.size().x as usize).skip(glyph.corner.y as usize);
        let pixels = (rows.take(glyph.size.y as usize))
            .flat_map(|row| &row[glyph.corner.x as usize..][..glyph.size.x as usize])
            .flat_map(|&pixel| channel.map_or(pixel, |channel| [255, 255, 255, pixel[channel]]));
        let image = Image::new(glyph.size, pixels.collect()).ok()?;
        Some(GlyphPicture { image, corner: glyph.offset - Vec2::Y * self.base, em: self.em.into() })
    }
}
