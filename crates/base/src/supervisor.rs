use std::any::Any;

use crate::{Owner, Result, RuntimeEvent};

/// A context, as the architecture and the scene stack need it. Every method is optional.
///
/// Through this trait they work with an event bus, and with each other, without naming either.
pub trait Supervisor: Sized + 'static {
    /// Receives each event of the runtime.
    fn announce(&mut self, _event: RuntimeEvent) {}

    /// Called when a callback has returned and its owner is back in place: the moment to deliver
    /// the events that it sent.
    fn settle(&mut self) -> Result {
        Ok(())
    }

    /// Called when an owner has ended: the moment to drop whatever it held.
    fn release(&mut self, _owner: Owner) {}

    /// Whether an owner's timers and commands should wait, as a covered scene's do.
    fn is_suspended(&self, _owner: Owner) -> bool {
        false
    }
}

/// A context that can take an owner out of itself, so that a handler can have both.
pub trait LendsOwners: Sized {
    /// Calls `with` on the owner and the rest of the context, then puts the owner back.
    /// Gives `None` if there is no such owner, or it is lent already.
    fn lend<R>(
        &mut self,
        owner: Owner,
        with: impl FnOnce(&mut dyn Any, &mut Self) -> Result<R>,
    ) -> Option<Result<R>>;
}
