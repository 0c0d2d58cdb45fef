use std::{any::TypeId, cmp::Reverse};

use greenroom_base::Owner;

/// How a handler is subscribed. By default it has no owner and priority 0, and stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Terms {
    pub(crate) owner: Option<Owner>,
    pub(crate) priority: i32,
    pub(crate) once: bool,
}

impl Terms {
    /// The subscription ends when this owner is [released](crate::EventBus::release).
    pub fn owner(self, owner: Owner) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// Handlers of a higher priority run first.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// The subscription ends as its handler is first called.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }
}

/// Names a subscription, to [end](crate::EventBus::unsubscribe) it early. Dropping it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription {
    /// The type of its event. A binding has none.
    pub(crate) event: Option<TypeId>,
    pub(crate) rank: Rank,
}

/// A place in the running order: by priority, then by when the handler was subscribed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rank {
    pub(crate) priority: Reverse<i32>,
    pub(crate) serial: u64,
}

/// Whether an event goes on to the next handler. A handler that returns `Ok(())` lets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The next handler gets the event.
    Continue,
    /// No later handler gets the event.
    Stop,
}

impl From<()> for Flow {
    fn from((): ()) -> Self {
        Self::Continue
    }
}
