use std::fmt;

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::{TextDirection, bidi::Levels, clusters::Cluster};

/// The algorithms that need Unicode's tables.
///
/// They come with a call that has a use for them: one that names a font, a direction or a width. A
/// game with only unwrapped Latin labels is then built without them.
#[derive(Clone, Copy)]
pub(super) struct Unicode {
    /// The bytes of a text's first grapheme cluster.
    pub(super) cluster_length: fn(&str) -> usize,
    /// Adds the bytes at which a line may begin.
    pub(super) find_breaks: fn(&str, &mut Vec<usize>),
    /// Gives each cluster of a paragraph its level, and returns the paragraph's.
    pub(super) resolve_levels: fn(&mut Levels, &str, &mut [Cluster], TextDirection) -> u8,
}

impl Unicode {
    pub(super) const FULL: &Self = &Self {
        cluster_length: |text| text.graphemes(true).next().map_or(0, str::len),
        find_breaks: |text, breaks| breaks.extend(linebreaks(text).map(|(at, _)| at)),
        resolve_levels: Levels::resolve,
    };

    /// Gives the same for the built-in font's characters, and for the boxes of most others.
    pub(super) const LATIN: &Self = &Self {
        cluster_length: latin_cluster_length,
        find_breaks: |_, _| {},
        resolve_levels: |_, _, _, _| 0,
    };
}

fn latin_cluster_length(text: &str) -> usize {
    let continues = |before: char, character| match (before, character) {
        ('\r', '\n') => true,
        _ if before.is_control() || before == '\u{AD}' => false,
        (_, '\u{300}'..='\u{36F}' | '\u{200C}' | '\u{200D}' | '\u{20E3}' | '\u{FE0F}') => true,
        (_, '\u{1F3FB}'..='\u{1F3FF}') | ('\u{200D}', '\u{2600}'..) => true,
        _ => false,
    };
    let mut pairs = text.chars().zip(text.char_indices().skip(1));
    pairs.find(|&(before, (_, it))| !continues(before, it)).map_or(text.len(), |(_, (at, _))| at)
}

/// A style holds only the full ones.
impl PartialEq for Unicode {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Unicode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Unicode")
    }
}
