mod action;
mod bindings;
mod devices;
mod feedback;
mod menus;
mod players;
mod tick;
mod typing;
mod virtual_device;

use std::cell::{Cell, RefCell};

use action::Action;
pub use bindings::Bindings;
pub(crate) use devices::Devices;
pub use feedback::Device;
use glam::Vec2;
use greenroom_abstractions::{Button, InputEvent, Result, describe};
pub use greenroom_abstractions::{Composition, Edit, Typing};
use greenroom_media::Name;
use miette::Report;
pub use players::{PlayerError, PlayerEvent, Players};

use crate::{Context, GameError};

/// Hands a tick's events to the players. Only a game with [`Players`] links one.
type Router = fn(&mut Context, &[InputEvent]) -> Result;

/// What the player is doing in this tick, by the names of actions.
///
/// These are bound from the start, until [`Game::bind`](crate::Game::bind) replaces them:
///
/// | Action | Buttons |
/// | --- | --- |
/// | `left`, `right`, `up`, `down` | The arrow keys; W, A, S and D; the D-pad; the left stick |
/// | `confirm` | Enter, Space, the gamepad's south button |
/// | `cancel` | Escape, the gamepad's east button |
/// | `click` | The left mouse button, a touch |
///
/// A press is seen in exactly one tick, however short it was. A second press of the same button
/// within a tick is seen in the next.
pub struct Input {
    /// In the order of their names.
    actions: Vec<Action>,
    pub(crate) devices: Devices,
    /// The buttons that went down in this tick.
    presses: Vec<Button>,
    /// The fingers that came down in this tick.
    new_touches: Vec<(u64, Vec2)>,
    typing: Vec<Typing>,
    pointer_motion: Vec2,
    raw_motion: Vec2,
    wheel: Cell<f32>,
    /// The misspelt actions that have been warned about.
    unknown: RefCell<Vec<Name>>,
    /// In a game with [`Players`]: each one's input, and last that of the devices that nobody has.
    players: Vec<Input>,
    router: Option<Router>,
}

impl Input {
    /// Whether the action is held, or was at any time since the last tick.
    pub fn held(&self, action: impl Into<Name>) -> bool {
        self.is(action.into(), |action| action.signal.held || action.signal.pressed)
    }

    /// Whether the action began since the last tick.
    pub fn pressed(&self, action: impl Into<Name>) -> bool {
        self.is(action.into(), |action| action.signal.pressed)
    }

    /// Whether the action began, or repeats as a held key does: after 0.3 s, then every 0.12 s.
    pub fn repeated(&self, action: impl Into<Name>) -> bool {
        self.is(action.into(), |action| action.is_repeated)
    }

    /// Whether the action ended since the last tick.
    pub fn released(&self, action: impl Into<Name>) -> bool {
        self.is(action.into(), |action| action.signal.released)
    }

    /// How far the action is held: 0 or 1 for a key, and anything between for a stick or a trigger.
    pub fn strength(&self, action: impl Into<Name>) -> f32 {
        self.visible(action.into()).map(|(it, devices)| it.strength(devices)).fold(0.0, f32::max)
    }

    /// From -1 to 1, by the strengths of two opposite actions.
    pub fn axis(&self, negative: impl Into<Name>, positive: impl Into<Name>) -> f32 {
        self.strength(positive) - self.strength(negative)
    }

    /// Where `left`, `right`, `up` and `down` point, with +Y down. It is at most 1 long.
    pub fn direction(&self) -> Vec2 {
        Vec2::new(self.axis("left", "right"), self.axis("up", "down")).clamp_length_max(1.0)
    }

    /// Where the mouse is or the first finger last was, in logical pixels, once there has been either.
    pub fn pointer(&self) -> Option<Vec2> {
        self.devices.pointer
    }

    /// How far the pointer moved since the last tick.
    pub fn pointer_motion(&self) -> Vec2 {
        self.pointer_motion
    }

