//! What goes back to the player: prompts that fit their device, and rumble.

use std::fmt::{self, Display};

use greenroom_abstractions::{Button, InputEvent, Request, Result, Rumble};
use greenroom_media::Name;

use super::Input;
use crate::Context;

/// Something that input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard.
    Keyboard,
    /// The mouse.
    Mouse,
    /// The touch screen.
    Touch,
    /// A gamepad, which keeps its number for as long as the game runs.
    Gamepad(u8),
}

impl Input {
    /// The device on which a button was last pressed, once one has been.
    pub fn last_device(&self) -> Option<Device> {
        Some(match self.devices.last_press? {
            press if let Some((gamepad, ..)) = press.tilt() => Device::Gamepad(gamepad),
            InputEvent::Pressed(Button::Key(_)) => Device::Keyboard,
            InputEvent::Pressed(Button::Mouse(_)) => Device::Mouse,
            _ => Device::Touch,
        })
    }

    /// The button to show for an action: its first on the kind of device that was last used, or else
    /// its first of all. The keyboard and the mouse count as one kind.
    pub fn prompt(&self, action: impl Into<Name>) -> Option<Button> {
        let device = self.last_device().unwrap_or(Device::Keyboard);
        let buttons = self.buttons(action);
        let fitting = buttons.iter().find(|button| match device {
            Device::Keyboard | Device::Mouse => matches!(button, Button::Key(_) | Button::Mouse(_)),
            Device::Touch => matches!(button, Button::Touch),
            Device::Gamepad(_) => matches!(button, Button::Pad(_)),
        });
        fitting.or(buttons.first()).copied()
    }
}

/// Devices.
impl Context {
    /// What to call a button. For a key it is what the player's layout has there, if that is known:
    /// `Key::W` is "Z" on a French keyboard.
    pub fn label(&self, button: impl Into<Button>) -> impl Display + 'static {
        let button = button.into();
        let own = if let Button::Key(key) = button {
            self.input.devices.hardware.label(key)
        } else {
            None
        };
        fmt::from_fn(move |f| match own {
            Some(label) => label.fmt(f),
            None => button.fmt(f),
        })
    }

    /// The gamepads that are plugged in.
    pub fn gamepads(&self) -> impl Iterator<Item = Device> {
        self.input.devices.hardware.gamepads().map(Device::Gamepad)
    }

    /// Shakes the gamepad that the player is using, if it is one. With [`Players`](crate::Players),
    /// it shakes everyone's.
    pub fn rumble(&mut self, rumble: Rumble) {
        for player in 0..self.input.player_count() {
            self.shake(player, rumble);
        }
    }

    /// Shakes one player's gamepad.
    pub fn rumble_for(&mut self, player: usize, rumble: Rumble) -> Result {
        self.player(player)?;
        self.shake(player, rumble);
        Ok(())
    }

    fn shake(&mut self, player: usize, rumble: Rumble) {
        if let Some(Device::Gamepad(gamepad)) = self.input.parts()[player].last_device() {
            self.outbox.requests.push(Request::Rumble(gamepad, rumble.clamped()));
        }
    }
}
