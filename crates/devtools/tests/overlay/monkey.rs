//! Any input, at any size, on awkward text.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec2;
use greenroom_abstractions::{Button, InputEvent, Key, Mouse, RuntimeEvent};
use greenroom_devtools::{AssetRow, Overlay};
use greenroom_media::{Color, Image};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::rig::Rig;

const AWKWARD: &str = "\0\u{1b}[31m\t\r\n\u{202e}e\u{301}👩‍🚀鍵";

#[derive(Clone, Debug)]
enum Step {
    /// Presses it if it is up, or else releases it.
    Flip(Button),
    Move(f32, f32),
    Type(&'static str),
    Select(&'static str),
    Resize([u32; 2], f32),
    Frame,
}

fn step() -> impl Strategy<Value = Step> {
    let buttons = [
        Key::Backquote.into(),
        Key::W.into(),
        Key::A.into(),
        Mouse::Left.into(),
        Mouse::Right.into(),
    ];
    prop_oneof![
        6 => select(buttons.to_vec()).prop_map(Step::Flip),
        3 => (-0.1..1.1_f32, -0.1..0.7_f32).prop_map(|(x, y)| Step::Move(x, y)),
        3 => select(&["⇥", "⏎", "↑", "↓", "⎋", "⌫", "door(\",", "s", AWKWARD][..]).prop_map(Step::Type),
        1 => select(&Overlay::PANELS[..]).prop_map(Step::Select),
        1 => (select(&[[1, 1], [320, 160], [330, 900], [1000, 330]][..]), select(&[1.0, 2.0][..]))
            .prop_map(|(size, scale)| Step::Resize(size, scale)),
        2 => Just(Step::Frame),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_panics_and_the_game_is_left_with_no_button_down(steps in prop::collection::vec(step(), 60)) {
        let (mut rig, mut down) = (Rig::closed(), BTreeSet::new());
        let text = AWKWARD.repeat(4) + &"w".repeat(200);
        let preview = Some(Arc::new(Image::from_fn([300, 1], |_| Color::WHITE).unwrap()));
        rig.game.assets = vec![AssetRow { name: text.clone(), preview, ..AssetRow::default() }];
        rig.game.events = vec![RuntimeEvent::ModuleRejected { cause: text.clone() }];
        rig.game.trouble = Some(text);
        rig.overlay.open();
        for step in steps {
            match step {
                Step::Flip(button) if down.insert(button) => rig.input_event(InputEvent::Pressed(button)),
                Step::Flip(button) => rig.input_event(InputEvent::Released(down.take(&button).unwrap())),
                Step::Move(x, y) => {
                    let size = rig.view.pixels.as_vec2() / rig.view.scale;
                    rig.input_event(InputEvent::PointerMoved(Vec2::new(x, y) * size));
                }
                Step::Type(keys) => rig.keys(keys),
                Step::Select(panel) => rig.overlay.select(panel),
                Step::Resize(size, scale) => (rig.view.pixels, rig.view.scale) = (size.into(), scale),
                Step::Frame => rig.frame(),
            }
        }
        down.into_iter().for_each(|button| rig.input_event(InputEvent::Released(button)));

        let mut held = BTreeSet::new();
        for event in rig.heard {
            match event {
                InputEvent::Pressed(button) => prop_assert!(held.insert(button)),
                InputEvent::Released(button) => prop_assert!(held.remove(&button)),
                _ => {}
            }
        }
        prop_assert!(held.is_empty());
    }
}
