use std::cell::Cell;

use glam::vec2;
use greenroom_media::{Color, Rect};
use greenroom_ui::{
    Signal, Skin, Theme, Widget, button, checkbox, column, dialog, drawn, drop_down, progress,
    stack, tabs,
};

use crate::{Player, TIGHT, in_corner};

#[test]
fn a_checkbox_offers_its_other_value() {
    let mut player =
        Player::new(|| in_corner(column([true, false].map(|on| checkbox("A", on, |on| on)))));
    assert_eq!(player.keys("!v<>!"), [false, true]);
    assert_eq!(player.tap([5.0, 5.0]), Some(false));
}

#[test]
fn tabs_change_by_keys_and_taps_and_stop_at_the_ends() {
    let page = Cell::new(0);
    let mut player =
        Player::new(|| in_corner(tabs(["A", "B", "C"], page.get(), |it| it).width(300.0)));
    assert_eq!(player.keys("<>!"), [1, 1]);
    page.set(2);
    assert_eq!(player.keys("<>!"), [1, 0]);
    assert_eq!([99.0, 101.0, 299.0].map(|x| player.tap([x, 5.0])), [Some(0), Some(1), None]);
}

fn sizes() -> Widget<'static, usize> {
    let size = drop_down("Size", ["S", "M", "L"], 1, |it| it).height(20.0).id("size");
    in_corner(column([size, button("Back", 99).height(20.0)]).width(200.0))
}

#[test]
fn a_drop_down_opens_on_its_value_and_gives_the_focus_back() {
    let mut player = Player::new(sizes);
    assert_eq!(player.keys("!vvv!."), [2]);
    assert!(player.ui.has_focus("size"));
    assert_eq!(player.keys("v!"), [99]);
}

#[test]
fn a_drop_down_lies_over_what_is_below_and_closes_without_a_choice() {
    let (own, below, beside) = ([50.0, 10.0], [50.0, 30.0], [300.0, 200.0]);
    let mut player = Player::new(sizes);
    assert_eq!([own, below, below].map(|at| player.tap(at)), [None, Some(0), Some(99)]);
    assert_eq!([own, beside, below].map(|at| player.tap(at)), [None, None, Some(99)]);
    player.tap(own);
    assert_eq!(
        [(); 2].map(|()| player.tick(|it| it.cancel = Signal::TAP).took_cancel),
        [true, false]
    );
    assert_eq!(player.tap(below), Some(99));
}

#[test]
fn a_dialog_keeps_the_input_and_gives_the_focus_back() {
    let is_asking = Cell::new(false);
    let mut player = Player::new(|| {
        let behind = in_corner(column([button("A", 'a'), button("B", 'b')]));
        let question = || dialog([button("No", 'n'), drop_down("", ["Yes"], 0, |_| 'y')]);
        stack([behind].into_iter().chain(is_asking.get().then(question))).theme(&TIGHT)
    });
    assert_eq!(player.keys("v!"), ['b']);
    is_asking.set(true);
    assert_eq!(player.keys("!v!!v!"), ['n', 'y', 'n']);
    let outcome = player.point([5.0, 5.0], Signal::TAP);
    assert!(outcome.choice.is_none() && outcome.took_click);
    is_asking.set(false);
    assert_eq!(player.keys("!"), ['b']);
}

#[test]
fn a_progress_bar_is_filled_as_far_as_its_value() {
    const RED: Theme = {
        let mut theme = TIGHT;
        theme.focused.skin = Skin::flat(Color::hex(0xFF0000), 0.0);
        theme
    };
    let filled = |value| {
        let bar = move || in_corner(progress::<()>(value).width(200.0)).theme(&RED);
        Player::new(bar).draw().runs.iter().find_map(|run| run.clip).map_or(0.0, |it| it.size().x)
    };
    assert_eq!([0.25, 7.0, -1.0, f32::NAN].map(filled), [50.0, 200.0, 0.0, 0.0]);
}

#[test]
fn the_game_draws_in_the_area_that_the_layout_gives() {
    let seen = [Cell::new(Rect::EMPTY), Cell::new(Rect::EMPTY)];
    let menu = || {
        let map = drawn(vec2(800.0, 100.0), |_, area| seen[0].set(area));
        in_corner(column([map, button("", ()).height(30.0).decorate(|_, area| seen[1].set(area))]))
    };
    Player::new(menu).draw();
    let expected =
        [(0.0, 50.0), (50.0, 30.0)].map(|(y, h)| Rect::new(vec2(0.0, y), vec2(400.0, h)));
    assert_eq!(seen.map(Cell::into_inner), expected);
}
