//! The Unicode bidirectional algorithm, on grapheme clusters.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::{TextDirection, clusters::Cluster};

/// A longer paragraph is resolved in pieces, because some texts take the square of their length.
const PIECE: usize = 2048;
const REMEMBERED: usize = 32;

/// The latest answers. The algorithm allocates, and a clock asks the same question each time.
#[derive(Default)]
pub(super) struct Levels {
    pattern: String,
    known: Vec<Answer>,
}

struct Answer {
    /// One character for each cluster, in which letters and digits of a class are all alike.
    pattern: String,
    asked: Option<u8>,
    paragraph: u8,
    levels: Vec<u8>,
}

impl Levels {
    pub(super) fn resolve(
        &mut self,
        text: &str,
        clusters: &mut [Cluster],
        direction: TextDirection,
    ) -> u8 {
        let mut paragraph = match direction {
            TextDirection::Auto => None,
            TextDirection::LeftToRight => Some(0),
            TextDirection::RightToLeft => Some(1),
        };
        let first = |cluster: &Cluster| cluster.text(text).chars().next().unwrap_or(' ');
        if paragraph != Some(1) && !clusters.iter().map(first).any(turns_text) {
            return 0;
        }
        for piece in clusters.chunks_mut(PIECE) {
            self.pattern.clear();
            self.pattern.extend(piece.iter().map(first).map(representative));
            let answer = self.answer(paragraph);
            piece.iter_mut().zip(&answer.levels).for_each(|(it, &level)| it.level = level);
            paragraph = Some(answer.paragraph);
        }
        paragraph.unwrap_or(0)
    }

    fn answer(&mut self, asked: Option<u8>) -> &Answer {
        let found =
            self.known.iter().position(|it| it.asked == asked && it.pattern == self.pattern);
        let answer = found.map(|index| self.known.remove(index));
        let answer = answer.unwrap_or_else(|| Answer::new(&self.pattern, asked));
        self.known.truncate(REMEMBERED - 1);
        self.known.insert(0, answer);
        &self.known[0]
    }
}

impl Answer {
    fn new(pattern: &str, asked: Option<u8>) -> Self {
        let info = ParagraphBidiInfo::new(pattern, asked.map(Level::from));
        let levels = pattern.char_indices().map(|(at, _)| info.levels[at].number()).collect();
        Self { pattern: pattern.into(), asked, paragraph: info.paragraph_level.number(), levels }
    }
}

fn turns_text(character: char) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    character >= '\u{590}' && matches!(bidi_class(character), R | AL | AN | RLE | RLO | RLI)
}

fn representative(character: char) -> char {
    match bidi_class(character) {
        BidiClass::L => 'a',
        BidiClass::R => '\u{5D0}',
        BidiClass::AL => '\u{627}',
        BidiClass::EN => '0',
        BidiClass::AN => '\u{660}',
        // Paragraphs have been parted already, and what is left of this class is control characters.
        BidiClass::B => ' ',
        _ => character,
    }
}

/// Lists the clusters of a line from left to right, by rule L2.
pub(super) fn visual_order(line: &[Cluster], order: &mut Vec<usize>) {
    order.clear();
    order.extend(0..line.len());
    for level in (1..=line.iter().map(|it| it.level).max().unwrap_or(0)).rev() {
        order.split_mut(|&index| line[index].level < level).for_each(<[_]>::reverse);
    }
}
