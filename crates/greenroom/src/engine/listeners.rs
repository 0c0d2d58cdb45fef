//! Which of the declared event handlers have stopped.

use std::{
    any::type_name,
    collections::{HashMap, HashSet},
};

use greenroom_abstractions::Owner;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

/// A type of event. State knows it by its `name`, which outlasts a move to another module, unless
/// the owner also listens to another type of that name.
#[derive(Clone, Copy)]
pub(crate) struct EventType {
    name: Name,
    path: Name,
}

impl EventType {
    pub(crate) fn of<E>() -> Self {
        Self { name: Name::of::<E>(), path: Name::new(type_name::<E>()) }
    }
}

/// Names a declared handler in a way that outlasts the code: the owner's `nth` for events of this
/// name, or all of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct HandlerId {
    owner: Owner,
    event: Name,
    nth: Option<usize>,
}

/// The handlers that have stopped. A `setup` declares them all again after a restore, so which of
/// them are off has to be state.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Muted(HashSet<HandlerId>);

impl Muted {
    pub(crate) fn retain(&mut self, keep: impl Fn(Owner) -> bool) {
        self.0.retain(|id| keep(id.owner));
    }
}

/// The declared event handlers.
#[derive(Default)]
pub(crate) struct Listeners {
    /// For each owner and name, the path of the type that each handler takes.
    paths: HashMap<Owner, HashMap<Name, Vec<Name>>>,
    pub(crate) muted: Muted,
}

impl Listeners {
    /// Adds a handler, and gives its place among the owner's for events of this name.
    pub(crate) fn add(&mut self, owner: Owner, event: EventType) -> usize {
        let paths = self.paths.entry(owner).or_default().entry(event.name).or_default();
        paths.push(event.path);
        paths.len() - 1
    }

    /// Whether a handler may run now. One that runs `once` is then off.
    pub(crate) fn admit(&mut self, owner: Owner, event: EventType, nth: usize, once: bool) -> bool {
        let muted = &mut self.muted.0;
        let is_muted = |event| muted.contains(&HandlerId { owner, event, nth: None });
        !is_muted(event.name)
            && !is_muted(event.path)
            && (!once || muted.insert(HandlerId { owner, event: event.name, nth: Some(nth) }))
    }

    pub(crate) fn mute(&mut self, owner: Owner, event: EventType) {
        let has_namesake = self.named_alike(owner, event).iter().any(|&path| path != event.path);
        let event = if has_namesake { event.path } else { event.name };
        self.muted.0.insert(HandlerId { owner, event, nth: None });
    }

    pub(crate) fn unmute(&mut self, owner: Owner, event: EventType) {
        let paths = self.named_alike(owner, event);
        let own = (0..paths.len()).filter(|&nth| paths[nth] == event.path).map(Some);
        let all = (paths.is_empty() || paths.contains(&event.path)).then_some(None);
        for nth in Vec::from_iter(own.chain(all)) {
            self.muted.0.remove(&HandlerId { owner, event: event.name, nth });
        }
        self.muted.0.remove(&HandlerId { owner, event: event.path, nth: None });
    }

    pub(crate) fn release(&mut self, owner: Owner) {
        self.paths.remove(&owner);
        self.muted.retain(|other| other != owner);
    }

    fn named_alike(&self, owner: Owner, event: EventType) -> &[Name] {
        self.paths.get(&owner).and_then(|names| names.get(&event.name)).map_or(&[], Vec::as_slice)
    }
}
