//! Scripts, fallback, weights and colour.

use glam::{Vec2, vec2};
use greenroom_abstractions::Handle;
use greenroom_canvas::{TextStyle, missing_characters};
use greenroom_media::{Color, Font, Name};

use crate::typeset::{ARABIC, BLOCKS, EMOJI, NOTO, Page, STYLE};

const VARIABLE: Handle<Font> = Handle::new("variable.ttf");
const COLORED: Handle<Font> = Handle::new("colored.ttf");

/// Each row is what `hb-shape` gave: a font, a text, its em, its width, and each glyph's id and place.
#[test]
fn glyphs_are_those_of_harfbuzz_and_in_its_places() {
    let rows: Vec<_> = include_str!("fonts/shaped.txt").lines().collect();
    assert_eq!(rows.len(), 14);
    for row in rows {
        let [file, text, em, width, glyphs] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let fonts = [Handle::named(Name::intern(file))];
        let (mut page, style) =
            (Page::new(&fonts), TextStyle::at(vec2(50.0, 50.0)).size(100.0).fonts(&fonts));
        let pixels =
            |units: &str| 100.0 * units.parse::<f32>().unwrap() / em.parse::<f32>().unwrap();
        assert!((page.measure(text, style).x - pixels(width)).abs() < 0.01, "{text}");

        let (font, areas) =
            (fonts[0].get(&page.assets).unwrap().clone(), page.text(text, style).areas());
        assert_eq!(areas.len(), glyphs.split(' ').count(), "{text}");
        for (glyph, area) in glyphs.split(' ').zip(areas) {
            let [id, x, y] = glyph.split(',').collect::<Vec<_>>()[..] else { panic!() };
            let Some(outline) = font.face.outline(id.parse().unwrap(), Font::REGULAR) else {
                assert_eq!(fonts, [EMOJI]);
                continue;
            };
            let pen =
                50.0 + vec2(pixels(x), 100.0 * (font.ascent + font.line_gap / 2.0) - pixels(y));
            // Devanagari has a glyph with no shape.
            let Some(ink) = outline.bounds() else { continue };
            let [left, top, width, height] = area.map(|it| it as f32);
            assert!(vec2(left, top).abs_diff_eq(pen + ink.min * 100.0, 2.0), "{text}: {glyph}");
            assert!(vec2(width, height).abs_diff_eq(ink.size() * 100.0, 2.0), "{text}: {glyph}");
        }
    }
}

#[test]
fn a_letter_and_its_marks_come_from_one_font() {
    let mut page = Page::new(&[NOTO]);
    let both = STYLE.fonts(&[BLOCKS, NOTO]);
    assert_eq!(page.measure("T", both).x, 10.0);
    assert_eq!(page.measure("T\u{323}", both).x, page.measure("T\u{323}", STYLE.fonts(&[NOTO])).x);
    assert_ne!(page.measure("T\u{323}", both).x, 10.0);
    assert_eq!(page.text("T\u{5B8}", both).areas(), [[0, 0, 8, 16]], "no font has this mark");
}

#[test]
fn fallback_fonts_serve_all_text_and_change_nothing_else() {
    let mut page = Page::new(&[ARABIC, NOTO]);
    let (plain, own) = (TextStyle::default(), TextStyle::default().fonts(&[ARABIC]));
    let (latin, boxes) = (page.measure("office", plain), page.measure("السلام", plain));
    page.cache.set_fallback_fonts(&[Handle::new("not loaded"), NOTO, ARABIC]);
    assert_eq!(page.measure("office", plain), latin);
    assert_eq!(page.measure("السلام", plain), vec2(page.measure("السلام", own).x, latin.y));
    assert_ne!(page.measure("السلام", plain), boxes);
    assert_eq!(page.text("السلام", plain).lefts(), page.text("السلام", own).lefts());
}

