//! What the devices are doing, whatever it is bound to.

use std::{cell::RefCell, collections::HashMap};

use glam::Vec2;
use greenroom_abstractions::{Button, Composition, Hardware, InputEvent, Pad};
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use super::virtual_device::VirtualDevice;

/// A stick presses past the first, and releases below the second, so that a tremor does neither.
pub(super) const PRESS: f32 = 0.5;
pub(super) const RELEASE: f32 = 0.35;

/// What lasts from one tick to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Devices {
    pub(super) held: Vec<Button>,
    /// The actions that a script holds for this tick.
    pub(super) scripted: Vec<Name>,
    pub(super) pointer: Option<Vec2>,
    pub(crate) window: Vec2,
    pub(crate) scale: Option<f32>,
    /// The controls that are not at rest, each as far as any gamepad has it.
    tilts: HashMap<Pad, f32>,
    /// The same for each gamepad.
    pub(super) gamepads: Vec<(u8, Pad, f32)>,
    /// In the order in which they came down.
    pub(super) fingers: Vec<(u64, Vec2)>,
    /// The buttons whose press a menu took. The game sees nothing of them until their next press.
    pub(super) swallowed: RefCell<Vec<Button>>,
    /// The seconds until each held action repeats.
    pub(super) repeats: HashMap<Name, f32>,
    /// A second press within one tick, and all that came after it.
    pub(super) waiting: Vec<InputEvent>,
    /// The latest press, which tells what device is in use.
    pub(super) last_press: Option<InputEvent>,
    pub(crate) hardware: Hardware,
    #[serde(skip_serializing_if = "Composition::is_empty")]
    pub(super) composition: Composition,
    #[serde(skip_serializing_if = "VirtualDevice::is_idle")]
    pub(super) virtual_device: VirtualDevice,
    /// In a game with several players, what each of them is doing.
    pub(super) players: Vec<Devices>,
}

impl Devices {
    /// The button that an event would press.
    pub(super) fn press_in(&self, event: InputEvent) -> Option<Button> {
        let button = match event {
            InputEvent::Pressed(button) => button,
            InputEvent::Tilted(control, tilt) | InputEvent::Gamepad(_, control, tilt)
                if tilt > PRESS =>
            {
                control.into()
            }
            InputEvent::Touched(..) if self.fingers.is_empty() => Button::Touch,
            _ => return None,
        };
        (!self.held.contains(&button)).then_some(button)
    }

    /// Takes in an event, and says how far it dragged the pointer.
    pub(super) fn apply(&mut self, event: InputEvent) -> Vec2 {
        if let Some(button) = self.press_in(event) {
            self.held.push(button);
            self.last_press = Some(event);
            self.swallowed.get_mut().retain(|&other| other != button);
        }
        match event {
            InputEvent::Released(button) => self.release(button),
            InputEvent::Tilted(control, tilt) => self.tilt(0, control, tilt),
            InputEvent::Gamepad(gamepad, control, tilt) => self.tilt(gamepad, control, tilt),
            InputEvent::Disconnected(gamepad) => self.release_gamepad(gamepad),
            InputEvent::PointerMoved(to) => return self.point_at(to),
            InputEvent::Touched(finger, at) => return self.touch(finger, at),
            InputEvent::Lifted(finger) => {
                if self.is_pointer(finger) {
                    self.release(Button::Touch);
                }
                self.fingers.retain(|&(other, _)| other != finger);
            }
            InputEvent::FocusLost => {
                (self.held, self.tilts, self.gamepads, self.fingers) = Default::default();
            }
            InputEvent::Action(name) | InputEvent::PlayerAction(_, name) => {
                self.scripted.push(name)
            }
            InputEvent::StillHeld(_, name) if !self.scripted.contains(&name) => {
                self.scripted.push(name)
            }
            InputEvent::Resized(size) => self.window = size,
            InputEvent::Rescaled(scale) => self.scale = Some(scale),
            _ => {}
        }
        Vec2::ZERO
    }

    /// How far a button is down, from 0 to 1.
    pub(super) fn strength(&self, button: Button) -> f32 {
        match button {
            Button::Pad(control) if let Some(&tilt) = self.tilts.get(&control) => tilt,
            _ => self.held.contains(&button).into(),
        }
    }

    /// Copies a player's part of `other`. Unlike `clone_from`, it keeps its memory.
    pub(super) fn copy_player(&mut self, other: &Self) {
        self.held.clone_from(&other.held);
        self.scripted.clone_from(&other.scripted);
        self.tilts.clone_from(&other.tilts);
        self.gamepads.clone_from(&other.gamepads);
        self.fingers.clone_from(&other.fingers);
        self.swallowed.clone_from(&other.swallowed);
        self.repeats.clone_from(&other.repeats);
        self.waiting.clone_from(&other.waiting);
        self.virtual_device.copy(&other.virtual_device);
        (self.pointer, self.last_press) = (other.pointer, other.last_press);
    }

    fn release_gamepad(&mut self, gamepad: u8) {
        while let Some(&(_, control, _)) = self.gamepads.iter().find(|it| it.0 == gamepad) {
            self.tilt(gamepad, control, 0.0);
        }
    }

    fn release(&mut self, button: Button) {
        self.held.retain(|&held| held != button);
    }

    fn tilt(&mut self, gamepad: u8, control: Pad, tilt: f32) {
        self.gamepads.retain(|it| (it.0, it.1) != (gamepad, control));
        if tilt > 0.0 {
            self.gamepads.push((gamepad, control, tilt.min(1.0)));
        }
        let alike = self.gamepads.iter().filter(|it| it.1 == control);
        let tilt = alike.map(|it| it.2).fold(0.0, f32::max);
        self.tilts.insert(control, tilt);
        self.tilts.retain(|_, tilt| *tilt > 0.0);
        if tilt < RELEASE {
            self.release(control.into());
        }
    }

    fn point_at(&mut self, to: Vec2) -> Vec2 {
        to - self.pointer.replace(to).unwrap_or(to)
    }

    fn touch(&mut self, finger: u64, at: Vec2) -> Vec2 {
        match self.fingers.iter_mut().find(|(other, _)| *other == finger) {
            Some((_, place)) => *place = at,
            None => {
                self.fingers.push((finger, at));
                // Coming down somewhere else is no drag.
                self.pointer.take_if(|_| self.fingers.len() == 1);
            }
        }
        if self.is_pointer(finger) { self.point_at(at) } else { Vec2::ZERO }
    }

    fn is_pointer(&self, finger: u64) -> bool {
        self.held.contains(&Button::Touch)
            && self.fingers.first().is_some_and(|first| first.0 == finger)
    }
}
