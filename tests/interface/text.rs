use greenroom::prelude::*;
use greenroom_tests::Comparison;

use crate::rig::{CJK, LATIN, RENDERERS, Rig, area, check, painted, picture, white};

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

#[test]
fn an_outline_is_as_wide_as_was_asked_and_round_at_the_corners() {
    let block = area([20, 10, 24, 48]);
    let expected = picture(SIZE, |at| {
        // From the middle of the nearest pixel of the block.
        let distance = at.distance(at.clamp(block.min + 0.5, block.max - 0.5));
        if block.contains(at) { 0.0 } else { (5.0 - distance).clamp(0.0, 1.0) }
    });
    check("outline", &expected, 1, |canvas| {
        let style = BLOCKS.size(60.0).moved_to(vec2(20.0, 10.0)).color(Color::BLACK);
        canvas.text("B", style.outline(4.0, Color::WHITE));
    });
}

#[test]
fn a_games_fallback_fonts_are_loaded_for_it_and_outlast_a_load_and_a_rewind() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Sign;

    impl Scene for Sign {
        fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
            canvas.background(Color::BLACK);
            canvas.text("你", TextStyle::at(Vec2::ZERO).size(20.0));
            Ok(())
        }
    }

    let game = || Game::new("Sign").fallback_fonts(&[LATIN]).fallback_fonts(&[CJK]).start(Sign);
    let Some(mut rig) = Rig::start(game, RENDERERS[0], SIZE) else { return };
    for command in ["wait(3)", "save(here)", "load(here)", "wait(3)", "rewind(1)"] {
        rig.session.exec(command).unwrap();
        // The line is still that of the built-in font, whose baseline is 21 pixels down.
        Comparison::new(&rig.screenshot(), &white(SIZE, &[[0, 5, 18, 16]]), 1)
            .assert_at_most(0, command);
    }
}
