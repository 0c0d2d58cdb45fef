use std::cell::Cell;

use glam::vec2;
use greenroom_ui::{Signal, Ui, Widget, button, column, drawn, panel, scroll, slider, space};

use crate::{Player, in_corner};

fn buttons(count: usize) -> impl Iterator<Item = Widget<'static, usize>> {
    (0..count).map(|nth| button("", nth).height(50.0))
}

/// The window has room for six of the twenty.
fn tall() -> Widget<'static, usize> {
    in_corner(panel(buttons(20)).width(200.0))
}

#[test]
fn a_menu_that_is_too_tall_follows_the_focus() {
    let mut player = Player::new(tall);
    assert_eq!(player.keys("vvvvvvv!"), [7]);
    assert_eq!([10.0, 290.0].map(|y| player.tap([50.0, y])), [Some(2), Some(7)]);
    assert_eq!(player.keys("^^^^^^^^!"), [19]);
    assert_eq!(player.tap([50.0, 290.0]), Some(19));
}

#[test]
fn a_focus_that_the_game_sets_is_brought_into_view() {
    let menu = || in_corner(panel(buttons(20).chain([button("", 20).id("last")])).width(200.0));
    let mut player = Player { ui: Ui::with_focus("last"), ..Player::new(menu) };
    player.keys(".");
    assert_eq!(player.tap([50.0, 295.0]), Some(20));
}

#[test]
fn the_wheel_and_a_drag_scroll_it_without_a_choice() {
    let mut player = Player { pointer: Some(vec2(50.0, 10.0)), ..Player::new(tall) };
    player.tick(|controls| controls.wheel = -2.5);
    assert_eq!(player.tap([50.0, 10.0]), Some(2));
    player.point([50.0, 280.0], Signal::PRESS);
    (0..30).for_each(|_| _ = player.point([50.0, 80.0], Signal::HOLD));
    assert_eq!(player.point([50.0, 80.0], Signal::RELEASE).choice, None);
    assert_eq!(player.tap([50.0, 10.0]), Some(6));
}

#[test]
fn a_finger_that_scrolls_over_a_slider_leaves_it_alone() {
    let sliders = || (0..20).map(|_| slider("", 0.0, |value| value).height(50.0));
    let mut player = Player::new(|| in_corner(panel(sliders()).width(156.0)));
    let mut swipe = |to| {
        let steps = [([72.0, 220.0], Signal::PRESS), (to, Signal::HOLD), (to, Signal::RELEASE)];
        steps.map(|(at, signal)| player.point(at, signal).choice)
    };
    assert_eq!(swipe([144.0, 222.0]), [None, Some(1.0), Some(1.0)]);
    assert_eq!(swipe([72.0, 220.0]), [None, None, Some(0.5)]);
    assert_eq!(swipe([74.0, 100.0]), [None; 3]);
}

#[test]
fn a_scrolling_panel_gives_way_and_hides_what_is_out_of_view() {
    let menu =
        || in_corner(column([scroll(buttons(20)), button("", 99).height(50.0)]).width(200.0));
    let mut player = Player::new(menu);
    assert_eq!([240.0, 260.0].map(|y| player.tap([50.0, y])), [Some(4), Some(99)]);
    assert_eq!(player.keys("^!v!v!^!v!"), [19, 99, 0, 99, 0]);
    assert_eq!(player.keys("vvvvvv!"), [6]);
}

#[test]
fn keys_reach_what_is_only_read() {
    let top_after = |keys, has_button: bool| {
        let top = Cell::new(0.0);
        let menu = || {
            let story = drawn(vec2(100.0, 900.0), |_, area| top.set(area.min.y));
            let end = if has_button { button("", ()) } else { space() };
            in_corner(panel([story, end.height(20.0)]))
        };
        let mut player = Player::new(menu);
        player.keys(keys);
        player.draw();
        top.get()
    };
    assert_eq!([top_after("vvv", false), top_after(".^^^", true)], [-60.0, -560.0]);
}

#[test]
fn a_menu_that_only_reaches_into_its_padding_stands_still() {
    let top_after_the_wheel = |last: f32| {
        let menu = || {
            in_corner(
                panel(buttons(5).chain([button("", 5).height(last)])).padding(20.0).width(200.0),
            )
        };
        let mut player = Player { pointer: Some(vec2(50.0, 60.0)), ..Player::new(menu) };
        player.tick(|controls| controls.wheel = -9.0);
        player.tap([50.0, 60.0])
    };
    assert_eq!([30.0, 31.0].map(top_after_the_wheel), [Some(0), Some(1)]);
}
