use std::cell::Cell;

use greenroom_abstractions::{Button, Key, Mouse, Pad};
use greenroom_media::Name;
use greenroom_ui::Signal;

use super::Devices;

/// The seconds before a held action first repeats, and between later repeats.
const DELAY: f32 = 0.3;
const INTERVAL: f32 = 0.12;

/// One action in this tick. All of it follows from the [`Devices`] and the tick's events.
#[derive(Default)]
pub(super) struct Action {
    /// The buttons that the game bound.
    pub(super) defaults: Vec<Button>,
    /// The buttons in effect: the player's, or else the game's.
    pub(super) buttons: Vec<Button>,
    pub(super) signal: Signal,
    pub(super) is_repeated: bool,
    /// The button that holds it, or was the last to.
    pub(super) cause: Option<Button>,
    /// Whether a menu has taken it.
    pub(super) is_taken: Cell<bool>,
}

impl Action {
    pub(super) fn new(buttons: Vec<Button>) -> Self {
        Self { defaults: buttons.clone(), buttons, ..Self::default() }
    }

    pub(super) fn begin_tick(&mut self, name: Name, devices: &Devices, rebound: Option<&[Button]>) {
        rebound.unwrap_or(&self.defaults).clone_into(&mut self.buttons);
        (self.cause, self.is_taken) = Default::default();
        self.follow(name, devices);
        self.signal = Signal { held: self.signal.held, ..Signal::default() };
    }

    /// Notes whether the action has just begun or ended.
    pub(super) fn follow(&mut self, name: Name, devices: &Devices) {
        let holder = self.buttons.iter().copied().find(|button| devices.held.contains(button));
        let held = holder.is_some() || devices.scripted.contains(&name);
        self.signal.pressed |= held && !self.signal.held;
        self.signal.released |= self.signal.held && !held;
        (self.signal.held, self.cause) = (held, holder.or(self.cause));
    }

    pub(super) fn end_tick(&mut self, name: Name, devices: &mut Devices, dt: f32) {
        self.is_repeated = self.signal.pressed;
        if !self.signal.held {
            devices.repeats.remove(&name);
            return;
        }
        let wait = devices.repeats.entry(name).or_insert(DELAY);
        *wait = if self.signal.pressed { DELAY } else { *wait - dt };
        if *wait < dt / 2.0 {
            (*wait, self.is_repeated) = (INTERVAL, true);
        }
    }

    /// The actions that every game starts with.
    pub(super) fn default_actions() -> [(&'static str, Vec<Button>); 7] {
        let direction =
            |keys: [Key; 2], pad: [Pad; 2]| [keys.map(Button::Key), pad.map(Button::Pad)].concat();
        [
            ("left", direction([Key::Left, Key::A], [Pad::Left, Pad::LeftStickLeft])),
            ("right", direction([Key::Right, Key::D], [Pad::Right, Pad::LeftStickRight])),
            ("up", direction([Key::Up, Key::W], [Pad::Up, Pad::LeftStickUp])),
            ("down", direction([Key::Down, Key::S], [Pad::Down, Pad::LeftStickDown])),
            ("confirm", vec![Key::Enter.into(), Key::Space.into(), Pad::South.into()]),
            ("cancel", vec![Key::Escape.into(), Pad::East.into()]),
            ("click", vec![Mouse::Left.into(), Button::Touch]),
        ]
    }
}
