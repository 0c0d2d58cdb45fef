//! The font that the build script wrote. Reading only the tables that it has keeps the parser of all
//! other fonts, which is twice its size, out of a game that names none.

use ttf_parser::{
    GlyphId, OutlineBuilder, RawFace, Tag, cmap, glyf, head, hhea, hmtx, kern, loca, maxp,
};

use super::typeface::Typeface;

const FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/built_in.ttf"));

pub(super) struct BuiltIn {
    units_per_em: u16,
    line: hhea::Table,
    characters: cmap::Subtable<'static>,
    advances: hmtx::Table<'static>,
    kerning: kern::Subtable<'static>,
    outlines: glyf::Table<'static>,
}

impl BuiltIn {
    pub(super) fn new() -> Self {
        Self::read().expect("the build script wrote a font")
    }

    /// The height of a line and the depth of its baseline, in ems.
    pub(super) fn line_metrics(&self) -> (f32, f32) {
        let (above, below) = (i32::from(self.line.ascender), i32::from(self.line.descender));
        (self.ems(above - below), self.ems(above))
    }

    fn read() -> Option<Self> {
        let file = RawFace::parse(FILE, 0).ok()?;
        let table = |tag| file.table(Tag::from_bytes(tag));
        let (head, line) =
            (head::Table::parse(table(b"head")?)?, hhea::Table::parse(table(b"hhea")?)?);
        let count = maxp::Table::parse(table(b"maxp")?)?.number_of_glyphs;
        let places = loca::Table::parse(count, head.index_to_location_format, table(b"loca")?)?;
        Some(Self {
            units_per_em: head.units_per_em,
            line,
            characters: cmap::Table::parse(table(b"cmap")?)?.subtables.get(0)?,
            advances: hmtx::Table::parse(line.number_of_metrics, count, table(b"hmtx")?)?,
            kerning: kern::Table::parse(table(b"kern")?)?.subtables.into_iter().next()?,
            outlines: glyf::Table::parse(places, table(b"glyf")?)?,
        })
    }
}

impl Typeface for BuiltIn {
    fn units_per_em(&self) -> u16 {
        self.units_per_em
    }

    fn glyph(&self, character: char) -> Option<(GlyphId, u16)> {
        let id = self.characters.glyph_index(character.into())?;
        Some((id, self.advances.advance(id)?))
    }

    fn kerning(&self, left: GlyphId, right: GlyphId) -> i32 {
        self.kerning.glyphs_kerning(left, right).map_or(0, i32::from)
    }

    fn outline(&self, id: GlyphId, pen: &mut dyn OutlineBuilder) -> bool {
        self.outlines.outline(id, pen).is_some()
    }
}

#[cfg(test)]
mod tests {
    use ttf_parser::Face;

    use super::*;
    use crate::text::{outline::Outline, typeface};

    #[test]
    fn it_carries_its_notices() {
        let names = Face::parse(FILE, 0).unwrap().names();
        let all: String = names.into_iter().filter_map(|name| name.to_string()).collect();
        for notice in ["Copyright 2012 Google Inc.", "Apache License", "Modified from Noto Sans"] {
            assert!(all.contains(notice), "`{notice}` is not in: {all}");
        }
    }

    #[test]
    fn it_spaces_and_draws_as_noto_sans_does() {
        let (ours, original) = (BuiltIn::new(), typeface::parse(notosans::REGULAR_TTF).unwrap());
        let both = |character| ours.glyph(character).zip(original.glyph(character)).unwrap();
        let characters = || (' '..='~').chain('À'..='ž');
        let ink =
            |face: &dyn Typeface, id| Some(Outline::of(face, id)?.rasterise(40.0, 0.0)?.coverage);
        for left in characters() {
            let ((id, advance), (original_id, original_advance)) = both(left);
            assert_eq!(advance, original_advance, "{left}");
            let [found, expected] =
                [ink(&ours, id), ink(&*original, original_id)].map(Option::unwrap_or_default);
            assert_eq!(found.len(), expected.len(), "{left}");
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 8), "{left}");
            for ((right, _), (original_right, _)) in characters().map(both) {
                assert_eq!(ours.kerning(id, right), original.kerning(original_id, original_right));
            }
        }
    }
}
