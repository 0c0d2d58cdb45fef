use glam::{Vec2, vec2};
use greenroom_canvas::Screen;
use greenroom_ui::{
    Anchor, Signal, Theme, Ui, Widget, button, column, panel, slider, space, stack, stepper,
};

use crate::{Player, TIGHT, in_corner};

const NOTHING: Signal = Signal { pressed: false, held: false, released: false };
const A: [f32; 2] = [50.0, 20.0];
const B: [f32; 2] = [50.0, 60.0];
const LOCKED: [f32; 2] = [50.0, 100.0];
const OUTSIDE: [f32; 2] = [300.0, 20.0];

fn menu() -> Widget<'static, char> {
    let buttons = ['a', 'b', 'x'].map(|it| button("", it).height(40.0).enabled(it != 'x'));
    in_corner(panel(buttons).width(100.0))
}

#[test]
fn a_click_must_begin_and_end_on_the_same_button() {
    let mut player = Player::new(menu);
    for (from, to, choice) in
        [(B, B, Some('b')), (A, B, None), (A, OUTSIDE, None), (OUTSIDE, A, None)]
    {
        assert_eq!(player.point(from, Signal::PRESS).choice, None);
        assert_eq!(player.point(to, Signal::RELEASE).choice, choice);
    }
    assert_eq!([B, LOCKED].map(|at| player.tap(at)), [Some('b'), None]);
}

#[test]
fn a_click_belongs_to_where_it_began_until_it_ends() {
    let mut player = Player::new(menu);
    for (from, to, is_taken) in [(A, OUTSIDE, true), (LOCKED, OUTSIDE, true), (OUTSIDE, A, false)] {
        let click = [(from, Signal::PRESS), (to, Signal::HOLD), (to, Signal::RELEASE)];
        assert_eq!(click.map(|(at, signal)| player.point(at, signal).took_click), [is_taken; 3]);
    }
    assert_eq!([A, OUTSIDE].map(|at| player.point(at, NOTHING).took_wheel), [true, false]);
}

#[test]
fn a_moving_mouse_takes_the_focus_and_a_resting_one_does_not() {
    let mut player = Player { pointer: Some(B.into()), ..Player::new(menu) };
    assert_eq!(player.keys(".!"), ['a']);
    player.point([51.0, 60.0], NOTHING);
    assert!(player.ui.focus_moved());
    assert_eq!(player.keys("!^.!"), ['b', 'a']);
}

#[test]
fn a_finger_leaves_no_button_lit_during_play() {
    let mut player = Player { ui: Ui::pointer_only(), ..Player::new(menu) };
    let at_rest = player.draw().sprites;
    player.point(B, Signal::PRESS);
    assert_ne!(player.draw().sprites, at_rest);
    assert_eq!(player.point(B, Signal::RELEASE).choice, Some('b'));
    player.keys("..");
    assert_eq!(player.draw().sprites, at_rest);
}

#[test]
fn a_panel_shields_the_buttons_behind_it() {
    let cover = || panel([space()]).width(100.0).height(40.0).anchor(Anchor::TopLeft);
    let mut player = Player::new(|| in_corner(stack([menu(), cover()])));
    assert_eq!([A, B].map(|at| player.tap(at)), [None, Some('b')]);
}

#[test]
fn a_slider_is_dragged_and_a_stepper_has_two_halves() {
    // Each dial is 144 wide, from 156 to 300.
    let mut player = Player::new(|| {
        let rows = [slider("Music", 0.3, |value| value), stepper("Size", "2", |by| by as f32)];
        in_corner(column(rows.map(|row| row.height(40.0))).width(300.0))
    });
    assert_eq!(player.tap([20.0, 20.0]), None, "its label is not its track");
    let drag = [
        (228.0, Signal::PRESS),
        (200.0, Signal::HOLD),
        (390.0, Signal::HOLD),
        (0.0, Signal::RELEASE),
    ];
    let values = drag.map(|(x, signal)| player.point([x, 20.0], signal).choice);
    assert_eq!(values, [Some(0.5), None, Some(1.0), Some(0.0)]);
    assert_eq!([150.0, 290.0, 20.0].map(|x| player.tap([x, 60.0]).unwrap()), [-1.0, 1.0, 1.0]);
}

#[test]
fn a_menu_on_a_pixel_art_screen_is_drawn_and_clicked_in_the_same_place() {
    const SMALL: Theme = TIGHT.on(Screen::pixel_art(120, 90), 0.5);
    let mut player =
        Player::new(|| in_corner(button("", ()).width(30.0).height(10.0)).theme(&SMALL));
    assert_eq!(player.draw().sprites[0].origin, vec2(20.0, 15.0));
    let taps = [[19.0, 20.0], [21.0, 16.0], [109.0, 44.0], [111.0, 44.0]];
    assert_eq!(taps.map(|at| player.tap(at).is_some()), [false, true, true, false]);

    // At a scale factor of 2 it is six pixels to one, and at 1.25 four.
    player.pointer = Some(Vec2::splat(10.0));
    let taken = [2.0, 1.25]
        .map(|scale| player.tick(|it| (it.scale, it.click) = (scale, Signal::TAP)).choice);
    assert_eq!(taken, [None, Some(())]);
}

#[test]
fn what_overflows_a_screen_cannot_be_clicked_on_the_bars() {
    const SMALL: Theme = TIGHT.on(Screen::pixel_art(120, 90), 0.5);
    let mut player =
        Player::new(|| column([button("", ()).width(120.0).height(200.0)]).theme(&SMALL));
    assert_eq!([280.0, 290.0].map(|y| player.tap([200.0, y])), [Some(()), None]);
}