#[test]
fn missing_characters_are_those_that_would_not_be_drawn() {
    let arabic = ARABIC.get(&Page::new(&[ARABIC]).assets).unwrap().clone();
    assert!(arabic.has('س') && !arabic.has('ש'));
    assert_eq!(
        missing_characters("Zoe\u{308}\n\u{2068}سلام\u{2069}\u{A0}שש☃", &[arabic]),
        ['ש', '☃']
    );
}

#[test]
fn a_variable_font_is_regular_unless_another_weight_is_asked_for() {
    let (mut page, style) = (Page::new(&[VARIABLE]), STYLE.size(100.0).fonts(&[VARIABLE]));
    assert_eq!(page.text("II", style).areas(), [[0, 0, 40, 80], [40, 0, 40, 80]]);
    for (weight, width) in [(0, 10), (100, 10), (700, 70), (2000, 90)] {
        let areas = page.text("II", style.weight(weight)).areas();
        assert_eq!(areas, [[0, 0, width, 80], [width, 0, width, 80]], "{weight}");
    }
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break() {
    let (mut page, text) = (Page::new(&[NOTO]), "BCD\u{AD}EF\u{AD}GHI\u{AD}");
    let mut lefts = |width| page.text(text, STYLE.wrap(width)).lefts();
    assert_eq!(lefts(80.0), [0, 10, 20, 30, 40, 50, 60, 70]);
    assert_eq!(lefts(60.0), [0, 10, 20, 30, 40, 50, 0, 10, 20]);
    assert_eq!(lefts(59.0), [0, 10, 20, 30, 0, 10, 20, 30, 40], "the hyphen needs room too");
    let style = STYLE.fonts(&[NOTO]);
    assert_eq!(page.text("of\u{AD}fice", style).areas(), page.text("office", style).areas());
}

#[test]
fn a_line_that_parts_a_ligature_is_shaped_again() {
    let (mut page, style) = (Page::new(&[NOTO]), STYLE.fonts(&[NOTO]));
    let narrow = style.wrap(page.measure("off", style).x);
    assert_eq!(page.text("offi", narrow).areas(), page.text("off\ni", style).areas());
}

#[test]
fn emoji_keep_their_colours_and_lend_no_digits() {
    let (mut page, style) = (Page::new(&[EMOJI]), STYLE.size(40.0).fonts(&[EMOJI]));
    page.text("🍎1", style.color(Color::rgba(0.0, 0.0, 1.0, 0.4)));
    let [red, green, blue, alpha] = page.pixel(0, vec2(0.45, 0.65));
    assert!(red > 200 && green < 120 && blue < 90 && alpha == 255, "{red} {green} {blue}");
    let tints: Vec<_> = page.list.sprites.iter().map(|it| it.tint).collect();
    assert_eq!(tints, [[102; 4], [0, 0, 102, 102]]);
    assert_eq!(page.measure("1 1", style).x, page.measure("1 1", style.fonts(&[])).x);
    let keycap = "1\u{FE0F}\u{20E3}";
    assert_eq!(page.measure(keycap, style.fonts(&[BLOCKS, EMOJI])).x, page.measure("🍎", style).x);
}

#[test]
fn colour_glyphs_are_painted_in_layers_gradients_and_composites() {
    let mut page = Page::new(&[COLORED]);
    page.text("🟥🟦🟧", STYLE.size(100.0).fonts(&[COLORED]));
    assert_eq!(page.areas(), [[0, 0, 80, 80], [80, 0, 80, 80], [160, 0, 80, 80]]);
    let halves = |glyph| [0.25, 0.75].map(|x| page.pixel(glyph, Vec2::new(x, 0.5)));
    assert_eq!(halves(0), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    // The middles of the pixels 19 and 60, of 80.
    assert_eq!(halves(1), [[193, 0, 62, 255], [62, 0, 193, 255]]);
    assert_eq!((halves(2)[0], halves(2)[1][3]), ([255, 0, 0, 255], 0));
}
