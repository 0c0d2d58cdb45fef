//! Actions, from every kind of device.

use greenroom::{Bindings, Button, prelude::*};
use greenroom_host::{InputEvent, InputEvent::*, Session};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rig::{Drive, Rig};

/// Writes down what it sees.
#[derive(Default, Serialize, Deserialize)]
struct Witness {
    jumps: u32,
    landings: u32,
    repeats: u32,
    is_jumping: bool,
    direction: Vec2,
    pointer: Option<Vec2>,
    dragged: Vec2,
    clicks: Vec<Vec2>,
    fingers: usize,
    is_rebinding: bool,
}

impl Scene for Witness {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let input = ctx.input();
        self.jumps += u32::from(input.pressed("jump"));
        self.repeats += u32::from(input.repeated("jump"));
        self.landings += u32::from(input.released("jump"));
        (self.is_jumping, self.direction) = (input.held("jump"), input.direction());
        (self.pointer, self.fingers) = (input.pointer(), input.touches().len());
        self.dragged += input.pointer_motion();
        self.clicks.extend(input.pointer().filter(|_| input.pressed("click")));

        let wants_to_rebind = input.pressed("cancel");
        if let Some(button) = input.pressed_button().filter(|_| self.is_rebinding) {
            ctx.rebind("jump", button)?;
            ctx.save_models::<Bindings>("options")?;
            self.is_rebinding = false;
        }
        self.is_rebinding |= wants_to_rebind;
        Ok(())
    }
}

fn game() -> Game {
    Game::new("Witness")
        .bind("jump", [Button::from(Key::J), Pad::North.into()])
        .model(Bindings::default())
        .start(Witness::default())
}

fn tap(button: impl Into<Button> + Copy) -> [InputEvent; 2] {
    [Pressed(button.into()), Released(button.into())]
}

/// What the scene has seen after a tick with these events.
fn tick(session: &mut Session, events: &[InputEvent]) -> Value {
    events.iter().for_each(|&event| session.input(event));
    session.step().expect("the game runs");
    session.state("/scenes/witness#1")
}

#[test]
fn each_tap_is_seen_once_even_when_several_share_a_tick() {
    let Some(mut session) = Rig::new().play(game) else { return };
    let three_taps = [tap(Key::J); 3].concat();
    let jumps = [&three_taps[..], &[], &[], &[], &[]]
        .map(|events| tick(&mut session, events)["jumps"].clone());
    assert_eq!(json!(jumps), json!([1, 2, 3, 3, 3]));
    let seen = tick(&mut session, &[]);
    assert_eq!((&seen["landings"], &seen["is_jumping"]), (&json!(3), &json!(false)));
}

#[test]
fn a_held_action_repeats_after_a_while() {
    let Some(mut session) = Rig::new().play(game) else { return };
    tick(&mut session, &[Pressed(Key::J.into())]);
    let repeats = [17, 1, 6, 1].map(|ticks| {
        session.run(&[&format!("wait({ticks})")]);
        session.state("/scenes/witness#1/repeats")
    });
    assert_eq!(json!(repeats), json!([1, 2, 2, 3]));
}

#[test]
fn losing_the_focus_releases_keys_sticks_and_fingers() {
    let Some(mut session) = Rig::new().play(game) else { return };
    let all = [Pressed(Key::J.into()), Tilted(Pad::LeftStickUp, 1.0), Touched(7, Vec2::ONE)];
    tick(&mut session, &all);
    let state = |seen: Value| {
        json!([seen["is_jumping"], seen["direction"], seen["fingers"], seen["landings"]])
    };
    assert_eq!(state(tick(&mut session, &[])), json!([true, [0.0, -1.0], 1, 0]));
    assert_eq!(state(tick(&mut session, &[FocusLost])), json!([false, [0.0, 0.0], 0, 1]));
}

#[test]
fn a_stick_is_an_axis_and_a_button_that_does_not_tremble() {
    let Some(mut session) = Rig::new().play(game) else { return };
    let seen =
        tick(&mut session, &[Tilted(Pad::LeftStickRight, 0.25), Tilted(Pad::LeftStickDown, 0.75)]);
    assert_eq!(seen["direction"], json!([0.25, 0.75]));
    let seen = tick(
        &mut session,
        &[Tilted(Pad::LeftStickRight, f32::NAN), Tilted(Pad::LeftStickDown, 9.0)],
    );
    assert_eq!(seen["direction"], json!([0.0, 1.0]));

    let jumps = [0.4, 0.55, 0.45, 0.6, 0.1, 0.9]
        .map(|tilt| tick(&mut session, &[Tilted(Pad::North, tilt)])["jumps"].clone());
    assert_eq!(json!(jumps), json!([0, 1, 1, 1, 1, 2]));
}

