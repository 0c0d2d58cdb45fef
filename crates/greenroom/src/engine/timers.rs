//! The handlers of timers. A timer that has none would come due and do nothing.

use std::{collections::HashMap, rc::Rc};

use greenroom_abstractions::{Owner, Result};
use greenroom_core::{Timer, Timers};
use greenroom_media::Name;
use indexmap::{IndexMap, IndexSet};

use super::Engine;
use crate::{Context, GameError, Setup};

type Handler = Rc<dyn Fn(&mut Engine) -> Result>;

#[derive(Default)]
pub(crate) struct TimerHandlers(HashMap<Owner, IndexMap<Name, Handler>>);

impl TimerHandlers {
    /// Of two handlers for one timer, the earlier runs first.
    pub(crate) fn add(&mut self, timer: Timer, handler: impl Fn(&mut Engine) -> Result + 'static) {
        let handler: Handler = match self.get(timer).cloned() {
            Some(earlier) => Rc::new(move |engine| earlier(engine).and_then(|()| handler(engine))),
            None => Rc::new(handler),
        };
        self.0.entry(timer.owner).or_default().insert(timer.name, handler);
    }

    pub(crate) fn has(&self, timer: Timer) -> bool {
        self.get(timer).is_some()
    }

    pub(super) fn release(&mut self, owner: Owner) {
        self.0.remove(&owner);
    }

    pub(super) fn call(engine: &mut Engine, timer: &Timer) -> Result {
        let handler = engine.context.timer_handlers.get(*timer).cloned();
        handler.map_or(Ok(()), |handler| handler(engine))
    }

    /// Refuses restored timers of which one has no handler.
    pub(super) fn require(&self, timers: &Timers) -> Result {
        let Some((timer, _)) = timers.iter().find(|&(timer, _)| !self.has(timer)) else {
            return Ok(());
        };
        let handled = self.0.get(&timer.owner).into_iter().flat_map(IndexMap::keys);
        Err(unclaimed(timer, &handled.copied().collect(), timers).into())
    }

    fn get(&self, timer: Timer) -> Option<&Handler> {
        self.0.get(&timer.owner)?.get(&timer.name)
    }
}

/// The timers of a snapshot that is being checked, and the game that would take them.
#[derive(Clone, Copy)]
pub(crate) struct SavedTimers<'a> {
    pub(crate) timers: &'a Timers,
    pub(crate) context: &'a Context,
}

impl SavedTimers<'_> {
    /// Refuses a timer of this owner that its `setup` says nothing of.
    pub(crate) fn require_claimed<T: 'static>(
        self,
        owner: Owner,
        setup: impl FnOnce(&mut Setup<T>) -> Result,
    ) -> Result {
        // A `setup` that fails here may have read the running game, which is not the saved one.
        match self.has_any(owner).then(|| Setup::run(self.context, owner, setup)) {
            Some(Ok((_, declared))) => self.require_among(owner, &declared),
            _ => Ok(()),
        }
    }

    // These two are not generic, so an edit of a game does not compile them again.
    fn has_any(&self, owner: Owner) -> bool {
        self.timers.owned_by(owner).next().is_some()
    }

    fn require_among(&self, owner: Owner, declared: &[super::Declaration]) -> Result {
        let claimed: IndexSet<_> = declared.iter().filter_map(|it| it.timer).collect();
        let found = self.timers.owned_by(owner).find(|timer| !claimed.contains(&timer.name));
        found.map_or(Ok(()), |timer| Err(unclaimed(timer, &claimed, self.timers).into()))
    }
}

/// The error, which guesses that the timer has become the owner's only one that is not set.
fn unclaimed(timer: Timer, handled: &IndexSet<Name>, timers: &Timers) -> GameError {
    let set: IndexSet<_> = timers.owned_by(timer.owner).map(|timer| timer.name).collect();
    let new_name = match Vec::from_iter(handled.difference(&set))[..] {
        [only] => format!("{only:?}"),
        _ => "/* its new name */".into(),
    };
    GameError::UnclaimedTimer { owner: timer.owner.name, name: timer.name, new_name }
}
