use std::cell::Cell;

use greenroom_ui::{Signal, Ui, Widget, button, column, grid, panel, slider, stepper, text};

use crate::Player;

fn three() -> Widget<'static, char> {
    panel([
        text("Pick one"),
        button("A", 'a'),
        button("B", 'b').enabled(false),
        button("C", 'c').id("c"),
    ])
}

#[test]
fn the_focus_starts_at_the_top_skips_what_is_disabled_and_wraps() {
    assert_eq!(Player::new(three).keys("!v!v!^!<>!"), ['a', 'c', 'a', 'c', 'c']);
}

#[test]
fn a_grid_is_walked_in_two_dimensions_around_its_locked_cells() {
    let rooms = || {
        grid(
            3,
            (1..=9).map(|room| button(room.to_string(), room).enabled(![5, 8, 9].contains(&room))),
        )
    };
    assert_eq!(Player::new(rooms).keys("v!>!^!<!v!v!"), [4, 6, 3, 2, 4, 7]);
}

#[test]
fn a_held_direction_repeats_after_a_while_and_stops_at_the_end() {
    let mut player = Player::new(|| column((0..5).map(|index| button("", index))));
    player.key('v', Signal::PRESS);
    let moved = |_: &i32| (player.key('v', Signal::HOLD), player.ui.focus_moved()).1;
    let moves: Vec<_> = (1..100).filter(moved).collect();
    assert!(matches!(moves[..], [24 | 25, _, 32 | 33]), "{moves:?}");
    assert_eq!(player.keys("!"), [4]);
}

#[test]
fn a_key_that_was_down_before_the_menu_opened_does_nothing() {
    let mut player = Player::new(three);
    for key in "!v".repeat(30).chars() {
        assert_eq!(player.key(key, Signal::HOLD), None);
    }
    assert_eq!(player.keys("!"), ['a']);
}

#[test]
fn only_the_players_moves_count_as_the_focus_moving() {
    let mut player = Player { ui: Ui::with_focus("c"), ..Player::new(three) };
    let moved = ['.', '^', '.', '<', 'v']
        .map(|key| (player.key(key, Signal::TAP), player.ui.focus_moved()).1);
    assert_eq!(moved, [false, true, false, false, true]);
    assert_eq!(player.ui.focused().as_deref(), Some("c"));
}

#[test]
fn the_focus_follows_a_name_and_leaves_a_button_that_is_disabled_for_the_nearest() {
    let (first, last) = (Cell::new(1), Cell::new(3));
    let names = ["0", "1", "2", "3"];
    let item = |index: usize| button("", index).id(names[index]).enabled(index <= last.get());
    let mut player = Player::new(|| column((first.get()..4).map(item)));
    assert_eq!(player.keys("vv!"), [3]);
    first.set(0);
    assert_eq!(player.keys("!"), [3]);
    last.set(2);
    assert_eq!(player.keys("!"), [2]);
}

#[test]
fn left_and_right_change_a_slider_and_a_stepper() {
    let mut player = Player::new(|| {
        column([
            slider("Music", 0.5, |value| value),
            slider("Sound", 1.0, |value| value).steps(4),
            stepper("Size", "Large", |by| by as f32),
        ])
    });
    assert_eq!(player.keys("<>!"), [0.4, 0.6]);
    assert_eq!(player.keys("v<>"), [0.75], "a slider at its end has nothing to say");
    assert_eq!(player.keys("v<>!"), [-1.0, 1.0, 1.0]);
}

#[test]
fn keys_are_left_to_the_game_unless_something_has_the_focus() {
    assert!(Player::new(three).tick(|_| {}).took_keys);
    assert!(!Player::new(|| panel([text::<()>("Score")])).tick(|_| {}).took_keys);

    let mut player = Player { ui: Ui::pointer_only(), ..Player::new(three) };
    assert!(!player.tick(|_| {}).took_keys && player.keys("v!").is_empty());
}

/// A recording has checksums of what is stored, so a menu of the first widgets must store no more.
#[test]
fn a_ui_of_the_first_release_is_read_and_written_as_it_was() {
    let stored = concat!(
        r#"{"ignores_keys":false,"focus":{"named":"c"},"is_confirming":false,"repeat":null,"#,
        r#""grip":null,"pointer":null,"has_ticked":true,"focus_moved":false,"#,
        r#""lists":[[{"list":0},{"offset":4.0,"speed":0.0,"selected":2,"reveal":false}]]}"#,
    );
    let mut player = Player { ui: serde_json::from_str(stored).unwrap(), ..Player::new(three) };
    assert_eq!(player.keys("!^v."), ['c']);
    assert_eq!(serde_json::to_string(&player.ui).unwrap(), stored);
}