#[test]
fn only_the_first_finger_is_the_pointer() {
    let Some(mut session) = Rig::new().play(game) else { return };
    tick(&mut session, &[Touched(1, vec2(1.0, 1.0))]);
    let seen = tick(&mut session, &[Touched(2, vec2(5.0, 5.0)), Touched(1, vec2(2.0, 1.0))]);
    assert_eq!((&seen["pointer"], &seen["fingers"]), (&json!([2.0, 1.0]), &json!(2)));
    tick(&mut session, &[Lifted(1), Touched(2, vec2(6.0, 6.0)), Lifted(2)]);

    // Two taps in one tick are two clicks, each in its own place.
    tick(
        &mut session,
        &[Touched(3, vec2(3.0, 3.0)), Lifted(3), Touched(4, vec2(4.0, 4.0)), Lifted(4)],
    );
    let seen = tick(&mut session, &[]);
    assert_eq!(seen["clicks"], json!([[1.0, 1.0], [3.0, 3.0], [4.0, 4.0]]));
    assert_eq!(seen["dragged"], json!([1.0, 0.0]));
}

#[test]
fn a_new_key_replaces_the_old_spares_the_gamepad_and_is_saved() {
    let rig = Rig::new();
    let jumps = |session: &mut Session| {
        [Button::from(Key::J), Key::K.into(), Pad::North.into()].map(|button| {
            let before = tick(session, &[])["jumps"].clone();
            tick(session, &tap(button))["jumps"] != before
        })
    };
    let Some(mut session) = rig.play(game) else { return };
    tick(&mut session, &tap(Key::Escape));
    tick(&mut session, &tap(Key::K));
    assert_eq!(jumps(&mut session), [false, true, true]);
    drop(session);

    let Some(mut session) = rig.play(game) else { return };
    assert_eq!(jumps(&mut session), [true, false, true]);
    session.run(&["load(options)"]);
    assert_eq!(jumps(&mut session), [false, true, true]);
}

#[test]
fn buttons_have_names_for_players() {
    let buttons: [Button; 7] = [
        Key::F11.into(),
        Key::Digit3.into(),
        Key::PageUp.into(),
        Key::Numpad7.into(),
        Key::NumpadAdd.into(),
        Mouse::Left.into(),
        Pad::LeftStickUp.into(),
    ];
    assert_eq!(
        buttons.map(|button| button.to_string()),
        ["F11", "3", "Page up", "Numpad 7", "Numpad add", "Left click", "Pad left stick up"]
    );
}

#[test]
fn gamepads_act_as_one_and_each_lets_go_of_its_own() {
    let Some(mut session) = Rig::new().play(game) else { return };
    let right = Pad::LeftStickRight;
    let both = [0, 1].map(|gamepad| Gamepad(gamepad, Pad::North, 1.0));
    tick(&mut session, &[&both[..], &[Gamepad(1, right, 0.75), Gamepad(0, right, 0.25)]].concat());
    let mut after = |event| {
        let seen = tick(&mut session, &[event]);
        json!([seen["jumps"], seen["is_jumping"], seen["direction"][0]])
    };
    assert_eq!(after(Gamepad(0, Pad::North, 0.0)), json!([1, true, 0.75]));
    assert_eq!(after(Disconnected(1)), json!([1, false, 0.25]));
}

#[test]
fn the_keypads_enter_is_enter_until_something_is_bound_to_it() {
    let jumps = |keys: &'static [Key]| {
        let mut session =
            Rig::new().play(|| game().bind("jump", [Key::Enter]).bind("x", keys.to_vec()))?;
        tick(&mut session, &tap(Key::NumpadEnter));
        let seen = tick(&mut session, &[]);
        Some(json!([seen["jumps"], seen["is_jumping"]]))
    };
    let Some(unbound) = jumps(&[]) else { return };
    assert_eq!(unbound, json!([1, false]));
    assert_eq!(jumps(&[Key::NumpadEnter]), Some(json!([0, false])));
}
