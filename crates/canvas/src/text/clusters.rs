//! Grapheme clusters: what a reader takes for one character. Each is drawn from one font.

use std::{ops::Range, sync::Arc};

use greenroom_media::{Font, GlyphKind};
use unicode_segmentation::UnicodeSegmentation;

use super::built_in;

/// How many of a cluster's characters are drawn. No script needs more, by Unicode's stream-safe rule.
pub(super) const MAX_CHARACTERS: usize = 32;
const SPACES_IN_A_TAB: u8 = 4;

/// How many grapheme clusters a text has, which is what [`TextStyle::reveal`](crate::TextStyle::reveal)
/// counts. Spaces and line ends are among them, and so is each icon.
pub fn count_clusters(text: &str) -> usize {
    text.graphemes(true).count()
}

/// The characters of a text that neither these fonts nor the built-in one can draw, each once.
pub fn missing_characters(text: &str, fonts: &[Arc<Font>]) -> Vec<char> {
    let fonts: Vec<_> = fonts.iter().chain([built_in::font()]).cloned().collect();
    let mut missing = Vec::new();
    for cluster in text.graphemes(true) {
        choose(cluster, &fonts, 0..fonts.len(), &mut |character| missing.push(character));
    }
    missing.sort_unstable();
    missing.dedup();
    missing
}

#[derive(Clone)]
pub(super) struct Cluster {
    pub(super) bytes: Range<usize>,
    /// Its places among the order's parts and fonts.
    pub(super) part: usize,
    pub(super) font: usize,
    pub(super) content: Content,
    /// Odd if it is read from right to left.
    pub(super) level: u8,
    pub(super) is_space: bool,
    /// Whether a line may begin with it.
    pub(super) can_break: bool,
    /// Whether a line that begins with it, or ends before it, has to be shaped again.
    pub(super) is_tied: bool,
    pub(super) advance: f32,
    /// Among the shaper's.
    pub(super) glyphs: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Glyphs,
    Hidden,
    /// Hidden, until a line ends with it and it becomes a `Hyphen`.
    SoftHyphen,
    Hyphen,
    /// As wide as so many spaces.
    Blank(u8),
    Missing,
    Icon,
}

impl Cluster {
    pub(super) fn text<'a>(&self, whole: &'a str) -> &'a str {
        &whole[self.bytes.clone()]
    }

    pub(super) fn is_hidden(&self) -> bool {
        matches!(self.content, Content::Hidden | Content::SoftHyphen)
    }

    /// Whether it needs room. Spaces may hang past the end of a line.
    pub(super) fn is_inked(&self) -> bool {
        !self.is_space && self.advance > 0.0
    }
}

/// What a cluster shows, and from which of the `candidates` among the fonts.
pub(super) fn choose(
    cluster: &str,
    fonts: &[Arc<Font>],
    candidates: impl Iterator<Item = usize> + Clone,
    on_missing: &mut dyn FnMut(char),
) -> (Content, usize) {
    let (mut shown, mut count, mut wants_emoji) = (['\0'; MAX_CHARACTERS], 0, false);
    for character in cluster.chars().take(MAX_CHARACTERS) {
        wants_emoji = match character {
            '\u{FE0E}' => false,
            '\u{FE0F}' | '\u{20E3}' | '\u{1F1E6}'..='\u{1FAFF}' => true,
            _ => wants_emoji,
        };
        if !is_invisible(character) {
            (shown[count], count) = (character, count + 1);
        }
    }
    let find = |characters: &[char]| {
        let is_emoji = |&font: &usize| fonts[font].face.kind() == GlyphKind::Emoji;
        let mut able = candidates.clone().filter(|&font| fonts[font].face.covers(characters));
        // An emoji font has digits and a space only as parts of its pictures.
        let is_picky = wants_emoji || characters[0].is_ascii();
        let preferred = is_picky.then(|| able.clone().find(|it| is_emoji(it) == wants_emoji));
        preferred.flatten().or_else(|| able.next())
    };
    let stand_in = |content, character| (content, find(&[character]).unwrap_or(0));

    match (cluster, &shown[..count]) {
        ("\t", _) => stand_in(Content::Blank(SPACES_IN_A_TAB), ' '),
        ("\u{AD}", _) => stand_in(Content::SoftHyphen, '-'),
        (_, []) => (Content::Hidden, 0),
        (_, shown @ &[base, ..]) => match find(shown) {
            Some(font) => (Content::Glyphs, font),
            None if count == 1 && base.is_whitespace() => stand_in(Content::Blank(1), ' '),
            None => {
                shown.iter().filter(|&&it| find(&[it]).is_none()).for_each(|&it| on_missing(it));
                // A letter without one of its accents says more than a box does.
                let font = (1..count).rev().find_map(|length| find(&shown[..length]));
                font.map_or((Content::Missing, 0), |font| (Content::Glyphs, font))
            }
        },
    }
}

/// Controls, line ends, joiners, direction marks, selectors, tags and the byte-order mark.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{AD}'
                | '\u{34F}'
                | '\u{61C}'
                | '\u{180B}'..='\u{180F}'
                | '\u{200B}'..='\u{200F}'
                | '\u{2028}'..='\u{202E}'
                | '\u{2060}'..='\u{206F}'
                | '\u{FE00}'..='\u{FE0F}'
                | '\u{FEFF}'
                | '\u{E0000}'..='\u{E0FFF}'
        )
}
