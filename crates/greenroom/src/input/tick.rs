//! From a tick's events to its actions.

use greenroom_abstractions::{Button, InputEvent, Key, Result};

use super::{Bindings, Devices, Input};
use crate::Context;

/// With more events than this on hand, none is held back: late input would be worse than lost.
const MAX_WAITING: usize = 256;

const NUMPAD_ENTER: Button = Button::Key(Key::NumpadEnter);

impl Context {
    pub(crate) fn advance_input(&mut self, events: &[InputEvent]) -> Result {
        let bindings = self.architecture.find::<Bindings>();
        for action in &mut self.input.actions {
            let rebound = bindings.and_then(|bindings| bindings.get(action.name));
            rebound.unwrap_or(&action.defaults).clone_into(&mut action.buttons);
        }
        if let Some(route) = self.input.router {
            route(self, events)?;
        }
        for &event in events {
            self.input.devices.hardware.apply(event);
        }
        self.input.devices.waiting.extend(events);
        self.input.advance(self.architecture.clock.real_dt());
        Ok(())
    }
}

impl Input {
    /// Takes in the events that are waiting. It starts from the devices, which may have been
    /// restored since the last tick.
    pub(super) fn advance(&mut self, dt: f32) {
        (self.pointer_motion, self.wheel) = Default::default();
        self.presses.clear();
        let Devices { swallowed, held, .. } = &mut self.devices;
        swallowed.get_mut().retain(|button| held.contains(button));
        self.actions.iter_mut().for_each(|action| action.begin_tick(&self.devices));
        self.devices.scripted.clear();
        self.follow_devices();

        let mut waiting = std::mem::take(&mut self.devices.waiting);
        let may_wait = waiting.len() <= MAX_WAITING;
        let taken = waiting.iter().take_while(|&&event| self.apply_event(event, may_wait)).count();
        waiting.drain(..taken);
        self.devices.waiting = waiting;
        self.actions.iter_mut().for_each(|action| action.end_tick(&mut self.devices, dt));
    }

    /// Gives each player's input its part of the restored devices, for what is drawn before the next tick.
    pub(crate) fn restore_players(&mut self) {
        for (player, saved) in self.players.iter_mut().zip(&self.devices.players) {
            player.devices = saved.clone();
        }
    }

    pub(super) fn binds(&self, button: Button) -> bool {
        self.actions.iter().any(|action| action.buttons.contains(&button))
    }

    /// Says whether the event belongs to this tick.
    fn apply_event(&mut self, event: InputEvent, may_wait: bool) -> bool {
        let event = match event {
            InputEvent::Pressed(NUMPAD_ENTER) if !self.binds(NUMPAD_ENTER) => {
                InputEvent::Pressed(Key::Enter.into())
            }
            InputEvent::Released(NUMPAD_ENTER)
                if !self.binds(NUMPAD_ENTER) && !self.devices.held.contains(&NUMPAD_ENTER) =>
            {
                InputEvent::Released(Key::Enter.into())
            }
            event => event,
        };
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
        self.actions.iter_mut().for_each(|action| action.follow(&self.devices));
    }
}
