use glam::Vec2;

use super::{GlyphOutline, ShapedGlyph, TextRun};
use crate::Image;

/// The part of a [`Font`](super::Font) that depends on its format. A loader implements it.
///
/// The same question must always get the same answer, on any machine. No method may panic.
pub trait Typeface: Send + Sync {
    /// What its glyphs are.
    fn kind(&self) -> GlyphKind {
        GlyphKind::Outlines
    }

    /// Whether it can draw all of a grapheme cluster, which is given without joiners and selectors.
    fn covers(&self, cluster: &[char]) -> bool;

    /// Adds the glyphs of a run, from left to right. A character that it lacks gets none.
    fn shape(&self, run: &TextRun, glyphs: &mut Vec<ShapedGlyph>);

    /// The shape of a glyph that has no picture.
    fn outline(&self, _glyph: u32, _weight: u16) -> Option<GlyphOutline> {
        None
    }

    /// A glyph that has colours or pixels of its own, with `em` pixels to the em if it can.
    fn picture(&self, _glyph: u32, _weight: u16, _em: f32) -> Option<GlyphPicture> {
        None
    }
}

/// What the glyphs of a [`Typeface`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GlyphKind {
    /// Shapes, which take the colour of the text.
    Outlines,
    /// Letters, some of them in colours of their own.
    Colored,
    /// Colour emoji. Such a font is preferred for emoji, and passed over for spaces and digits.
    Emoji,
    /// Pictures of one size, which the colour of the text tints.
    Bitmaps {
        /// Their pixels to the em.
        em: u16,
    },
}

/// The pixels of one glyph.
pub struct GlyphPicture {
    /// No side may be longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub image: Image,
    /// From the pen to the top left corner, in pixels.
    pub corner: Vec2,
    /// Its pixels to the em.
    pub em: f32,
}

impl GlyphPicture {
    /// The longest side that is drawn.
    pub const MAX_SIDE: u32 = 448;
}
