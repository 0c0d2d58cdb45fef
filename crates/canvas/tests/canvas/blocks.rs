//! A font whose glyphs are plain blocks, so that a test knows exactly what they cover.

#[path = "true_type.rs"]
mod true_type;

use true_type::{Glyph, Point, TrueType};

/// An em is 20 units and a line is one em, with its baseline 16 units down. Each character is given
/// with its advance. It fills its line from the top to the baseline, but for the last 2 units of its
/// advance. `A` before `V` is kerned by -4.
pub(crate) fn font_file(characters: impl IntoIterator<Item = (char, u16)>) -> Vec<u8> {
    let mut font = TrueType::new(20, 16, -4);
    for (character, advance) in characters {
        let right = advance as i16 - 2;
        let corners = [(0, 0), (0, 16), (right, 16), (right, 0)];
        let block = corners.map(|(x, y)| Point { x, y, on_curve: true }).into();
        let contours = if character == ' ' { vec![] } else { vec![block] };
        font.glyphs.push(Glyph { character, advance, contours });
    }
    font.glyphs.sort_by_key(|glyph| glyph.character);
    let characters = || font.glyphs.iter().map(|glyph| glyph.character);
    let kern = |pair| if pair == ('A', 'V') { -4 } else { 0 };
    let row = |left| characters().map(|right| kern((left, right))).collect();
    font.kerning = characters().map(row).collect();
    font.to_bytes()
}

/// A space and the capitals, each half an em wide.
pub(crate) fn latin() -> Vec<u8> {
    font_file(('A'..='Z').chain([' ']).map(|character| (character, 10)))
}

/// Some Chinese, Japanese and Korean, and an `A`, each an em wide.
pub(crate) fn cjk() -> Vec<u8> {
    font_file("A你好世界。，「」こんにちはっ한국어".chars().map(|character| (character, 20)))
}
