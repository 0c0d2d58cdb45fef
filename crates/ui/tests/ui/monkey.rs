//! Any menu, under any input.

use glam::Vec2;
use greenroom_ui::{
    Controls, Signal, Widget, button, checkbox, column, dialog, drop_down, grid, list, panel,
    progress, row, scroll, slider, stack, stepper, tabs, text,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::Player;

#[derive(Clone, Debug)]
struct Plan {
    kind: u8,
    number: f32,
    children: Vec<Plan>,
}

impl Plan {
    /// Its choice is whether that choice was allowed.
    fn widget(&self) -> Widget<'_, bool> {
        let (children, number) = (self.children.iter().map(Self::widget), self.number);
        let count = number as usize;
        match self.kind {
            0 => text("a b").text_size(number.min(20.0)),
            1 => button("a", true).width(number),
            2 => button("a", false).enabled(false),
            3 => slider("a", number, |value| (0.0..=1.0).contains(&value)).steps(number as u32),
            4 => stepper("a", "b", |by| by.abs() == 1).height(number),
            5 => list(count, |_| text("a"), move |row| row < count),
            6 => checkbox("a", false, |is_on| is_on).mirrored(number > 30.0),
            7 => tabs(vec!["a"; count % 4], count, move |tab| tab < count % 4),
            8 => drop_down("a", vec!["b"; count % 20], count, move |it| it < count % 20),
            9 => progress(number),
            10 => panel(children).padding(number),
            11 => row(children).gap(number).mirrored(number > 30.0),
            12 => column(children).grow(),
            13 => grid(count, children),
            14 => scroll(children).height(number),
            15 => dialog(children).gap(number),
            _ => stack(children).height(number),
        }
    }
}

fn number() -> impl Strategy<Value = f32> {
    prop_oneof![3 => 0.0..60_f32, 1 => prop::sample::select(vec![0.0, -1.0, 1e6, f32::NAN, f32::INFINITY])]
}

fn plan() -> impl Strategy<Value = Plan> {
    let leaf =
        (0..10_u8, number()).prop_map(|(kind, number)| Plan { kind, number, children: vec![] });
    leaf.prop_recursive(3, 10, 4, |inner| {
        let parts = (10..17_u8, number(), prop::collection::vec(inner, 0..4));
        parts.prop_map(|(kind, number, children)| Plan { kind, number, children })
    })
}

fn controls() -> impl Strategy<Value = Controls> {
    let signal = || {
        let all = vec![Signal::PRESS, Signal::HOLD, Signal::RELEASE, Signal::TAP];
        prop_oneof![Just(Signal::default()), prop::sample::select(all)]
    };
    let pointer = prop::option::weighted(0.9, [100.0..300_f32, 75.0..225_f32]);
    (prop::array::uniform7(signal()), pointer, number()).prop_map(|(signals, pointer, wheel)| {
        let mut it = Controls::new(crate::WINDOW, 0.1);
        [it.click, it.confirm, it.cancel, it.up, it.down, it.left, it.right] = signals;
        (it.pointer, it.wheel) = (pointer.map(Vec2::from), -wheel);
        it
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 384,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn only_allowed_choices_are_made_and_being_stored_changes_nothing(
        plan in plan(),
        ticks in prop::collection::vec(controls(), 1..16),
    ) {
        let (mut kept, mut stored) = (Player::new(|| plan.widget()), Player::new(|| plan.widget()));
        for controls in ticks {
            stored.ui = serde_json::from_str(&serde_json::to_string(&stored.ui).unwrap()).unwrap();
            let outcome = kept.tick(|it| *it = controls);
            prop_assert_ne!(outcome.choice, Some(false));
            prop_assert_eq!(outcome, stored.tick(|it| *it = controls));
        }
        prop_assert_eq!(kept.draw().sprites, stored.draw().sprites);
    }
}
