use std::cell::Cell;

use greenroom_abstractions::{Button, Key, Mouse, Pad};
use greenroom_media::Name;
use greenroom_ui::Signal;

use super::Devices;

/// The seconds before a held action first repeats, and between later repeats.
const DELAY: f32 = 0.3;
const INTERVAL: f32 = 0.12;

/// One action in this tick. All of it follows from the [`Devices`] and the tick's events.
pub(super) struct Action {
    pub(super) name: Name,
    /// The buttons that the game bound.
    pub(super) defaults: Vec<Button>,
    /// The buttons in effect: the player's, or else the game's.
    pub(super) buttons: Vec<Button>,
    /// Those of them that are bound for one of several players alone.
    pub(super) own: Vec<Button>,
    pub(super) signal: Signal,
    pub(super) is_repeated: bool,
    /// The button that holds it, or was the last to.
    pub(super) cause: Option<Button>,
    /// Whether a menu has taken it.
    pub(super) is_taken: Cell<bool>,
}

impl Action {
    pub(super) fn new(name: Name, buttons: Vec<Button>) -> Self {
        let (own, signal, is_repeated, cause, is_taken) = Default::default();
        Self { name, defaults: buttons.clone(), buttons, own, signal, is_repeated, cause, is_taken }
    }

    pub(super) fn begin_tick(&mut self, devices: &Devices) {
        (self.cause, self.is_taken) = Default::default();
        self.follow(devices);
        self.signal = Signal { held: self.signal.held, ..Signal::default() };
    }

    /// Notes whether the action has just begun or ended.
    pub(super) fn follow(&mut self, devices: &Devices) {
        let holder = self.buttons.iter().copied().find(|button| devices.held.contains(button));
        let held = holder.is_some()
            || devices.scripted.contains(&self.name)
            || devices.virtual_device.is_down(self.name);
        self.signal.pressed |= held && !self.signal.held;
        self.signal.released |= self.signal.held && !held;
        (self.signal.held, self.cause) = (held, holder.or(self.cause));
    }

    pub(super) fn end_tick(&mut self, devices: &mut Devices, dt: f32) {
        self.is_repeated = self.signal.pressed;
        if !self.signal.held {
            devices.repeats.remove(&self.name);
            return;
        }
        let wait = devices.repeats.entry(self.name).or_insert(DELAY);
        *wait = if self.signal.pressed { DELAY } else { *wait - dt };
        if *wait < dt / 2.0 {
            (*wait, self.is_repeated) = (INTERVAL, true);
        }
    }

    /// How far it is held, from 0 to 1.
    pub(super) fn strength(&self, devices: &Devices) -> f32 {
        let buttons = self.buttons.iter().map(|&it| devices.strength(it));
        let strongest = buttons.fold(devices.virtual_device.strength(self.name), f32::max);
        // A tap that is over already, or a script, leaves no button down.
        if strongest == 0.0 && (self.signal.held || self.signal.pressed) { 1.0 } else { strongest }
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
