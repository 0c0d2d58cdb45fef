use greenroom_abstractions::{
    InputEvent::{Lifted, PointerMoved, Pressed, Released, Touched, Wheel},
    Key, Mouse, Pad,
};

use crate::rig::{OUTSIDE, Rig};

#[test]
fn opening_lets_go_of_the_games_keys_and_hides_the_later_ones() {
    let (mut rig, walk) = (Rig::closed(), Key::W.into());
    rig.input_event(Pressed(walk));
    rig.tap(Key::Backquote);
    assert_eq!(std::mem::take(&mut rig.heard), [Pressed(walk), Released(walk)]);

    rig.input_event(Released(walk));
    rig.input_event(Pressed(Key::A.into()));
    rig.tap(Pad::South);
    rig.tap(Key::Backquote);
    rig.input_event(Released(Key::A.into()));
    rig.tap(walk);
    let south = Pad::South.into();
    assert_eq!(rig.heard, [Pressed(south), Released(south), Pressed(walk), Released(walk)]);
}

#[test]
fn escape_gives_the_game_the_keys_and_leaves_the_panels_open() {
    let mut rig = Rig::open();
    rig.input_event(Pressed(Key::Escape.into()));
    rig.keys("half a line⎋");
    rig.input_event(Released(Key::Escape.into()));
    rig.tap(Key::W);
    assert_eq!(rig.heard, [Pressed(Key::W.into()), Released(Key::W.into())]);
    assert!(rig.find("Scenes").is_some() && rig.find("half a line").is_none());
}

#[test]
fn the_pointer_belongs_to_what_it_is_over_or_to_where_its_drag_began() {
    let (mut rig, left) = (Rig::open(), Mouse::Left.into());
    let tab = rig.find("Frame").unwrap();
    for event in
        [PointerMoved(tab), Wheel(1.0), Pressed(left), PointerMoved(OUTSIDE), Released(left)]
    {
        rig.input_event(event);
    }
    assert_eq!(rig.heard, []);

    let drag = [Pressed(left), PointerMoved(tab), Released(left)];
    drag.into_iter().for_each(|event| rig.input_event(event));
    assert_eq!(rig.heard, [&[PointerMoved(OUTSIDE)][..], &drag].concat());
    assert!(rig.find("draw calls").is_none() && !rig.overlay.has_keyboard());
}

#[test]
fn a_finger_on_a_card_clicks_and_one_beside_it_reaches_the_game() {
    let mut rig = Rig::open();
    let tab = rig.find("Frame").unwrap();
    for event in [Touched(1, tab), Touched(2, OUTSIDE), Lifted(1), Touched(2, tab), Lifted(2)] {
        rig.input_event(event);
        rig.frame();
    }
    assert_eq!(rig.heard, [Touched(2, OUTSIDE), Touched(2, tab), Lifted(2)]);
    assert!(rig.find("draw calls").is_some());
}

#[test]
fn with_the_overlay_closed_a_click_goes_through_the_banner() {
    let mut rig = Rig::closed();
    rig.game.trouble = Some("error: a typo".into());
    let banner = rig.find("a typo").unwrap();
    rig.click(banner);
    let left = Mouse::Left.into();
    assert_eq!(rig.heard, [PointerMoved(banner), Pressed(left), Released(left)]);
}
