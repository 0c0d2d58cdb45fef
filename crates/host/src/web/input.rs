//! The player's input, from `input.js`, `keyboard.js` and `gamepads.js` in `web/greenroom`.

use glam::vec2;
use greenroom_abstractions::{Button, InputEvent, Name, Rumble};
use serde::de::{DeserializeOwned, value};
use wasm_bindgen::prelude::*;

use super::player::Player;

#[wasm_bindgen(js_namespace = greenroomPage)]
extern "C" {
    fn rumble(gamepad: u8, strong: f32, weak: f32, seconds: f32);
}

#[wasm_bindgen]
impl Player {
    /// Takes a key by the name of its `Key`, and says whether there is one: the page sends them all.
    pub fn key(&mut self, name: &str, is_down: bool) -> bool {
        named(name).map(|key| self.button(Button::Key(key), is_down)).is_some()
    }

    /// Takes a mouse button by its name.
    pub fn click(&mut self, name: &str, is_down: bool) {
        if let Some(button) = named(name) {
            self.button(Button::Mouse(button), is_down);
        }
    }

    /// Takes what the layout has on a key.
    pub fn label(&mut self, name: &str, label: &str) {
        if let Some(key) = named(name) {
            self.session.input(InputEvent::Labelled(key, Name::intern(label)));
        }
    }

    /// Plugs a gamepad in or out.
    pub fn plug(&mut self, gamepad: u8, is_in: bool) {
        let event = if is_in { InputEvent::Connected } else { InputEvent::Disconnected };
        self.session.input(event(gamepad));
    }

    /// Takes a gamepad's control by its name.
    pub fn tilt(&mut self, gamepad: u8, name: &str, tilt: f32) {
        if let Some(control) = named(name) {
            self.session.input(InputEvent::Gamepad(gamepad, control, tilt));
        }
    }

    /// Moves the pointer.
    pub fn point(&mut self, x: f32, y: f32) {
        self.session.input(InputEvent::PointerMoved(vec2(x, y)));
    }

    /// Moves the mouse while its cursor is captured.
    pub fn move_mouse(&mut self, x: f32, y: f32) {
        self.session.input(InputEvent::MouseMoved(vec2(x, y)));
    }

    /// Turns the wheel.
    pub fn wheel(&mut self, lines: f32) {
        self.session.input(InputEvent::Wheel(lines));
    }

    /// Puts a finger down, or moves it.
    pub fn touch(&mut self, finger: u32, x: f32, y: f32) {
        self.session.input(InputEvent::Touched(finger.into(), vec2(x, y)));
    }

    /// Lifts a finger.
    pub fn lift(&mut self, finger: u32) {
        self.session.input(InputEvent::Lifted(finger.into()));
    }

    /// Releases whatever is held.
    pub fn let_go(&mut self) {
        self.session.input(InputEvent::FocusLost);
    }

    pub(super) fn pass_on_rumbles(&mut self) {
        while let Some((gamepad, Rumble { strong, weak, seconds })) = self.session.next_rumble() {
            rumble(gamepad, strong, weak, seconds);
        }
    }

    fn button(&mut self, button: Button, is_down: bool) {
        let event = if is_down { InputEvent::Pressed } else { InputEvent::Released };
        self.session.input(event(button));
    }
}

/// The variant of this name.
pub(super) fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(value::StrDeserializer::<value::Error>::new(name)).ok()
}
