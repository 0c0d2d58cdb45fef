//! Actions that code holds, as an on-screen stick does.

use greenroom_abstractions::Result;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use super::{
    Devices,
    devices::{PRESS, RELEASE},
};
use crate::Context;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct VirtualDevice {
    /// How far each action is held in this tick, and whether that counts as down.
    now: Vec<(Name, f32, bool)>,
    /// What has been asked for the next tick.
    next: Vec<(Name, f32, bool)>,
}

impl VirtualDevice {
    pub(super) fn is_idle(&self) -> bool {
        self.now.is_empty() && self.next.is_empty()
    }

    pub(super) fn advance(&mut self) {
        std::mem::swap(&mut self.now, &mut self.next);
        self.next.clear();
    }

    pub(super) fn is_down(&self, action: Name) -> bool {
        self.now.iter().any(|&(name, _, is_down)| name == action && is_down)
    }

    pub(super) fn strength(&self, action: Name) -> f32 {
        self.now.iter().filter(|it| it.0 == action).map(|it| it.1).fold(0.0, f32::max)
    }

    /// Unlike a derived `clone_from`, it keeps its memory.
    pub(super) fn copy(&mut self, other: &Self) {
        self.now.clone_from(&other.now);
        self.next.clone_from(&other.next);
    }

    fn hold(&mut self, action: Name, strength: f32) {
        if strength > 0.0 {
            let is_down = strength > PRESS || strength >= RELEASE && self.is_down(action);
            self.next.push((action, strength.min(1.0), is_down));
        }
    }
}

/// A virtual device.
impl Context {
    /// Holds an action so far, from 0 to 1, during the next tick, whatever it is bound to. Call it in
    /// each tick for as long as the action is held.
    ///
    /// As with a real stick, the action is pressed past 0.5 and released below 0.35, and
    /// [`strength`](crate::Input::strength) has the number. Waiting a tick lets every system see the
    /// press once, whichever runs first.
    pub fn hold_action(&mut self, action: impl Into<Name>, strength: f32) -> Result {
        self.hold_action_for(0, action, strength)
    }

    /// The same for another of the [`Players`](crate::Players) than the first.
    pub fn hold_action_for(
        &mut self,
        player: usize,
        action: impl Into<Name>,
        strength: f32,
    ) -> Result {
        let action = action.into();
        self.player(player)?.find(action)?;
        let mut devices = &mut self.input.devices;
        if !self.input.players.is_empty() {
            devices.players.resize_with(self.input.players.len(), Devices::default);
            devices = &mut devices.players[player];
        }
        devices.virtual_device.hold(action, strength);
        Ok(())
    }
}
