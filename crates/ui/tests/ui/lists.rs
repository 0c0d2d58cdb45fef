use std::cell::{Cell, RefCell};

use glam::{Vec2, vec2};
use greenroom_media::Rect;
use greenroom_ui::{Signal, Widget, button, column, lines, list, text};

use crate::{Player, in_corner};

/// Five rows show.
fn rows(count: usize) -> Widget<'static, usize> {
    in_corner(
        list(count, |row| text(row.to_string()), |row| row).id("list").width(200.0).height(100.0),
    )
}

fn top_row(player: &mut Player<usize>) -> usize {
    player.tap([50.0, 1.0]).unwrap()
}

#[test]
fn a_hundred_thousand_rows_cost_what_the_visible_ones_do() {
    let cost = |count: usize| {
        let made = RefCell::new(Vec::new());
        let row = |row| (made.borrow_mut().push(row), text("Row")).1;
        let mut player =
            Player::new(|| in_corner(list(count, row, |row| row).id("list").height(100.0)));
        player.ui.select("list", count / 2);
        player.keys(".");
        player.draw();
        made.take();
        let allocated = allocation_counter::measure(|| _ = (player.keys("."), player.draw()));
        (made.take(), allocated.count_total)
    };
    let (short, long) = (cost(100), cost(100_000));
    assert_eq!(long.0, [49_996, 49_997, 49_998, 49_999, 50_000]);
    assert_eq!(long.1, short.1);
}

#[test]
fn keys_walk_the_rows_and_then_leave_the_list() {
    let mut player = Player::new(|| in_corner(column([rows(7), button("Back", 99)])));
    assert_eq!(player.keys("!vvvvvv!v!^!"), [0, 6, 99, 6]);
    assert_eq!(top_row(&mut player), 2);
}

#[test]
fn the_wheel_scrolls_and_stops_at_the_ends() {
    let mut player = Player { pointer: Some(vec2(50.0, 50.0)), ..Player::new(|| rows(100)) };
    for (lines, top) in [(-3.0, 6), (1.0, 4), (50.0, 0), (-1e9, 95), (f32::NAN, 95)] {
        player.tick(|controls| controls.wheel = lines);
        assert_eq!(top_row(&mut player), top);
    }
}

#[test]
fn a_drag_scrolls_without_choosing_and_a_fling_coasts_until_it_is_caught() {
    let mut player = Player::new(|| rows(1000));
    player.point([50.0, 90.0], Signal::PRESS);
    (0..30).for_each(|_| _ = player.point([50.0, 30.0], Signal::HOLD));
    assert_eq!(player.point([50.0, 30.0], Signal::RELEASE).choice, None);
    assert_eq!(top_row(&mut player), 3);

    player.point([50.0, 90.0], Signal::PRESS);
    player.point([50.0, 60.0], Signal::HOLD);
    player.point([50.0, 30.0], Signal::RELEASE);
    player.keys("..........");
    assert_eq!(player.tap([50.0, 1.0]), None, "that tap only stops it");
    let caught = top_row(&mut player);
    player.keys("..........");
    assert!(caught > 9 && caught == top_row(&mut player), "{caught}");
}

#[test]
fn a_tap_may_wobble() {
    let mut player = Player::new(|| rows(100));
    player.point([50.0, 38.0], Signal::PRESS);
    assert_eq!(player.point([52.0, 42.0], Signal::RELEASE).choice, Some(1));
}

#[test]
fn the_thumb_reaches_the_last_of_a_billion_rows() {
    let mut player = Player::new(|| rows(1_000_000_000));
    player.point([195.0, 5.0], Signal::PRESS);
    player.point([300.0, 250.0], Signal::RELEASE);
    assert_eq!(player.tap([50.0, 99.0]), Some(999_999_999));
}

#[test]
fn a_list_that_shrinks_never_gives_a_row_that_is_gone() {
    let count = Cell::new(100);
    let mut player = Player::new(|| rows(count.get()));
    player.ui.select("list", 500);
    assert_eq!(player.keys("!"), [99]);
    count.set(3);
    player.draw();
    assert_eq!((player.keys("!"), player.tap([50.0, 90.0])), (vec![2], None));
    count.set(0);
    assert_eq!((player.keys("v!"), player.tap([50.0, 1.0])), (vec![], None));
}

#[test]
fn lines_scroll_by_keys_and_choose_nothing() {
    let first = Cell::new(usize::MAX);
    let line = |row: usize| (first.set(first.get().min(row)), text("Line")).1;
    let mut player = Player::<()>::new(|| in_corner(lines(50, line).height(100.0)));
    assert!(player.keys("vvv!").is_empty());
    player.draw();
    assert_eq!((first.get(), player.tap([50.0, 10.0])), (3, None));
}

#[test]
fn a_row_that_is_too_long_is_cut_off_before_the_scroll_bar() {
    let long =
        || in_corner(list(9, |_| text("long ".repeat(40)), |row| row).width(200.0).height(100.0));
    let clips: Vec<_> = Player::new(long).draw().runs.iter().filter_map(|run| run.clip).collect();
    assert_eq!(clips[0], Rect::new(Vec2::ZERO, vec2(200.0, 100.0)));
    assert!(clips.len() > 1 && clips[1..].iter().all(|clip| clip.max.x == 178.0), "{clips:?}");
}
