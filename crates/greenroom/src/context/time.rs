use greenroom_abstractions::Result;
use greenroom_core::{Clock, Timer};
use greenroom_media::Name;

use crate::{Context, GameError};

/// Time and timers.
impl Context {
    /// Seconds of game time in this tick: scaled, and 0 during a pause.
    pub fn dt(&self) -> f32 {
        self.clock().dt()
    }

    /// Game time.
    pub fn clock(&self) -> &Clock {
        &self.architecture.clock
    }

    /// Game time, to pause or scale.
    pub fn clock_mut(&mut self) -> &mut Clock {
        &mut self.architecture.clock
    }

    /// In `draw`, how far the display has come from this tick towards the next, from 0 to 1.
    /// Blending the last two positions by it keeps motion smooth. It is 1 where
    /// there is nothing to blend: in a covered scene, off screen, and outside `draw`.
    pub fn between(&self) -> f32 {
        self.between.get()
    }

    /// Sets the caller's timer of this name, or sets it anew. [`Setup::on_timer`](crate::Setup::on_timer)
    /// handles it, in the tick that is nearest to its deadline.
    pub fn after(&mut self, name: impl Into<Name>, seconds: f32) -> Result {
        Ok(self.architecture.timers.after(self.handled_timer(name.into())?, seconds)?)
    }

    /// Sets the caller's timer of this name to come due again and again.
    pub fn every(&mut self, name: impl Into<Name>, seconds: f32) -> Result {
        Ok(self.architecture.timers.every(self.handled_timer(name.into())?, seconds)?)
    }

    /// Stops the caller's timer of this name, if it is set.
    pub fn cancel_timer(&mut self, name: impl Into<Name>) {
        self.architecture.timers.cancel(Timer { owner: self.owner, name: name.into() });
    }

    /// Refuses a timer with no handler, which would come due and do nothing.
    fn handled_timer(&self, name: Name) -> Result<Timer> {
        let timer = Timer { owner: self.owner, name };
        if self.timer_handlers.has(timer) {
            return Ok(timer);
        }
        Err(GameError::NoTimer { owner: self.owner.name, name }.into())
    }
}
