//! Fonts from before Unicode. The three files have the same glyphs, and differ in their `cmap`.

use std::collections::BTreeMap;

use glam::Vec2;
use greenroom_canvas::{Canvas, TextStyle};
use greenroom_media::{DrawList, SpriteInstance};

use crate::{
    VIEW, sprites,
    text::{LATIN, font},
};

const UNICODE: &[u8] = include_bytes!("fonts/bars.ttf");
const MAC_ROMAN: &[u8] = include_bytes!("fonts/macroman.ttf");
const SYMBOL: &[u8] = include_bytes!("fonts/symbol.ttf");

fn glyphs(file: &[u8], text: &str) -> Vec<SpriteInstance> {
    let (mut list, assets) =
        (DrawList::default(), BTreeMap::from([(LATIN.name(), font(file.into()))]));
    let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0);
    canvas.text(text, TextStyle::at(Vec2::ZERO).size(32.0).fonts(&[LATIN]));
    canvas.finish().unwrap();
    sprites(&list)
}

#[test]
fn a_symbol_or_mac_roman_font_draws_as_a_unicode_one_does() {
    let expected = glyphs(UNICODE, "IT I");
    assert_ne!(glyphs(&crate::blocks::cjk(), "IT I"), expected);
    assert_eq!(glyphs(MAC_ROMAN, "IT I"), expected);
    assert_eq!(glyphs(SYMBOL, "IT I"), expected);
    assert_eq!(glyphs(SYMBOL, "\u{F049}\u{F054} I"), expected);
}

#[test]
fn mac_roman_is_not_latin_1() {
    // The subtable has one glyph for each of its 256 codes.
    const CODES: usize = 434;
    let mut file = MAC_ROMAN.to_vec();
    file[CODES + 0x8E] = file[CODES + usize::from(b'T')];
    file[CODES + 0xD5] = file[CODES + usize::from(b'I')];
    assert_eq!(glyphs(&file, "é’"), glyphs(UNICODE, "TI"));
    assert_eq!(glyphs(&file, "Õ"), glyphs(UNICODE, "Õ"));
}
