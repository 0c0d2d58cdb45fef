use std::{cell::RefCell, collections::BTreeMap};

use glam::Vec2;
use greenroom_abstractions::{Button, InputEvent, Key, Mouse};
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

/// What the player is doing in this tick, by the names of actions.
///
/// These are bound from the start, until [`Game::bind`](crate::Game::bind) replaces them:
///
/// | Action | Buttons |
/// | --- | --- |
/// | `left`, `right`, `up`, `down` | The arrow keys, and W, A, S and D |
/// | `confirm` | Enter, Space |
/// | `cancel` | Escape |
/// | `click` | The left mouse button |
///
/// A press is seen in exactly one tick, however short it was.
pub struct Input {
    actions: BTreeMap<Name, Action>,
    pub(crate) devices: Devices,
    pointer_motion: Vec2,
    wheel: f32,
    /// The misspelt actions that have been warned about.
    unknown: RefCell<Vec<Name>>,
}

/// What lasts from one tick to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Devices {
    held: Vec<Button>,
    /// The actions that a script holds for this tick.
    scripted: Vec<Name>,
    pointer: Option<Vec2>,
    pub(crate) window: Vec2,
}

#[derive(Default)]
struct Action {
    buttons: Vec<Button>,
    held: bool,
    pressed: bool,
    released: bool,
}

impl Input {
    /// Whether the action is held, or was at any time since the last tick.
    pub fn held(&self, action: impl Into<Name>) -> bool {
        self.action(action.into()).is_some_and(|action| action.held || action.pressed)
    }

    /// Whether the action began since the last tick.
    pub fn pressed(&self, action: impl Into<Name>) -> bool {
        self.action(action.into()).is_some_and(|action| action.pressed)
    }

    /// Whether the action ended since the last tick.
    pub fn released(&self, action: impl Into<Name>) -> bool {
        self.action(action.into()).is_some_and(|action| action.released)
    }

    /// -1, 0 or 1, from two opposite actions.
    pub fn axis(&self, negative: impl Into<Name>, positive: impl Into<Name>) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Where `left`, `right`, `up` and `down` point: a unit vector with +Y down, or zero.
    pub fn direction(&self) -> Vec2 {
        Vec2::new(self.axis("left", "right"), self.axis("up", "down")).normalize_or_zero()
    }

    /// Where the pointer is, in logical pixels, once it has been over the window.
    pub fn pointer(&self) -> Option<Vec2> {
        self.devices.pointer
    }

    /// How far the pointer moved since the last tick.
    pub fn pointer_motion(&self) -> Vec2 {
        self.pointer_motion
    }

    /// How many lines the wheel turned since the last tick, counting away from the player.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    pub(crate) fn bind(&mut self, action: Name, buttons: Vec<Button>) {
        self.actions.insert(action, Action { buttons, ..Action::default() });
    }

    pub(crate) fn action_names(&self) -> Vec<Name> {
        self.actions.keys().copied().collect()
    }

    /// Begins a tick.
    pub(crate) fn advance(&mut self, events: &[InputEvent]) {
        (self.pointer_motion, self.wheel) = (Vec2::ZERO, 0.0);
        for (&name, action) in &mut self.actions {
            // Read from the devices, which may have been restored since the last tick.
            (action.held, action.pressed, action.released) =
                (self.devices.hold(name, action), false, false);
        }
        self.devices.scripted.clear();
        self.note_edges();
        for &event in events {
            self.apply(event);
            self.note_edges();
        }
    }

    fn apply(&mut self, event: InputEvent) {
        let devices = &mut self.devices;
        match event {
            InputEvent::Pressed(button) if !devices.held.contains(&button) => {
                devices.held.push(button)
            }
            InputEvent::Released(button) => devices.held.retain(|&held| held != button),
            InputEvent::FocusLost => devices.held.clear(),
            InputEvent::Action(name) => devices.scripted.push(name),
            InputEvent::PointerMoved(to) => {
                self.pointer_motion += to - devices.pointer.replace(to).unwrap_or(to)
            }
            InputEvent::Wheel(lines) => self.wheel += lines,
            InputEvent::Resized(size) => devices.window = size,
            _ => {}
        }
    }

    fn note_edges(&mut self) {
        for (&name, action) in &mut self.actions {
            let held = self.devices.hold(name, action);
            action.pressed |= held && !action.held;
            action.released |= action.held && !held;
            action.held = held;
        }
    }

    fn action(&self, name: Name) -> Option<&Action> {
        let action = self.actions.get(&name);
        if action.is_none() && !self.unknown.borrow().contains(&name) {
            self.unknown.borrow_mut().push(name);
            log::warn!(
                "there is no action `{name}`: bind it with `Game::bind`; bound: {:?}",
                self.action_names()
            );
        }
        action
    }

    pub(crate) fn with_default_actions() -> Self {
        let keys = |keys: &[Key]| keys.iter().map(|&key| key.into()).collect();
        let defaults = [
            ("left", keys(&[Key::Left, Key::A])),
            ("right", keys(&[Key::Right, Key::D])),
            ("up", keys(&[Key::Up, Key::W])),
            ("down", keys(&[Key::Down, Key::S])),
            ("confirm", keys(&[Key::Enter, Key::Space])),
            ("cancel", keys(&[Key::Escape])),
            ("click", vec![Mouse::Left.into()]),
        ];
        Self {
            actions: defaults
                .map(|(name, buttons)| (Name::new(name), Action { buttons, ..Action::default() }))
                .into(),
            devices: Devices::default(),
            pointer_motion: Vec2::ZERO,
            wheel: 0.0,
            unknown: RefCell::default(),
        }
    }
}

impl Devices {
    fn hold(&self, name: Name, action: &Action) -> bool {
        self.scripted.contains(&name)
            || action.buttons.iter().any(|button| self.held.contains(button))
    }
}
