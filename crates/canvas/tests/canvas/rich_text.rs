//! Spans, icons, outlines, shadows and the typewriter.

use std::collections::BTreeSet;

use glam::{Affine2, Vec2, vec2};
use greenroom_abstractions::{AssetData, Handle};
use greenroom_canvas::{Span, TextStyle, count_clusters};
use greenroom_media::{Color, Filter, Image};
use proptest::prelude::*;

use crate::{
    record, seeded,
    shapes::awkward,
    typeset::{ARABIC, Page, STYLE},
};

const RED: Color = Color::rgb(1.0, 0.0, 0.0);
const COIN: Handle<Image> = Handle::new("coin.png");

fn tints(page: &Page) -> Vec<[u8; 4]> {
    page.list.sprites.iter().map(|it| it.tint).collect()
}

#[test]
fn spans_share_a_baseline_and_a_line_grows_to_fit_them() {
    let spans = [Span::text("B"), Span::value(&7).size(40.0).color(RED), Span::text("\nC")];
    let mut page = Page::new(&[]);
    page.draw(|canvas| canvas.rich_text(&spans, STYLE));
    assert_eq!(page.areas(), [[0, 16, 8, 16], [10, 0, 16, 32], [0, 40, 8, 16]]);
    assert_eq!(tints(&page), [[255; 4], [255, 0, 0, 255], [255; 4]]);
    assert_eq!(page.cache.measure_rich_text(&page.assets, &spans, STYLE), vec2(30.0, 60.0));
}

#[test]
fn a_change_of_colour_does_not_part_joined_letters() {
    let mut page = Page::new(&[ARABIC]);
    let whole = page.text("عليكم", STYLE.fonts(&[ARABIC])).lefts();
    let spans = [Span::text("عل").fonts(&[ARABIC]).color(RED), Span::text("يكم").fonts(&[ARABIC])];
    assert_eq!(page.draw(|canvas| canvas.rich_text(&spans, STYLE)).lefts(), whole);
    assert_eq!(tints(&page).iter().map(|it| it[1]).collect::<Vec<_>>(), [255, 255, 255, 0, 0]);
}

#[test]
fn an_icon_takes_its_place_in_the_line_and_wraps_with_it() {
    let mut page = Page::new(&[]);
    page.assets.insert(COIN.name(), AssetData::new(Image::from_fn([6, 4], |_| RED).unwrap()));
    let spans = [Span::text("B "), Span::icon(COIN), Span::text("C")];
    let mut corners = |style: TextStyle| {
        page.draw(|canvas| canvas.rich_text(&spans, style));
        page.list.sprites.iter().map(|it| (it.origin, it.across + it.down)).collect::<Vec<_>>()
    };
    let line = corners(STYLE);
    assert_eq!((line[1].0.x, line[2]), (49.0, (vec2(20.0, 0.0), vec2(30.0, 20.0))));
    assert_eq!(corners(STYLE.wrap(45.0))[2].0, vec2(0.0, 20.0));
    assert_eq!([2, 3].map(|shown| corners(STYLE.reveal(shown)).len()), [1, 2]);

    let lost = record(&mut page.list, |canvas| canvas.rich_text(&spans, Vec2::ZERO));
    assert!(lost.unwrap_err().to_string().contains("coin.png"));
}

#[test]
fn revealed_text_is_where_it_will_end_up() {
    let (mut page, text) = (Page::new(&[]), "BC\u{301} DEF \u{5D0}\u{5D1}");
    let style = STYLE.wrap(50.0).centered().moved_to(vec2(100.0, 100.0));
    let whole = page.text(text, style).areas();
    assert_eq!(count_clusters(text), 9);
    for (clusters, shown) in [(0, &[][..]), (4, &[0, 1, 2]), (8, &[0, 1, 2, 3, 4, 6])] {
        let expected: Vec<_> = shown.iter().map(|&it| whole[it]).collect();
        assert_eq!(page.text(text, style.reveal(clusters)).areas(), expected);
    }
}

#[test]
fn shadows_lie_behind_outlines_and_those_behind_all_glyphs() {
    let style = STYLE.outline(2.0, RED).shadow(vec2(3.0, 5.0), Color::BLACK);
    let mut page = Page::new(&[]);
    page.text("BC", style.color(Color::WHITE.with_alpha(0.4)));
    let expected = [[1, 3, 12, 20], [11, 3, 12, 20], [-2, -2, 12, 20], [8, -2, 12, 20]];
    assert_eq!(page.areas()[..4], expected);
    assert_eq!(tints(&page)[1..5], [[0, 0, 0, 102], [102, 0, 0, 102], [102, 0, 0, 102], [102; 4]]);
    assert_eq!(page.measure("BC", style), page.measure("BC", STYLE));
    assert_eq!(page.list.runs.len(), 1);
}

#[test]
fn crisp_text_is_solid_pixels_of_the_view() {
    let mut page = Page::new(&[]);
    page.draw(|canvas| {
        canvas.set_view(Affine2::from_scale(Vec2::splat(3.0)));
        canvas
            .text("Pixel art", TextStyle::at(vec2(2.3, 1.4)).size(11.0).crisp().outline(0.3, RED));
    });
    let run = &page.list.runs[0];
    let alphas: BTreeSet<_> = run.image.pixels().iter().map(|pixel| pixel[3]).collect();
    assert_eq!(
        (alphas, run.filter, page.list.sprites.len()),
        ([0, 255].into(), Filter::Nearest, 16)
    );
    assert_eq!(page.areas()[0][2], page.areas()[8][2] + 2 * 3);
    assert_eq!(page.pixel(0, vec2(0.2, 0.5))[3], 255, "a thin outline is a whole pixel");
    for sprite in &page.list.sprites {
        assert_eq!(
            (sprite.origin % 3.0, sprite.across.x),
            (Vec2::ZERO, 3.0 * f32::from(sprite.source[2]))
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_number_gives_a_panic_or_a_broken_sprite(
        [size, span, outline, shadow, wrap] in prop::array::uniform5(awkward()),
        is_crisp: bool,
    ) {
        let style = STYLE.size(size).wrap(wrap).outline(outline, RED).shadow(vec2(shadow, 1.0), RED);
        let spans = [Span::text("B\u{AD}"), Span::text("\u{5D0} C").size(span)];
        let mut page = Page::new(&[]);
        page.draw(|canvas| canvas.rich_text(&spans, if is_crisp { style.crisp() } else { style }));
        prop_assert!(page.list.sprites.iter().all(|it| (it.origin + it.across + it.down).is_finite()));
    }
}
