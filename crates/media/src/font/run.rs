use glam::{Vec2, vec2};

/// Brackets, each beside the one that stands for it in right-to-left text.
const MIRRORED: [char; 12] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»', '‹', '›'];

/// Text of one font, direction and weight, in the order in which it is read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TextRun<'a> {
    /// Each character, with the number of its grapheme cluster. The numbers never fall.
    pub characters: &'a [(char, u32)],
    /// Whether it is read from right to left.
    pub is_right_to_left: bool,
    /// On the scale of CSS.
    pub weight: u16,
}

/// A glyph of a [`TextRun`]. Lengths are in ems, with +Y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapedGlyph {
    /// Its number in the font.
    pub id: u32,
    /// The first cluster that it shows.
    pub cluster: u32,
    /// How far it moves the pen.
    pub advance: f32,
    /// From the pen to the glyph.
    pub offset: Vec2,
    /// Whether parting its cluster from the one before would change either.
    pub is_tied: bool,
}

impl<'a> TextRun<'a> {
    /// A run with these fields.
    pub fn new(characters: &'a [(char, u32)], is_right_to_left: bool, weight: u16) -> Self {
        Self { characters, is_right_to_left, weight }
    }

    /// Shapes it for a font that is only a table of glyphs and of the kerning between pairs.
    ///
    /// `glyph` gives the id and advance of a character. It is first asked about that together with
    /// the accent that follows, if one does.
    pub fn shape_by_table(
        &self,
        glyph: impl Fn(&[char]) -> Option<(u32, f32)>,
        kerning: impl Fn(u32, u32) -> f32,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        let first = glyphs.len();
        let mut clusters = self.characters.chunk_by(|a, b| a.1 == b.1);
        let mut next =
            || if self.is_right_to_left { clusters.next_back() } else { clusters.next() };
        while let Some(mut rest) = next() {
            while let [(character, cluster), ref after @ ..] = *rest {
                let composed = after.first().and_then(|accent| glyph(&[character, accent.0]));
                rest = &after[usize::from(composed.is_some())..];
                let found = composed.or_else(|| glyph(&[self.mirrored(character)?]));
                let Some((id, advance)) = found.or_else(|| glyph(&[character])) else { continue };

                let left = glyphs[first..].last_mut();
                let gap = left.as_ref().map_or(0.0, |left| kerning(left.id, id));
                if let Some(left) = left.filter(|_| self.is_right_to_left) {
                    left.is_tied = gap != 0.0;
                }
                let (advance, offset) = (gap + advance, vec2(gap, 0.0));
                let is_tied = gap != 0.0 && !self.is_right_to_left;
                glyphs.push(ShapedGlyph { id, cluster, advance, offset, is_tied });
            }
        }
    }

    fn mirrored(&self, character: char) -> Option<char> {
        let brackets = self.is_right_to_left.then_some(&MIRRORED)?;
        brackets.iter().position(|&it| it == character).map(|index| brackets[index ^ 1])
    }
}
