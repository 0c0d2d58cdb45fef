//! From a tick's events to its actions.

use greenroom_abstractions::{Button, InputEvent, Key, Result};

use super::{Bindings, Devices, Input, typing::is_typing_key};
use crate::{Context, WindowEvent};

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
        let without_typing_keys: Vec<_>;
        let events = if self.wishes.text_area.take().is_some() {
            without_typing_keys = events.iter().copied().filter(|&it| !is_typing_key(it)).collect();
            &without_typing_keys
        } else {
            self.input.devices.composition = Default::default();
            events
        };
        if let Some(route) = self.input.router {
            route(self, events)?;
        }
        for &event in events {
            if let InputEvent::Focused(has_focus) = event
                && has_focus != self.has_focus()
            {
                self.send(if has_focus {
                    WindowEvent::FocusGained
                } else {
                    WindowEvent::FocusLost
                });
            }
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
        (self.pointer_motion, self.raw_motion, self.wheel) = Default::default();
        self.presses.clear();
        self.new_touches.clear();
        self.typing.clear();
        let Devices { swallowed, held, .. } = &mut self.devices;
        swallowed.get_mut().retain(|button| held.contains(button));
        self.actions.iter_mut().for_each(|action| action.begin_tick(&self.devices));
        let Devices { scripted, waiting, .. } = &mut self.devices;
        scripted.retain(|&name| {
            waiting.iter().any(|event| matches!(*event, InputEvent::StillHeld(_, it) if it == name))
        });
        self.devices.virtual_device.advance();
        self.follow_devices();

        let mut waiting = std::mem::take(&mut self.devices.waiting);
        let may_wait = waiting.len() <= MAX_WAITING;
        let taken = waiting.iter().take_while(|&&event| self.apply_event(event, may_wait)).count();
        waiting.drain(..taken);
        self.devices.waiting = waiting;
        self.actions.iter_mut().for_each(|action| action.end_tick(&mut self.devices, dt));
    }

    /// Forgets what the last tick's events were, as a restored game has.
    pub(crate) fn forget_tick(&mut self) {
        (self.pointer_motion, self.raw_motion, self.wheel) = Default::default();
        self.presses.clear();
        self.new_touches.clear();
        self.typing.clear();
        for action in &mut self.actions {
            (action.signal, action.is_repeated, action.cause, action.is_taken) = Default::default();
        }
        self.players.iter_mut().for_each(Self::forget_tick);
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
        match event {
            InputEvent::Wheel(lines) => *self.wheel.get_mut() += lines,
            InputEvent::MouseMoved(by) => self.raw_motion += by,
            InputEvent::Touched(finger, at) if self.touches().iter().all(|it| it.0 != finger) => {
                self.new_touches.push((finger, at));
            }
            _ => self.apply_typing(event),
        }
        self.pointer_motion += self.devices.apply(event);
        self.follow_devices();
        true
    }

    fn follow_devices(&mut self) {
        self.actions.iter_mut().for_each(|action| action.follow(&self.devices));
    }
}
