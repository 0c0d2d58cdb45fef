//! How much work text makes, counted in allocations and in characters that are shaped.

use greenroom_abstractions::AssetData;
use greenroom_canvas::{Canvas, Span, TextStyle};
use greenroom_formats::FontLoader;
use greenroom_media::Color;
use proptest::prelude::*;

use crate::{
    seeded,
    typeset::{ARABIC, BLOCKS, EMOJI, NOTO, Page, STYLE},
};

#[test]
fn unchanged_text_is_not_shaped_again_whatever_its_colour_size_and_reveal() {
    let mut page = Page::new(&[]);
    let shaped = page.count_shaping(BLOCKS);
    for frame in 0..20_u8 {
        let style = STYLE.size(20.0 + f32::from(frame)).reveal(frame.into());
        let color = Color::rgb(f32::from(frame) / 20.0, 0.0, 0.0);
        page.draw(|canvas| {
            canvas.text(frame, TextStyle::default());
            canvas.text("BCD", style.color(color));
            canvas.rich_text(&[Span::text("EF").color(color)], style);
            canvas.carets("BCD", style);
        });
        assert_eq!(shaped(), if frame == 0 { 5 } else { 0 });
    }
}

#[test]
fn a_clock_allocates_nothing_once_it_is_warm() {
    let mut page = Page::new(&[ARABIC]);
    page.cache.set_fallback_fonts(&[ARABIC]);
    let draw = |canvas: &mut Canvas, time: u32| {
        let clock = format_args!("{:02}:{:02}", time / 60, time % 60);
        canvas.text(clock, TextStyle::default());
        canvas.text(
            format_args!("TIME {time:04} LEFT"),
            STYLE.wrap(100.0).outline(1.0, Color::BLACK),
        );
        canvas.text(format_args!("الوقت \u{2068}{clock}\u{2069}"), TextStyle::default());
        canvas.rich_text(&[Span::text("الوقت "), Span::value(&clock).size(30.0)], STYLE);
    };
    // Every digit is shown in every place, so that it has its bitmaps.
    for digit in 0..10 {
        page.draw(|canvas| {
            [671 * digit, 1111 * digit % 6000, 61 * digit]
                .into_iter()
                .for_each(|it| draw(canvas, it))
        });
    }
    let frames = || (0..600).for_each(|time| _ = page.draw(|canvas| draw(canvas, time)));
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn a_thousand_marks_on_a_letter_are_cut_short() {
    let mut page = Page::new(&[NOTO]);
    let (shaped, text) = (page.count_shaping(NOTO), format!("q{}x", "\u{308}".repeat(1000)));
    assert_eq!(page.text(&text, STYLE.fonts(&[NOTO])).list.sprites.len(), 33);
    assert_eq!(shaped(), 33);
}

#[test]
fn control_characters_take_no_room() {
    let mut page = Page::new(&[]);
    let text = "B\0\u{7}\u{8}\u{1B}\u{1C}\u{7F}\u{9B}\u{2066}\u{202C}\u{FEFF}C";
    assert_eq!(page.text(text, STYLE).lefts(), [0, 10]);
}

#[test]
fn wrapping_shapes_each_character_a_bounded_number_of_times() {
    let mut page = Page::new(&[]);
    let shaped = page.count_shaping(BLOCKS);
    for piece in
        ["AV", "A\u{AD}V", "AV\u{200B}\u{200B}\u{200B}", "AV \u{5D0}(", "\u{202B}\u{2067}A"]
    {
        for width in [0.0, 95.0, 9000.0] {
            let text = piece.repeat(500);
            page.measure(&text, STYLE.wrap(width));
            assert!((1..20 * text.chars().count()).contains(&shaped()), "{piece:?} in {width}");
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_mixture_of_scripts_and_controls_has_a_cell_for_each_cluster(
        text in "[f i\\t\u{AD}\u{301}سلم\u{651}\u{5D0}1(\u{200D}\u{202E}\u{2067}\u{2069}🍎\u{FE0F}\u{1C}]{0,12}",
        width in 0.0..60_f32,
    ) {
        let (mut page, style) = (Page::new(&[NOTO, ARABIC, EMOJI]), STYLE.size(4.0).fonts(&[NOTO, ARABIC, EMOJI]));
        page.text(&text, style.wrap(width / 5.0));
        let stops = page.cache.carets(&page.assets, &text, style).stops().len();
        prop_assert_eq!(stops, greenroom_canvas::count_clusters(&text) + 1);
    }

    #[test]
    fn damage_to_layout_colour_or_variation_tables_gives_no_panic(
        mut file in prop::sample::select(vec![
            include_bytes!("fonts/noto-hebrew.ttf").to_vec(),
            include_bytes!("fonts/colored.ttf").to_vec(),
            include_bytes!("fonts/variable.ttf").to_vec(),
        ]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..12),
    ) {
        damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut file) = byte);
        let (Ok(font), mut page) = (FontLoader::parse(&file), Page::new(&[])) else { return Ok(()) };
        page.assets.insert(BLOCKS.name(), AssetData::new(font));
        page.text("I🟥🟦🟧 שָׁלוֹם", STYLE.size(4.0).outline(1.0, Color::BLACK));
        prop_assert!(page.list.sprites.iter().all(|it| it.origin.is_finite()));
    }
}
