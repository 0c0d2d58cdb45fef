//! The font that every game has.

use std::{collections::BTreeMap, env, fs};

use glam::{UVec2, Vec2};
use greenroom_canvas::{Canvas, CanvasCache, TextStyle};
use greenroom_media::DrawList;
use proptest::prelude::*;

use crate::{
    built_in_file,
    text::{LATIN, font},
};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/text/built_in.bin");

#[test]
fn its_file_is_made_from_noto_sans_and_carries_the_notices() {
    let made = built_in_file::bytes();
    if env::var_os("UPDATE_FONT").is_some() {
        fs::write(PATH, &made).unwrap();
    }
    assert!(fs::read(PATH).unwrap() == made, "run this with UPDATE_FONT=1");
    for notice in ["Copyright 2012 Google Inc.", "Apache License", "Modified from Noto Sans"] {
        assert!(String::from_utf8_lossy(&made).contains(notice), "{notice}");
    }
}

#[test]
fn it_draws_each_letter_as_noto_sans_does() {
    let assets = BTreeMap::from([(LATIN.name(), font(notosans::REGULAR_TTF.into()))]);
    let letters = ('!'..='_').chain('a'..='~').chain('À'..='ž');
    let text: String = letters.flat_map(|it| [it, '\n']).collect();
    let [ours, original] = [&[][..], &[LATIN]].map(|fonts| {
        let mut list = DrawList::default();
        let mut canvas = Canvas::new(&mut list, &assets, UVec2::splat(16_000), 1.0);
        canvas.text(&text, TextStyle::at(Vec2::ZERO).size(24.0).fonts(fonts));
        canvas.finish().unwrap();
        list
    });
    assert_eq!((ours.sprites.len(), &ours.sprites), (284, &original.sprites));
    for (ours, original) in ours.runs.iter().zip(&original.runs) {
        let mut pixels = ours.image.pixels().iter().zip(original.image.pixels());
        assert!(pixels.all(|(a, b)| a[3].abs_diff(b[3]) <= 8));
    }
}

#[test]
fn it_joins_a_letter_and_its_accent() {
    let drawn = |text| crate::drawn(|canvas| canvas.text(text, Vec2::ZERO)).sprites;
    assert_eq!(drawn("Zoe\u{308} A\u{30A}s"), drawn("Zoë Ås"));
    let width =
        |text| CanvasCache::default().measure_text(&BTreeMap::new(), text, <_>::default()).x;
    assert_eq!(width("q\u{308}"), width("q"), "an accent that no font has is left out");
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// Naming fonts, even none, brings in Unicode's tables.
    #[test]
    fn a_plain_label_is_set_the_same_without_the_tables(
        text in "([AVé \\r\\n\\t\u{AD}\u{85}\u{308}\u{323}你]|👩\u{1F3FD}\u{200D}🚀|❤\u{FE0F}){0,10}",
    ) {
        let [plain, full] = [TextStyle::default(), TextStyle::default().fonts(&[])].map(|style| {
            let stops: Vec<_> = CanvasCache::default().carets(&BTreeMap::new(), &text, style).stops().collect();
            (stops, crate::drawn(|canvas| canvas.text(&text, style)).sprites)
        });
        prop_assert_eq!(plain, full);
    }
}
