use std::{collections::BTreeMap, sync::Mutex};

use glam::{Affine2, Vec2, vec2};
use greenroom_abstractions::{AssetData, Handle};
use greenroom_canvas::{Align, Canvas, CanvasCache, DrawError, TextStyle};
use greenroom_formats::FontLoader;
use greenroom_media::{DrawList, Font, Name};
use proptest::prelude::*;

use crate::{VIEW, blocks, drawn, record, seeded, sprites};

pub(crate) const LATIN: Handle<Font> = Handle::new("latin.ttf");
const CJK: Handle<Font> = Handle::new("cjk.ttf");
const BLOCKS: TextStyle = TextStyle::at(Vec2::ZERO).size(20.0).fonts(&[LATIN, CJK]);

pub(crate) fn font(file: Vec<u8>) -> AssetData {
    AssetData::new(FontLoader::parse(&file).unwrap())
}

fn fonts() -> BTreeMap<Name, AssetData> {
    [(LATIN.name(), font(blocks::latin())), (CJK.name(), font(blocks::cjk()))].into()
}

fn measure(text: &str, style: TextStyle) -> Vec2 {
    CanvasCache::default().measure_text(&fonts(), text, style)
}

/// The left edge of each block, line by line.
fn lines(text: &str, style: TextStyle) -> Vec<Vec<i32>> {
    let (mut list, assets) = (DrawList::default(), fonts());
    let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0);
    canvas.text(text, style);
    canvas.finish().unwrap();
    // A glyph has a clear border of one pixel.
    let lines = list.sprites.chunk_by(|a, b| (a.origin.y - b.origin.y).abs() < 10.0);
    lines.map(|line| line.iter().map(|it| it.origin.x as i32 + 1).collect()).collect()
}

fn counts(text: &str, width: f32) -> Vec<usize> {
    lines(text, BLOCKS.wrap(width)).iter().map(Vec::len).collect()
}

#[test]
fn text_measures_its_longest_line_and_all_of_its_lines() {
    assert_eq!(measure("", BLOCKS), vec2(0.0, 20.0));
    assert_eq!(measure("AB C  \r\nD", BLOCKS), vec2(40.0, 40.0));
    assert_eq!(measure("A\n\nB", BLOCKS.line_spacing(1.5)), vec2(10.0, 80.0));
    assert_eq!(measure("\tA\u{200D}\u{FEFF}", BLOCKS.size(40.0)), vec2(100.0, 40.0));
}

#[test]
fn pairs_are_kerned_but_not_across_lines() {
    assert_eq!(lines("AVA", BLOCKS), [[0, 6, 16]]);
    assert_eq!(lines("BAV", BLOCKS.wrap(20.0)), [vec![0, 10], vec![0]]);
}

#[test]
fn the_built_in_font_keeps_the_kerning_of_the_original() {
    let width = |text: &str| measure(text, TextStyle::default().size(100.0)).x;
    for [left, right] in [["A", "V"], ["T", "o"], ["Ÿ", "ā"]] {
        assert!(width(&[left, right].concat()) < width(left) + width(right) - 1.0, "{left}{right}");
    }
    assert_eq!(width("HH"), 2.0 * width("H"));
}

#[test]
fn lines_break_between_words_and_only_within_one_that_cannot_fit() {
    assert_eq!(counts("AB CD EFG", 50.0), [4, 3]);
    assert_eq!(counts("AB CD EFG", 49.0), [2, 2, 3]);
    assert_eq!(counts("B CDEFGHIJ", 30.0), [1, 3, 3, 2]);
    assert_eq!(counts("BC\u{A0}DE FG", 80.0), [6]);
    assert_eq!(counts("FG BC\u{A0}DE", 70.0), [2, 4]);
    assert_eq!(counts("BCD", 0.0), [1, 1, 1]);
}

#[test]
fn cjk_breaks_between_characters_and_keeps_punctuation_with_them() {
    assert_eq!(counts("你好世界你好", 80.0), [4, 2]);
    assert_eq!(counts("你好世界。你好", 80.0), [3, 4], "a full stop starts no line");
    assert_eq!(counts("你好世「界」", 80.0), [3, 3], "an opening bracket ends no line");
    assert_eq!(counts("こんにちっは", 80.0), [3, 3], "a small kana starts no line");
    assert_eq!(counts("한국어한국어", 80.0), [4, 2]);
    assert_eq!(counts("你好世BCD", 80.0), [3, 3], "a Latin word stays whole");
}

#[test]
fn lines_are_aligned_and_the_block_is_anchored() {
    let text = "BCDE \nFG";
    assert_eq!(lines(text, BLOCKS.align(Align::Center))[1], [10, 20]);
    assert_eq!(lines(text, BLOCKS.align(Align::Right).wrap(100.0))[1], [80, 90]);
    assert_eq!(lines(text, BLOCKS.centered().moved_to(vec2(100.0, 50.0)))[0], [80, 90, 100, 110]);
}

#[test]
fn each_character_comes_from_the_first_font_that_has_it() {
    assert_eq!(lines("A你A", BLOCKS), [[0, 10, 30]]);
    assert_eq!(lines("ABA", BLOCKS.fonts(&[CJK, LATIN])), [[0, 20, 30]]);
    assert_eq!(measure("é", BLOCKS).x, measure("é", BLOCKS.fonts(&[])).x);
}

