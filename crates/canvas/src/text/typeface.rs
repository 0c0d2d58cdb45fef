use std::cell::OnceCell;

use greenroom_abstractions::Panic;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::{character_map, kerning::Kerning};

/// The part of Noto Sans that the build script cut out.
const BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/built_in.ttf"));

/// A TrueType or OpenType font, as text needs it. Lengths are in the font's own units.
pub(super) struct Typeface<'a> {
    face: Face<'a>,
    kerning: OnceCell<Kerning<'a>>,
}

impl<'a> Typeface<'a> {
    /// A font that was made in code may not parse.
    pub(super) fn parse(file: &'a [u8]) -> Option<Self> {
        Some(Self { face: carefully(|| Face::parse(file, 0).ok())?, kerning: OnceCell::new() })
    }

    pub(super) fn built_in() -> Self {
        Self::parse(BUILT_IN).expect("the build script wrote a font")
    }

    pub(super) fn ems(&self, units: i32) -> f32 {
        units as f32 / f32::from(self.face.units_per_em())
    }

    /// The height of a line and the depth of its baseline, in ems.
    pub(super) fn line_metrics(&self) -> (f32, f32) {
        let (above, below) = (i32::from(self.face.ascender()), i32::from(self.face.descender()));
        (self.ems(above - below), self.ems(above))
    }

    /// A character's glyph, and how far that moves the pen.
    pub(super) fn glyph(&self, character: char) -> Option<(GlyphId, u16)> {
        let id = carefully(|| character_map::glyph(&self.face, character))?;
        Some((id, carefully(|| self.face.glyph_hor_advance(id)).unwrap_or(0)))
    }

    pub(super) fn kerning(&self, left: GlyphId, right: GlyphId) -> i32 {
        let read = || carefully(|| Some(Kerning::of(&self.face))).unwrap_or_default();
        carefully(|| Some(self.kerning.get_or_init(read).between(left, right))).unwrap_or(0)
    }

    /// Traces a glyph with `pen`, and says whether it has a shape.
    pub(super) fn outline(&self, id: GlyphId, pen: &mut dyn OutlineBuilder) -> bool {
        carefully(|| self.face.outline_glyph(id, pen)).is_some()
    }
}

/// Reads part of a font. In a debug build the parser asserts on some damage, which is as good as
/// finding nothing.
fn carefully<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    Panic::catch(|| Ok(read())).ok()?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::outline::Outline;

    #[test]
    fn the_built_in_font_carries_its_notices() {
        let names = Face::parse(BUILT_IN, 0).unwrap().names();
        let all: String = names.into_iter().filter_map(|name| name.to_string()).collect();
        for notice in ["Copyright 2012 Google Inc.", "Apache License", "Modified from Noto Sans"] {
            assert!(all.contains(notice), "`{notice}` is not in: {all}");
        }
    }

    #[test]
    fn the_built_in_font_spaces_and_draws_as_noto_sans_does() {
        let (ours, original) =
            (Typeface::built_in(), Typeface::parse(notosans::REGULAR_TTF).unwrap());
        let both = |character| ours.glyph(character).zip(original.glyph(character)).unwrap();
        let characters = || (' '..='~').chain('À'..='ž');
        let ink = |face: &Typeface, id| Some(Outline::of(face, id)?.rasterise(40.0, 0.0)?.coverage);
        for left in characters() {
            let ((id, advance), (original_id, original_advance)) = both(left);
            assert_eq!(advance, original_advance, "{left}");
            let [found, expected] =
                [ink(&ours, id), ink(&original, original_id)].map(Option::unwrap_or_default);
            assert_eq!(found.len(), expected.len(), "{left}");
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 8), "{left}");
            for ((right, _), (original_right, _)) in characters().map(both) {
                assert_eq!(ours.kerning(id, right), original.kerning(original_id, original_right));
            }
        }
    }
}
