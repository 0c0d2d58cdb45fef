use std::cell::OnceCell;

use greenroom_abstractions::Panic;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::{character_map, kerning::Kerning};

/// What text needs of a font. Lengths are in the font's own units.
pub(super) trait Typeface {
    fn units_per_em(&self) -> u16;
    /// A character's glyph, and how far that moves the pen.
    fn glyph(&self, character: char) -> Option<(GlyphId, u16)>;
    fn kerning(&self, left: GlyphId, right: GlyphId) -> i32;
    /// Says whether the glyph has a shape.
    fn outline(&self, id: GlyphId, pen: &mut dyn OutlineBuilder) -> bool;

    fn ems(&self, units: i32) -> f32 {
        units as f32 / f32::from(self.units_per_em())
    }
}

/// A TrueType or OpenType file of any kind.
struct FontFile<'a> {
    face: Face<'a>,
    kerning: OnceCell<Kerning<'a>>,
}

/// A font that was made in code may not parse.
pub(super) fn parse(file: &[u8]) -> Option<Box<dyn Typeface + '_>> {
    let face = carefully(|| Face::parse(file, 0).ok())?;
    Some(Box::new(FontFile { face, kerning: OnceCell::new() }))
}

impl Typeface for FontFile<'_> {
    fn units_per_em(&self) -> u16 {
        self.face.units_per_em()
    }

    fn glyph(&self, character: char) -> Option<(GlyphId, u16)> {
        let id = carefully(|| character_map::glyph(&self.face, character))?;
        Some((id, carefully(|| self.face.glyph_hor_advance(id)).unwrap_or(0)))
    }

    fn kerning(&self, left: GlyphId, right: GlyphId) -> i32 {
        let read = || carefully(|| Some(Kerning::of(&self.face))).unwrap_or_default();
        carefully(|| Some(self.kerning.get_or_init(read).between(left, right))).unwrap_or(0)
    }

    fn outline(&self, id: GlyphId, pen: &mut dyn OutlineBuilder) -> bool {
        carefully(|| self.face.outline_glyph(id, pen)).is_some()
    }
}

/// Reads part of a font. In a debug build the parser asserts on some damage, which is as good as
/// finding nothing.
fn carefully<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    Panic::catch(|| Ok(read())).ok()?
}