#[test]
fn a_font_that_is_not_loaded_is_reported_and_the_text_still_shows() {
    let mut list = DrawList::default();
    let error = record(&mut list, |canvas| canvas.text("AB", BLOCKS)).unwrap_err();
    assert!(matches!(&error, DrawError::Asset(_)) && error.to_string().contains("latin.ttf"));
    assert_eq!(list.sprites.len(), 2);
}

#[test]
fn a_missing_glyph_is_a_box_and_is_warned_about_once() {
    struct Recorder(Mutex<Vec<String>>);
    impl log::Log for Recorder {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            self.0.lock().unwrap().push(record.args().to_string());
        }
        fn flush(&self) {}
    }
    static LOG: Recorder = Recorder(Mutex::new(Vec::new()));
    log::set_logger(&LOG).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let (mut list, assets, cache) = (DrawList::default(), fonts(), CanvasCache::default());
    for text in ["☃", "☃", "A☃"] {
        let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0).with_cache(&cache);
        canvas.text(text, BLOCKS);
        canvas.finish().unwrap();
        assert_eq!(list.sprites.len(), text.chars().count());
    }
    let flood: String = ('\u{A000}'..'\u{A400}').collect();
    cache.measure_text(&assets, flood, BLOCKS.fonts(&[Handle::new("yi.ttf")]));

    let log = LOG.0.lock().unwrap().clone();
    let count = |part: &str| log.iter().filter(|line| line.contains(part)).count();
    assert_eq!(count("'☃' (U+2603)"), 1);
    assert_eq!(count("tried `yi.ttf`, the built-in font"), 63, "64 characters are named in all");
}

#[test]
fn a_scale_factor_gives_glyphs_at_the_size_of_the_display() {
    let (mut list, assets) = (DrawList::default(), BTreeMap::new());
    let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.5);
    canvas.text("Sharp", vec2(3.3, 4.4));
    canvas.finish().unwrap();

    let larger = drawn(|canvas| canvas.text("Sharp", TextStyle::at(vec2(5.0, 6.6)).size(24.0)));
    assert_eq!((list.sprites.len(), &list.sprites), (5, &larger.sprites));
    for sprite in sprites(&list) {
        let [_, _, width, height] = sprite.source.map(f32::from);
        assert_eq!(
            (sprite.origin.fract(), sprite.across + sprite.down),
            (Vec2::ZERO, vec2(width, height))
        );
    }
}

#[test]
fn only_what_is_in_view_is_recorded_and_endless_text_is_cut_off() {
    let list = drawn(|canvas| canvas.text("line\n".repeat(5000), vec2(0.0, -50_000.0)));
    assert!((4 * 8..4 * 16).contains(&list.sprites.len()), "{}", list.sprites.len());

    let endless = std::fmt::from_fn(|f| {
        loop {
            f.write_str("\n")?
        }
    });
    let height = CanvasCache::default().measure_text(&fonts(), endless, BLOCKS).y;
    assert_eq!(height, 20.0 * CanvasCache::MAX_TEXT as f32);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn wrapping_loses_nothing_and_fits_and_its_own_width_wraps_alike(
        text in "[AVB 你。「한]{0,24}",
        width in 60.0..200_f32,
    ) {
        let size = measure(&text, BLOCKS.wrap(width));
        prop_assert!(size.x <= width + 0.1);
        prop_assert_eq!(measure(&text, BLOCKS.wrap(size.x)).y, size.y);
        let shown: usize = lines(&text, BLOCKS.wrap(width).size(10.0)).iter().map(Vec::len).sum();
        prop_assert_eq!(shown, text.chars().filter(|&it| it != ' ').count());
    }

    #[test]
    fn no_text_or_number_gives_a_panic_or_a_broken_sprite(
        text in "[a-zé\\n\\t\u{0}\u{301}\u{202E}😀 ]{0,6}",
        [size, wrap, spacing, x, zoom] in prop::array::uniform5(crate::shapes::awkward()),
    ) {
        let list = drawn(|canvas| {
            canvas.set_view(Affine2::from_scale(Vec2::splat(zoom)));
            canvas.text(&text, TextStyle::at(vec2(x, 0.0)).size(size).wrap(wrap).line_spacing(spacing));
        });
        prop_assert!(list.sprites.iter().all(|it| it.origin.is_finite()));
    }

    #[test]
    fn a_damaged_font_gives_no_panic(damage in prop::collection::vec(any::<(usize, u8)>(), 1..24)) {
        let mut file = blocks::cjk();
        let length = file.len();
        damage.into_iter().for_each(|(at, byte)| file[at % length] = byte);
        let Ok(font) = FontLoader::parse(&file) else { return Ok(()) };
        let mut list = DrawList::default();
        let assets = BTreeMap::from([(CJK.name(), AssetData::new(font))]);
        let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0);
        canvas.text("A你한", TextStyle::default().size(4.0).fonts(&[CJK]));
        prop_assert!(canvas.finish().is_ok());
    }
}
