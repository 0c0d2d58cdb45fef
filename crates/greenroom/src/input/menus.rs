//! What a menu sees of the input, and how it hides what it takes.

use greenroom_abstractions::{Button, Result};
use greenroom_media::Name;
use greenroom_ui::Signal;

use super::Input;

impl Input {
    /// Refuses an action that the game has not bound.
    pub(crate) fn check(&self, action: Name) -> Result {
        self.find(action).map(drop)
    }

    /// The action as a menu sees it.
    pub(crate) fn signal(&self, action: Name) -> Signal {
        let mut sum = Signal::default();
        let Some(index) = self.find_or_warn(action) else { return sum };
        let actions = self.parts().iter().map(|part| &part.actions[index]);
        for action in actions.filter(|action| !action.is_taken.get()) {
            sum.pressed |= action.signal.pressed;
            sum.held |= action.signal.held;
            sum.released |= action.signal.released;
        }
        sum
    }

    /// Hides the action from the rest of the game, with any other that the same button caused.
    pub(crate) fn take(&self, action: Name) {
        let Some(index) = self.find_or_warn(action) else { return };
        for part in self.parts() {
            part.actions[index].is_taken.set(true);
            part.swallow(&part.actions[index].buttons);
        }
        for (player, saved) in self.players.iter().zip(&self.devices.players) {
            saved.swallowed.borrow_mut().clone_from(&player.devices.swallowed.borrow());
        }
    }

    pub(crate) fn take_wheel(&self) {
        self.wheel.set(0.0);
        self.players.iter().for_each(|player| player.wheel.set(0.0));
    }

    /// Hides what these buttons cause in this tick, and a press of one until it ends.
    pub(super) fn swallow(&self, buttons: &[Button]) {
        let is_one = |button: &Button| buttons.contains(button);
        for action in self.actions.iter().filter(|it| it.cause.as_ref().is_some_and(is_one)) {
            action.is_taken.set(true);
        }
        self.devices.swallowed.borrow_mut().extend(self.presses.iter().copied().filter(is_one));
    }
}