    /// How far the mouse moved since the last tick while the cursor is
    /// [captured](crate::Cursor::Captured), with +Y down. It is in the mouse's own units, without the
    /// system's acceleration where that can be avoided.
    pub fn raw_motion(&self) -> Vec2 {
        self.raw_motion
    }

    /// How many lines the wheel turned since the last tick, counting away from the player.
    pub fn wheel(&self) -> f32 {
        self.wheel.get()
    }

    /// Each finger on the screen, from the first: an id that lasts until it lifts, and its place.
    pub fn touches(&self) -> &[(u64, Vec2)] {
        &self.devices.fingers
    }

    /// The fingers that came down since the last tick, and where. A short tap is only here.
    pub fn new_touches(&self) -> &[(u64, Vec2)] {
        &self.new_touches
    }

    /// The languages that the player's system prefers, as BCP 47 tags from the best: `pt-BR`, `en`.
    /// They are known before the first scene enters. A run without a window has none.
    pub fn languages(&self) -> impl Iterator<Item = Name> {
        self.devices.hardware.languages()
    }

    /// The first button that went down since the last tick, bound or not, unless a menu took it.
    pub fn pressed_button(&self) -> Option<Button> {
        self.parts().iter().find_map(|Self { presses, devices, .. }| {
            presses.iter().copied().find(|button| !devices.swallowed.borrow().contains(button))
        })
    }

    /// What an action is bound to, with the player's [`Bindings`].
    pub fn buttons(&self, action: impl Into<Name>) -> &[Button] {
        self.find_or_warn(action.into()).map_or(&[], |index| &self.actions[index].buttons)
    }

    /// The inputs that this one sums up: each player's, or else only itself.
    fn parts(&self) -> &[Self] {
        if self.players.is_empty() { std::slice::from_ref(self) } else { &self.players }
    }

    /// The action in each part, unless a menu has taken it.
    fn visible(&self, name: Name) -> impl Iterator<Item = (&Action, &Devices)> {
        let index = self.find_or_warn(name);
        self.parts().iter().filter_map(move |Self { actions, devices, .. }| {
            let action = &actions[index?];
            let is_swallowed = |button| devices.swallowed.borrow().contains(&button);
            (!action.is_taken.get() && !action.cause.is_some_and(is_swallowed))
                .then_some((action, devices))
        })
    }

    fn is(&self, name: Name, test: fn(&Action) -> bool) -> bool {
        self.visible(name).any(|(action, _)| test(action))
    }

    /// An action's index, which is the same in each part.
    fn find(&self, name: Name) -> Result<usize> {
        let index = self.actions.iter().position(|action| action.name == name);
        index.ok_or_else(|| GameError::NoAction { name, bound: self.action_names() }.into())
    }

    fn find_or_warn(&self, name: Name) -> Option<usize> {
        if self.unknown.borrow().contains(&name) {
            return None;
        }
        let warn = |error: &Report| {
            self.unknown.borrow_mut().push(name);
            log::warn!("{}", describe(error.as_ref()));
        };
        self.find(name).inspect_err(warn).ok()
    }
}

/// Defining actions.
impl Input {
    pub(crate) fn with_default_actions() -> Self {
        let mut input = Self::empty();
        for (name, buttons) in Action::default_actions() {
            input.bind(Name::new(name), buttons);
        }
        input
    }

    pub(crate) fn bind(&mut self, name: Name, buttons: Vec<Button>) {
        self.actions.retain(|action| action.name != name);
        let index = self.actions.iter().take_while(|action| action.name < name).count();
        self.actions.insert(index, Action::new(name, buttons));
    }

    pub(crate) fn action_names(&self) -> Vec<Name> {
        self.actions.iter().map(|action| action.name).collect()
    }

    fn empty() -> Self {
        Self {
            actions: Vec::new(),
            devices: Devices::default(),
            presses: Vec::new(),
            new_touches: Vec::new(),
            typing: Vec::new(),
            pointer_motion: Vec2::ZERO,
            raw_motion: Vec2::ZERO,
            wheel: Cell::default(),
            unknown: RefCell::default(),
            players: Vec::new(),
            router: None,
        }
    }
}
