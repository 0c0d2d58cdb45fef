use std::collections::HashSet;

use greenroom_abstractions::Owner;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

/// Names a declared handler in a way that outlasts the code: the owner's `nth` for this event, or
/// all of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct HandlerId {
    pub(crate) owner: Owner,
    pub(crate) event: Name,
    pub(crate) nth: Option<usize>,
}

/// The handlers that have stopped. A `setup` declares them all again after a restore, so which of
/// them are off has to be state.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Muted(HashSet<HandlerId>);

impl Muted {
    /// Whether a handler may run now. One that runs `once` is then off.
    pub(crate) fn admit(&mut self, id: HandlerId, once: bool) -> bool {
        !self.0.contains(&HandlerId { nth: None, ..id }) && (!once || self.0.insert(id))
    }

    pub(crate) fn mute(&mut self, owner: Owner, event: Name) {
        self.0.insert(HandlerId { owner, event, nth: None });
    }

    pub(crate) fn unmute(&mut self, owner: Owner, event: Name) {
        self.0.retain(|id| (id.owner, id.event) != (owner, event));
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(Owner) -> bool) {
        self.0.retain(|id| keep(id.owner));
    }
}
