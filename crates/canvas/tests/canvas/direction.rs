//! Right-to-left text, and carets.

use greenroom_canvas::{Align, Carets, TextDirection, TextStyle};
use proptest::prelude::*;

use crate::{
    seeded,
    typeset::{NOTO, Page, STYLE},
};

fn carets(text: &str, style: TextStyle) -> Carets {
    let page = Page::new(&[NOTO]);
    page.cache.carets(&page.assets, text, style)
}

/// The characters of a line of blocks, from left to right.
fn seen(text: &str, style: TextStyle) -> String {
    let carets = carets(text, style);
    let left = |at, it: char| Some(carets.selection(at..at + it.len_utf8()).next()?.start as i32);
    let mut all: Vec<_> =
        text.char_indices().filter_map(|(at, it)| Some((left(at, it)?, it))).collect();
    all.sort_unstable();
    // As Latin letters, so that an editor shows the expected order.
    all.into_iter()
        .map(|(_, it)| "אבג".find(it).map_or(it, |at| char::from(b'a' + at as u8 / 2)))
        .collect()
}

#[test]
fn words_keep_their_own_direction_within_the_paragraph() {
    let (hebrew, mixed) = ("\u{5D0}\u{5D1}\u{5D2}", "\u{5D0}\u{5D1} 12 XY");
    assert_eq!(seen(&format!("XY {hebrew} Z"), STYLE), "XY cba Z");
    assert_eq!(seen(mixed, STYLE), "XY 12 ba");
    assert_eq!(seen(mixed, STYLE.direction(TextDirection::LeftToRight)), "12 ba XY");
    assert_eq!(seen("XY-", STYLE.direction(TextDirection::RightToLeft)), "-XY");
    assert_eq!(seen(&format!("\u{2068}{hebrew}\u{2069} 12"), STYLE), "cba 12", "an isolate");
}

#[test]
fn a_right_to_left_paragraph_wraps_in_reading_order_and_lies_at_the_right() {
    let (mut page, text) = (Page::new(&[]), "\u{5D0}\u{5D1}\u{5D2} \u{5D0}\nXY");
    assert_eq!(page.text(text, STYLE.wrap(45.0)).lefts(), [15, 25, 35, 35, 0, 10]);
    assert_eq!(page.text(text, STYLE.wrap(45.0).align(Align::Left)).lefts(), [0, 10, 20, 0, 0, 10]);
}

#[test]
fn the_built_in_font_mirrors_brackets() {
    let (mut page, turned) =
        (Page::new(&[]), TextStyle::default().direction(TextDirection::RightToLeft));
    let plain = page.text("([", TextStyle::default()).list.sprites.clone();
    assert_eq!(page.text("])", turned).list.sprites, plain);
}

#[test]
fn a_caret_stays_beside_the_text_that_runs_the_paragraphs_way() {
    let stops =
        |text| carets(text, STYLE).stops().map(|it| (it.index, it.x as i32)).collect::<Vec<_>>();
    assert_eq!(stops(""), [(0, 0)]);
    assert_eq!(stops("X\u{5D0}\u{5D1}Y "), [(0, 0), (1, 10), (3, 20), (5, 30), (6, 40), (7, 50)]);
    assert_eq!(stops("\u{5D0}XY "), [(0, 30), (2, 20), (3, 10), (4, 0), (5, -10)]);

    let line = carets("X\u{5D0}\u{5D1}\u{5D2}Y", STYLE);
    assert_eq!(line.selection(0..3).collect::<Vec<_>>(), [0.0..10.0, 30.0..40.0]);
    assert_eq!([-99.0, 28.0, f32::INFINITY].map(|x| line.index_at(x)), [0, 3, 8]);
}

#[test]
fn a_caret_enters_a_ligature_but_not_a_cluster() {
    let stops: Vec<_> = carets("ffiq\u{323}\u{308}", STYLE.fonts(&[NOTO])).stops().collect();
    assert!(stops.iter().map(|it| it.index).eq([0, 1, 2, 3, 8]));
    assert!((stops[1].x * 3.0 - stops[3].x).abs() < 0.01 && stops[1].x > 0.0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_stop_is_found_by_its_place_and_selections_add_up(text in "[XY12 \u{5D0}\u{5D1}-]{0,10}", cut in 0..20_usize) {
        let line = carets(&text, STYLE);
        let covered = |bytes| line.selection(bytes).map(|it| it.end - it.start).sum::<f32>();
        prop_assert_eq!(covered(0..cut) + covered(cut..99), 10.0 * text.chars().count() as f32);
        for stop in line.stops() {
            prop_assert_eq!(line.x_of(line.index_at(stop.x)), stop.x);
        }
        prop_assert!(line.stops().map(|it| it.index).eq(text.char_indices().map(|it| it.0).chain([text.len()])));
    }
}
