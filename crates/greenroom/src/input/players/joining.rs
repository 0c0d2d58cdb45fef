//! Who gets a device that nobody has, when a button is pressed on it.

use greenroom_abstractions::{Button, Pad};
use greenroom_media::Name;

use super::seats::{Assignment, Seats};
use crate::Input;

/// A press of a key, or of a button of the gamepad with this number.
#[derive(Clone, Copy)]
pub(super) struct Press {
    pub(super) button: Button,
    pub(super) gamepad: Option<u8>,
}

impl Seats {
    /// Gives the press's device to whoever should have it, and says who joined by that.
    pub(super) fn claim(
        &mut self,
        press: Press,
        inputs: &[Input],
        join_action: Option<Name>,
    ) -> Option<usize> {
        let is_taken = match press.gamepad {
            Some(gamepad) => self.holder(gamepad).is_some(),
            None => self.at_keyboard().any(|player| inputs[player].owns(press.button)),
        };
        if is_taken {
            return None;
        }
        let is_keyboard_free = self.at_keyboard().next().is_none();
        let may_take = |player: usize| {
            press.gamepad.is_some()
                || inputs[player].owns(press.button)
                || (is_keyboard_free && !inputs[player].has_own_keys())
        };
        let alone = self.alone();

        let binds = |player: usize| inputs[player].binds(press.button);
        let is_spare = |player: usize| {
            binds(player) && !inputs[player].has_own_keys() && !self.at_keyboard().any(binds)
        };
        let needs_it = |&it: &usize| {
            !self.devices[it].works() && (alone.is_some() || may_take(it) || is_spare(it))
        };
        let needy = self.joined().filter(needs_it).min_by_key(|&it| !inputs[it].owns(press.button));
        if let Some(player) = needy {
            self.give(player, press);
            // A key that means nothing to this player may still be another's key to join with.
            if press.gamepad.is_some() || join_action.is_none() || binds(player) {
                return None;
            }
        }

        let joins = |&player: &usize| {
            let is_joining = match join_action {
                Some(action) => {
                    (is_keyboard_free || may_take(player))
                        && inputs[player].buttons(action).contains(&press.button)
                }
                None if press.gamepad.is_some() => !is_stick(press.button),
                None => may_take(player) && inputs[player].binds(press.button),
            };
            self.roster.allows_joining && !self.has_joined(player) && is_joining
        };
        if let Some(player) = (0..self.devices.len()).find(joins) {
            self.give(player, press);
            return Some(player);
        }

        // One who is alone moves to the device, so that the one they put down is free to join with.
        // If any button joins, they keep both: a stray key must not make their gamepad another player.
        let player = alone.filter(|_| join_action.is_some() || !self.roster.allows_joining)?;
        if !self.devices[player].is_unplugged {
            self.devices[player] = Assignment::default();
        }
        self.give(player, press);
        None
    }

    fn give(&mut self, player: usize, press: Press) {
        match press.gamepad {
            Some(gamepad) => self.give_gamepad(player, gamepad),
            None => self.devices[player].keyboard = true,
        }
    }
}

impl Input {
    /// Whether the button is bound for this player alone.
    pub(super) fn owns(&self, button: Button) -> bool {
        self.actions.iter().any(|action| action.own.contains(&button))
    }

    fn has_own_keys(&self) -> bool {
        self.actions.iter().flat_map(|it| &it.own).any(|it| matches!(it, Button::Key(_)))
    }
}

/// A gamepad that lies on its stick must not join.
fn is_stick(button: Button) -> bool {
    use Pad::*;
    matches!(
        button,
        Button::Pad(
            LeftStickLeft
                | LeftStickRight
                | LeftStickUp
                | LeftStickDown
                | RightStickLeft
                | RightStickRight
                | RightStickUp
                | RightStickDown
        )
    )
}
