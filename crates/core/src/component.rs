use std::{any::Any, task::Poll};

use greenroom_base::{Name, Phase, Result};

use crate::App;

/// A model, a system or a utility in the context `C`. Every method is optional.
///
/// During a callback the component is out of the container, which is what lets it have `self` and
/// the whole context at once. A panic in a callback is treated as its error.
pub trait Component<C = App>: Any {
    /// Its name in messages, and as an [`Owner`](crate::Owner). By default, its type's in snake case.
    fn name(&self) -> Name {
        Name::of::<Self>()
    }

    /// Starts it. This is called once.
    fn init(&mut self, _context: &mut C) -> Result {
        Ok(())
    }

    /// Finishes starting it without blocking. This is called after [`init`](Self::init), and again
    /// each frame until it is ready. The components after it wait.
    fn poll_init(&mut self, _context: &mut C) -> Result<Poll<()>> {
        Ok(Poll::Ready(()))
    }

    /// Is called in each phase that is entered while it is registered, after the hooks.
    fn on_phase(&mut self, _phase: Phase, _context: &mut C) {}

    /// Ends it. This is called once, and only if it finished starting.
    fn destroy(&mut self, _context: &mut C) -> Result {
        Ok(())
    }
}

/// A component that runs each tick.
pub trait System<C = App>: Component<C> {
    /// Does one tick's work.
    fn update(&mut self, context: &mut C) -> Result;
}

/// When a [`System`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// In [`tick`](crate::Lifecycle::tick), which is the default.
    Main,
    /// In [`late_tick`](crate::Lifecycle::late_tick).
    Late,
}
