use std::ops::Range;

use glam::{Vec2, vec2};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::shaper::{Mark, Shaper};

/// Text must fit the width that was measured for it, whatever rounding has done to that.
const SLACK: f32 = 1.0 / 256.0;

/// Text that has been broken into lines. Everything is in ems, so it serves any size.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) glyphs: Vec<Glyph>,
    pub(super) lines: Vec<Line>,
    /// Of the longest line.
    pub(super) width: f32,
    pub(super) line_height: f32,
    /// From the top of a line.
    pub(super) baseline: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) mark: Mark,
    /// From the start of its line.
    pub(super) x: f32,
}

pub(super) struct Line {
    pub(super) glyphs: Range<usize>,
    /// Without any spaces at its end.
    pub(super) width: f32,
}

/// A character of the word that is being placed.
struct Letter {
    mark: Mark,
    /// Added before it, unless it starts a line.
    kerning: f32,
    advance: f32,
    /// Spaces may hang past the end of a line.
    is_space: bool,
}

/// Where the next letter goes.
#[derive(Default)]
struct Pen {
    x: f32,
    /// Where the last letter that is not a space ends.
    inked: f32,
    first_glyph: usize,
}

impl Layout {
    pub(super) fn new(text: &str, wrap: f32, metrics: (f32, f32), mut shaper: Shaper) -> Self {
        let (line_height, baseline) = metrics;
        let mut layout = Self { line_height, baseline, ..Self::default() };
        let (mut pen, mut word, mut start, mut last) = (Pen::default(), Vec::new(), 0, Mark::Blank);
        for (end, opportunity) in linebreaks(text) {
            word.clear();
            word.extend(text[start..end].chars().map(|character| {
                let (mark, advance) = shaper.shape(character);
                let kerning = shaper.kerning(std::mem::replace(&mut last, mark), mark);
                Letter { mark, kerning, advance, is_space: character.is_whitespace() }
            }));
            layout.place(&word, wrap + SLACK, &mut pen);
            if opportunity == BreakOpportunity::Mandatory {
                layout.end_line(&mut pen);
            }
            start = end;
        }
        if layout.lines.is_empty() {
            layout.end_line(&mut pen);
        }
        layout
    }

    pub(super) fn size(&self, line_spacing: f32) -> Vec2 {
        vec2(self.width, self.line_height * (1.0 + (self.lines.len() - 1) as f32 * line_spacing))
    }

    fn place(&mut self, word: &[Letter], limit: f32, pen: &mut Pen) {
        let inked = word.iter().rposition(Letter::is_inked).map_or(0, |last| last + 1);
        let width: f32 = word[..inked].iter().map(|it| it.kerning + it.advance).sum();
        if inked > 0 && pen.inked > 0.0 && pen.x + width > limit {
            self.end_line(pen);
        }
        for letter in word {
            // A word that is wider than a whole line breaks wherever it has to.
            let end = pen.x + letter.kerning + letter.advance;
            if letter.is_inked() && pen.inked > 0.0 && end > limit {
                self.end_line(pen);
            }
            if pen.x > 0.0 {
                pen.x += letter.kerning;
            }
            if !letter.is_space && letter.mark != Mark::Blank {
                self.glyphs.push(Glyph { mark: letter.mark, x: pen.x });
            }
            pen.x += letter.advance;
            if letter.is_inked() {
                pen.inked = pen.x;
            }
        }
    }

    fn end_line(&mut self, pen: &mut Pen) {
        self.lines.push(Line { glyphs: pen.first_glyph..self.glyphs.len(), width: pen.inked });
        self.width = self.width.max(pen.inked);
        *pen = Pen { first_glyph: self.glyphs.len(), ..Pen::default() };
    }
}

impl Letter {
    /// Whether it needs room. An accent does not, so it is never parted from its letter.
    fn is_inked(&self) -> bool {
        !self.is_space && self.advance > 0.0
    }
}
