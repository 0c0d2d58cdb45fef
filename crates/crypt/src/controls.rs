//! What the player can ask for in a room, and with which buttons.

use greenroom::{Button, Input, prelude::*};
use serde::{Deserialize, Serialize};

use crate::rules::{Direction, Move};

/// What the player asks for, by whatever device.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Move(Move),
    Undo,
    Restart,
    Pause,
}

/// The actions that the player can rebind, each with its label. Menus have actions of their own, so
/// no choice of keys can shut the player out of the options.
pub(crate) const ACTIONS: [(&str, &str, Order); 8] = [
    ("step_up", "Up", step(Direction::Up)),
    ("step_down", "Down", step(Direction::Down)),
    ("step_left", "Left", step(Direction::Left)),
    ("step_right", "Right", step(Direction::Right)),
    ("turn_left", "Turn ↺", Order::Move(Move::TurnLeft)),
    ("turn_right", "Turn ↻", Order::Move(Move::TurnRight)),
    ("undo", "Undo", Order::Undo),
    ("restart", "Restart", Order::Restart),
];

pub(crate) const fn step(direction: Direction) -> Order {
    Order::Move(Move::Step(direction))
}

/// A plain function is a plugin.
pub(crate) fn plugin(game: Game) -> Game {
    fn any(keys: &[Key], pad: &[Pad]) -> Vec<Button> {
        keys.iter().map(|&key| key.into()).chain(pad.iter().map(|&it| it.into())).collect()
    }
    game.bind("step_up", any(&[Key::Up, Key::W], &[Pad::Up, Pad::LeftStickUp]))
        .bind("step_down", any(&[Key::Down, Key::S], &[Pad::Down, Pad::LeftStickDown]))
        .bind("step_left", any(&[Key::Left, Key::A], &[Pad::Left, Pad::LeftStickLeft]))
        .bind("step_right", any(&[Key::Right, Key::D], &[Pad::Right, Pad::LeftStickRight]))
        .bind("turn_left", any(&[Key::Q], &[Pad::LeftBumper]))
        .bind("turn_right", any(&[Key::E], &[Pad::RightBumper]))
        .bind("undo", any(&[Key::Z, Key::Backspace], &[Pad::West]))
        .bind("restart", any(&[Key::R], &[Pad::North]))
        .bind("pause", any(&[Key::Escape], &[Pad::Start]))
        .system(Device::Keyboard)
}

/// What the keys or the gamepad ask for in this tick.
pub(crate) fn orders(input: &Input) -> Vec<Order> {
    let repeating = ACTIONS.iter().filter(|(action, ..)| input.repeated(*action));
    let pause = input.pressed("pause").then_some(Order::Pause);
    repeating.map(|&(.., order)| order).chain(pause).collect()
}

/// What the player used last. It decides which controls the screen shows.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Device {
    Keyboard,
    Gamepad,
    /// A mouse or a finger.
    Pointer,
}

impl System for Device {
    fn update(&mut self, ctx: &mut Context) -> Result {
        *self = ctx.input().pressed_button().map_or(*self, Self::of);
        Ok(())
    }
}

impl Device {
    fn of(button: Button) -> Self {
        match button {
            Button::Key(_) => Self::Keyboard,
            Button::Pad(_) => Self::Gamepad,
            _ => Self::Pointer,
        }
    }

    /// A short name for the action's first button on this device. A pointer is told of the keys.
    pub(crate) fn button_name(self, input: &Input, action: &'static str) -> String {
        let device = if self == Self::Pointer { Self::Keyboard } else { self };
        let Some(&button) = input.buttons(action).iter().find(|&&it| Self::of(it) == device) else {
            return "-".into();
        };
        match button {
            Button::Key(Key::Up) | Button::Pad(Pad::Up) => "↑".into(),
            Button::Key(Key::Down) | Button::Pad(Pad::Down) => "↓".into(),
            Button::Key(Key::Left) | Button::Pad(Pad::Left) => "←".into(),
            Button::Key(Key::Right) | Button::Pad(Pad::Right) => "→".into(),
            Button::Pad(Pad::LeftBumper) => "LB".into(),
            Button::Pad(Pad::RightBumper) => "RB".into(),
            _ => button.to_string(),
        }
    }
}
