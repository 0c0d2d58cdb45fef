//! Menus in a right-to-left language, and on a phone.

use glam::{Vec2, vec2};
use greenroom_canvas::Screen;
use greenroom_ui::{Signal, Theme, Widget, button, column, grid, list, row, slider, text};

use crate::{Player, TIGHT, in_corner};

fn mirrored<C: 'static>(menu: fn() -> Widget<'static, C>) -> Player<'static, C> {
    Player { is_right_to_left: true, ..Player::new(menu) }
}

#[test]
fn rows_grids_and_anchors_are_mirrored_unless_they_say_otherwise() {
    let mut player = mirrored(|| {
        let pair = |a, b| [a, b].map(|it| button("", it).width(50.0).height(20.0));
        in_corner(column([
            row(pair('a', 'b')),
            grid(2, pair('c', 'd')),
            row(pair('<', '>')).mirrored(false),
        ]))
    });
    assert_eq!(player.keys("!<!"), ['a', 'b']);
    let taps = [10.0, 30.0, 50.0].map(|y| [320.0, 380.0].map(|x| player.tap([x, y]).unwrap()));
    assert_eq!(taps, [['b', 'a'], ['d', 'c'], ['<', '>']]);
}

#[test]
fn a_mirrored_slider_grows_to_the_left() {
    // Its dial is from 100 to 244.
    let mut player = mirrored(|| in_corner(slider("Music", 0.5, |it| it).width(300.0)));
    assert_eq!(player.keys("<>"), [0.6, 0.4]);
    assert_eq!([101.0, 243.0, 350.0].map(|x| player.tap([x, 5.0])), [Some(1.0), Some(0.0), None]);
}

#[test]
fn a_mirrored_list_has_its_text_at_the_right_and_its_bar_at_the_left() {
    let mut player =
        mirrored(|| in_corner(list(99, |_| text("l"), |it| it).width(200.0).height(100.0)));
    let drawn = player.draw();
    assert!(
        drawn.sprites.iter().any(|it| (380.0..390.0).contains(&it.origin.x) && it.origin.y < 20.0)
    );
    assert_eq!([395.0, 205.0].map(|x| player.tap([x, 5.0])), [Some(0), None]);
}

#[test]
fn a_theme_for_touch_has_targets_of_44_pixels_on_any_phone() {
    const THEME: Theme =
        TIGHT.on(Screen::pixel_art(256, 144), 0.5).for_touch(Screen::pixel_art(144, 256));
    let phones = [
        (390.0, 844.0, 3.0),
        (320.0, 568.0, 2.0),
        (412.0, 915.0, 2.625),
        (844.0, 390.0, 3.0),
        (390.0, 844.0, 1.0),
    ];
    for (width, height, scale) in phones {
        let mut player = Player::new(|| button("", ()).width(5.0).theme(&THEME));
        let mut hits = |at| {
            let outcome = player.tick(|it| {
                (it.window, it.scale, it.pointer, it.click) =
                    (vec2(width, height), scale, Some(at), Signal::TAP);
            });
            outcome.choice.is_some()
        };
        let sides = [Vec2::X, Vec2::Y].map(|axis| {
            (-60..60).filter(|&by| hits(vec2(width, height) / 2.0 + axis * by as f32)).count()
        });
        assert!(sides.iter().all(|side| (44..48).contains(side)), "{sides:?} on {width}×{height}");
    }
}
