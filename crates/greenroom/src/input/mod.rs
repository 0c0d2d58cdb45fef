mod action;
mod bindings;
mod devices;

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use action::Action;
pub use bindings::Bindings;
pub(crate) use devices::Devices;
use glam::Vec2;
use greenroom_abstractions::{Button, InputEvent, describe};
use greenroom_media::Name;
use greenroom_ui::Signal;

use crate::GameError;

/// With more events than this on hand, none is held back: late input would be worse than lost.
const MAX_WAITING: usize = 256;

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
    actions: BTreeMap<Name, Action>,
    pub(crate) devices: Devices,
    /// The buttons that went down in this tick.
    presses: Vec<Button>,
    pointer_motion: Vec2,
    wheel: Cell<f32>,
    /// The misspelt actions that have been warned about.
    unknown: RefCell<Vec<Name>>,
}

impl Input {
    /// Whether the action is held, or was at any time since the last tick.
    pub fn held(&self, action: impl Into<Name>) -> bool {
        self.visible(action.into())
            .is_some_and(|action| action.signal.held || action.signal.pressed)
    }

    /// Whether the action began since the last tick.
    pub fn pressed(&self, action: impl Into<Name>) -> bool {
        self.visible(action.into()).is_some_and(|action| action.signal.pressed)
    }

    /// Whether the action began, or repeats as a held key does: after 0.3 s, then every 0.12 s.
    pub fn repeated(&self, action: impl Into<Name>) -> bool {
        self.visible(action.into()).is_some_and(|action| action.is_repeated)
    }

    /// Whether the action ended since the last tick.
    pub fn released(&self, action: impl Into<Name>) -> bool {
        self.visible(action.into()).is_some_and(|action| action.signal.released)
    }

    /// How far the action is held: 0 or 1 for a key, and anything between for a stick or a trigger.
    pub fn strength(&self, action: impl Into<Name>) -> f32 {
        let Some(Action { buttons, signal, .. }) = self.visible(action.into()) else { return 0.0 };
        let strongest =
            buttons.iter().map(|&button| self.devices.strength(button)).fold(0.0, f32::max);
        // A tap that is over already, or a script, leaves no button down.
        if strongest == 0.0 && (signal.held || signal.pressed) { 1.0 } else { strongest }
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

    /// How many lines the wheel turned since the last tick, counting away from the player.
    pub fn wheel(&self) -> f32 {
        self.wheel.get()
    }

    /// Each finger on the screen, from the first: an id that lasts until it lifts, and its place.
    pub fn touches(&self) -> &[(u64, Vec2)] {
        &self.devices.fingers
    }

    /// The first button that went down since the last tick, bound or not, unless a menu took it.
    pub fn pressed_button(&self) -> Option<Button> {
        self.presses
            .iter()
            .copied()
            .find(|button| !self.devices.swallowed.borrow().contains(button))
    }

    /// What an action is bound to, with the player's [`Bindings`].
    pub fn buttons(&self, action: impl Into<Name>) -> &[Button] {
        self.action(action.into()).map_or(&[], |action| &action.buttons)
    }

    pub(crate) fn with_default_actions() -> Self {
        let (devices, presses, pointer_motion, wheel, unknown) = Default::default();
        let actions = Action::default_actions()
            .map(|(name, buttons)| (Name::new(name), Action::new(buttons)));
        Self { actions: actions.into(), devices, presses, pointer_motion, wheel, unknown }
    }

    pub(crate) fn bind(&mut self, action: Name, buttons: Vec<Button>) {
        self.actions.insert(action, Action::new(buttons));
    }

    pub(crate) fn action_names(&self) -> Vec<Name> {
        self.actions.keys().copied().collect()
    }

    /// Begins a tick. It starts from the devices, which may have been restored since the last one.
    pub(crate) fn advance(&mut self, events: &[InputEvent], bindings: Option<&Bindings>, dt: f32) {
        (self.pointer_motion, self.wheel) = Default::default();
        self.presses.clear();
        let Devices { swallowed, held, .. } = &mut self.devices;
        swallowed.get_mut().retain(|button| held.contains(button));
        for (&name, action) in &mut self.actions {
            action.begin_tick(
                name,
                &self.devices,
                bindings.and_then(|bindings| bindings.get(name)),
            );
        }
        self.devices.scripted.clear();
        self.follow_devices();

        let mut waiting = std::mem::take(&mut self.devices.waiting);
        waiting.extend(events);
        let may_wait = waiting.len() <= MAX_WAITING;
        let taken = waiting.iter().take_while(|&&event| self.apply_event(event, may_wait)).count();
        waiting.drain(..taken);
        self.devices.waiting = waiting;
        self.actions
            .iter_mut()
            .for_each(|(&name, action)| action.end_tick(name, &mut self.devices, dt));
    }

    /// Says whether the event belongs to this tick.
    fn apply_event(&mut self, event: InputEvent, may_wait: bool) -> bool {
        let press = self.devices.press_in(event);
        if may_wait && press.is_some_and(|button| self.presses.contains(&button)) {
            return false;
        }
        self.presses.extend(press);
        self.pointer_motion += self.devices.apply(event);
        if let InputEvent::Wheel(lines) = event {
            *self.wheel.get_mut() += lines;
        }
        self.follow_devices();
        true
    }

    fn follow_devices(&mut self) {
        self.actions.iter_mut().for_each(|(&name, action)| action.follow(name, &self.devices));
    }

    /// The action as a menu sees it.
    pub(crate) fn signal(&self, action: Name) -> Signal {
        let action = self.action(action).filter(|action| !action.is_taken.get());
        action.map(|action| action.signal).unwrap_or_default()
    }

    /// Hides the action from the rest of the game, with any other that the same button caused.
    pub(crate) fn take(&self, action: Name) {
        let Some(taken) = self.action(action) else { return };
        taken.is_taken.set(true);
        let is_its = |button: &Button| taken.buttons.contains(button);
        for other in self.actions.values().filter(|other| other.cause.as_ref().is_some_and(is_its))
        {
            other.is_taken.set(true);
        }
        self.devices.swallowed.borrow_mut().extend(self.presses.iter().copied().filter(is_its));
    }

    pub(crate) fn take_wheel(&self) {
        self.wheel.set(0.0);
    }

    fn visible(&self, name: Name) -> Option<&Action> {
        let is_swallowed = |button| self.devices.swallowed.borrow().contains(&button);
        self.action(name)
            .filter(|action| !action.is_taken.get() && !action.cause.is_some_and(is_swallowed))
    }

    fn action(&self, name: Name) -> Option<&Action> {
        let action = self.actions.get(&name);
        if action.is_none() && !self.unknown.borrow().contains(&name) {
            self.unknown.borrow_mut().push(name);
            log::warn!("{}", describe(&GameError::NoAction { name, bound: self.action_names() }));
        }
        action
    }
}
