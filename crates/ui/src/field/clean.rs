//! What may go into a field.

use std::{borrow::Cow, ops::Range};

use greenroom_abstractions::Typing;
use unicode_segmentation::UnicodeSegmentation;

/// Unicode's stream-safe format allows 30 marks on a letter. The longest emoji has 10 characters.
const MAX_CLUSTER_CHARS: usize = 32;

/// One line of at most [`Typing::MAX_CHARS`], with nothing that would affect the text around it.
pub(super) fn one_line(text: Cow<str>) -> Cow<str> {
    let is_clean = |(nth, it)| nth < Typing::MAX_CHARS && cleaned(it) == Some(it);
    if text.chars().enumerate().all(is_clean) {
        return text;
    }
    let head = String::from_iter(text.chars().take(Typing::MAX_CHARS));
    // A copied line often brings its line break along.
    head.trim_matches(['\r', '\n']).replace("\r\n", " ").chars().filter_map(cleaned).collect()
}

fn cleaned(letter: char) -> Option<char> {
    match letter {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        // Overrides of direction, and the byte order mark. Joiners stay: Persian and emoji need them.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => None,
        _ => (!letter.is_control()).then_some(letter),
    }
}

/// Puts as many whole clusters of `text` as fit in the place of these bytes, and gives their end.
pub(super) fn replace(
    value: &mut String,
    bytes: Range<usize>,
    text: &str,
    max_length: usize,
) -> usize {
    let (before, after) = (&value[..bytes.start], &value[bytes.end..]);
    let clusters = max_length.saturating_sub(after.graphemes(true).count());
    let mut room = Typing::MAX_CHARS.saturating_sub(before.chars().chain(after.chars()).count());
    // A mark joins the letter that is there already.
    let joined = [before, &one_line(text.into())].concat();
    let mut kept = String::new();
    for (start, cluster) in joined.grapheme_indices(true).take(clusters) {
        let end =
            start + cluster.char_indices().nth(MAX_CLUSTER_CHARS).map_or(cluster.len(), |it| it.0);
        let new = &joined[start.max(bytes.start)..end.max(bytes.start)];
        let Some(left) = room.checked_sub(new.chars().count()) else { break };
        room = left;
        kept.push_str(new);
    }
    value.replace_range(bytes.clone(), &kept);
    bytes.start + kept.len()
}
