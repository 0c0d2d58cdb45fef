use greenroom_media::Color;
use greenroom_ui::{Anchor, Skin, Widget, button, column, grid, lines, row, space, stack, text};

use crate::{Player, TIGHT, in_corner};

const MARK: Color = Color::hex(0xFF00FF);

fn marked(widget: Widget<()>) -> Widget<()> {
    widget.skin(Skin::flat(MARK, 0.0))
}

fn block(width: f32, height: f32) -> Widget<'static, ()> {
    marked(column([space().width(width).height(height)]))
}

/// The left, top, width and height of each marked widget.
fn areas(menu: impl Fn() -> Widget<'static, ()> + 'static) -> Vec<[i32; 4]> {
    let marks =
        Player::new(menu).draw().sprites.into_iter().filter(|it| it.tint == MARK.to_bytes());
    marks
        .map(|it| [it.origin.x, it.origin.y, it.across.x, it.down.y].map(|side| side as i32))
        .collect()
}

#[test]
fn a_menu_is_centred_and_anchors_keep_to_the_margin() {
    assert_eq!(areas(|| block(100.0, 50.0)), [[150, 125, 100, 50]]);
    let corners = [Anchor::TopLeft, Anchor::Right, Anchor::Bottom];
    let placed = areas(move || stack(corners.map(|anchor| block(20.0, 10.0).anchor(anchor))));
    assert_eq!(placed, [[16, 16, 20, 10], [364, 145, 20, 10], [190, 274, 20, 10]]);
}

#[test]
fn a_column_stretches_its_widgets_unless_they_are_anchored() {
    let blocks = || [block(50.0, 10.0), block(20.0, 10.0), block(20.0, 10.0).anchor(Anchor::Right)];
    let placed = areas(move || in_corner(column(blocks()).padding(5.0).gap(2.0)));
    assert_eq!(placed, [[5, 5, 50, 10], [5, 17, 50, 10], [35, 29, 20, 10]]);
}

#[test]
fn those_that_grow_share_the_spare_room_without_a_crack() {
    let placed = areas(|| in_corner(row([(); 3].map(|()| block(0.0, 10.0).grow())).width(100.0)));
    assert_eq!(placed, [[0, 0, 33, 10], [33, 0, 34, 10], [67, 0, 33, 10]]);
}

#[test]
fn the_cells_of_a_grid_are_alike() {
    let cells = || [block(10.0, 20.0), block(30.0, 5.0), block(1.0, 1.0)];
    let placed = areas(move || in_corner(grid(2, cells()).gap(4.0)));
    assert_eq!(placed, [[0, 0, 30, 20], [34, 0, 30, 20], [0, 24, 30, 20]]);
}

#[test]
fn text_wraps_to_the_room_that_is_left_and_pushes_the_rest_down() {
    let top_of_next = |width: f32| {
        let beside = move || row([text("one two three").grow(), space().width(40.0)]);
        areas(move || in_corner(column([beside(), block(1.0, 1.0)]).width(width)))[0][1]
    };
    assert_eq!([200.0, 120.0, 90.0].map(top_of_next), [22, 44, 66]);
}

#[test]
fn a_list_gives_way_when_the_window_is_too_short() {
    let menu = || column([block(50.0, 220.0), marked(lines(99, |_| space())), block(50.0, 20.0)]);
    let placed = areas(move || menu().theme(&TIGHT));
    assert_eq!(placed[1..], [[80, 220, 240, 60], [80, 280, 240, 20]]);
}

#[test]
fn a_narrow_button_gives_up_its_padding_before_it_wraps() {
    let height = |width| areas(move || marked(column([button("12", ()).width(width)])))[0][3];
    assert_eq!([80.0, 40.0, 20.0].map(height), [42, 42, 64]);
}
