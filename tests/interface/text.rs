use greenroom::prelude::*;

use crate::rig::{CJK, LATIN, check, painted, white};

/// At this size a Latin block is 8 by 16 pixels and advances by 10. A CJK one is 18 wide.
const BLOCKS: TextStyle = TextStyle::at(Vec2::ZERO).size(20.0).fonts(&[LATIN, CJK]);
const SIZE: UVec2 = uvec2(100, 64);

#[test]
fn text_is_kerned_wrapped_and_aligned_to_the_pixel() {
    let expected =
        white(SIZE, &[[14, 2, 14, 16], [30, 2, 8, 16], [20, 22, 8, 16], [30, 22, 8, 16]]);
    check("wrapped", &expected, 1, |canvas| {
        canvas.text("AVB CD", BLOCKS.moved_to(vec2(4.8, 2.2)).wrap(35.0).align(Align::Right));
    });
}

#[test]
fn cjk_comes_from_the_fallback_font_and_wraps_by_its_own_rules() {
    let blocks =
        [[0, 0, 8, 16], [10, 0, 18, 16], [0, 20, 18, 16], [20, 20, 18, 16], [0, 40, 18, 16]];
    check("cjk", &white(SIZE, &blocks), 1, |canvas| canvas.text("A你好。한", BLOCKS.wrap(55.0)));
}

#[test]
fn text_is_as_sharp_at_any_scale() {
    for (scale, [left, width, height, advance]) in
        [(0.5, [2, 4, 8, 5]), (1.5, [5, 12, 24, 15]), (3.0, [10, 24, 48, 30])]
    {
        let expected = white(SIZE, &[[left, 0, width, height], [left + advance, 0, width, height]]);
        check("scaled", &expected, 1, move |canvas| {
            canvas.set_view(Affine2::from_scale(Vec2::splat(scale)));
            canvas.text("BC", BLOCKS.moved_to(vec2(3.3, 0.1)));
        });
    }
}

#[test]
fn a_missing_glyph_is_a_hollow_box() {
    let sides = [[10, 8, 50, 7], [10, 73, 50, 7], [10, 8, 7, 72], [53, 8, 7, 72]];
    check("missing", &white(uvec2(70, 90), &sides), 1, |canvas| {
        canvas.text("☃", BLOCKS.size(100.0))
    });
}

#[test]
fn a_glyph_larger_than_a_page_is_enlarged() {
    let draw =
        |canvas: &mut Canvas| canvas.text("B", BLOCKS.size(2000.0).moved_to(vec2(-750.0, -1570.0)));
    for (_, picture) in painted(SIZE, draw) {
        let at = |x: usize, y: usize| picture.pixels()[y * SIZE.x as usize + x][0];
        assert_eq!([at(45, 25), at(55, 25), at(45, 35)], [255, 0, 0]);
    }
}
