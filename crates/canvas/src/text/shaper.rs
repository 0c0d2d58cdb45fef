use std::collections::HashSet;

use ttf_parser::GlyphId;

use super::{fonts::FontStack, typeface::Typeface};

/// The width of the box that stands for a missing glyph, in ems.
pub(super) const BOX_ADVANCE: f32 = 0.7;
const SPACE: f32 = 0.25;
const SPACES_IN_A_TAB: f32 = 4.0;
/// A file that is not text at all must not flood the log.
const MAX_WARNINGS: usize = 64;

/// What a character shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Blank,
    Missing,
    /// A glyph, of the font at this place in the stack.
    Glyph {
        font: u16,
        id: GlyphId,
    },
}

/// Turns characters into glyphs, one for one.
pub(super) struct Shaper<'a> {
    faces: Vec<(u16, Typeface<'a>)>,
    stack: FontStack<'a>,
    warned: &'a mut HashSet<char>,
}

impl<'a> Shaper<'a> {
    pub(super) fn new(stack: FontStack<'a>, warned: &'a mut HashSet<char>) -> Self {
        let faces =
            (0..=u16::MAX).zip(stack.faces()).filter_map(|(index, face)| Some((index, face?)));
        Self { faces: faces.collect(), stack, warned }
    }

    /// What a character shows, and how many ems it moves the pen.
    pub(super) fn shape(&mut self, character: char) -> (Mark, f32) {
        match character {
            '\t' => (Mark::Blank, self.shape(' ').1 * SPACES_IN_A_TAB),
            _ if is_invisible(character) => (Mark::Blank, 0.0),
            _ => self.find(character).unwrap_or_else(|| self.stand_in(character)),
        }
    }

    /// How many ems to add between two marks.
    pub(super) fn kerning(&self, left: Mark, right: Mark) -> f32 {
        match (left, right) {
            (Mark::Glyph { font, id: left }, Mark::Glyph { font: other, id }) if font == other => {
                let found = self.faces.iter().find(|(index, ..)| *index == font);
                found.map_or(0.0, |(_, face)| face.ems(face.kerning(left, id)))
            }
            _ => 0.0,
        }
    }

    fn find(&self, character: char) -> Option<(Mark, f32)> {
        self.faces.iter().find_map(|&(font, ref face)| {
            let (id, advance) = face.glyph(character)?;
            Some((Mark::Glyph { font, id }, face.ems(advance.into())))
        })
    }

    fn stand_in(&mut self, character: char) -> (Mark, f32) {
        if character.is_whitespace() {
            return (Mark::Blank, self.find(' ').map_or(SPACE, |(_, advance)| advance));
        }
        if self.warned.len() < MAX_WARNINGS && self.warned.insert(character) {
            let tried: String =
                self.stack.named.iter().map(|it| format!("`{}`, ", it.name())).collect();
            let last = self.warned.len() == MAX_WARNINGS;
            log::warn!(
                "no font has {character:?} (U+{:04X}), so a box is drawn: add one that has it to \
                 the text's `fonts`; tried {tried}the built-in font{}",
                u32::from(character),
                if last { "; no more missing characters will be named" } else { "" },
            );
        }
        (Mark::Missing, BOX_ADVANCE)
    }
}

/// Line ends, joiners, direction marks, variation selectors, the soft hyphen and the byte-order mark.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\n'..='\r'
            | '\u{85}'
            | '\u{AD}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}'
            | '\u{FE00}'..='\u{FE0F}'
            | '\u{FEFF}'
            | '\u{E0000}'..='\u{E0FFF}'
    )
}
