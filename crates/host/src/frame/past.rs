//! Going back in time: a rewind, and the recovery from a tick that failed.

use std::rc::Rc;

use greenroom_abstractions::{InputEvent, Outbox, Result, RuntimeEvent, SharedError, describe};
use greenroom_hotreload::Create;
use greenroom_state::Snapshot;
use miette::Report;

use super::{
    Frame,
    rerun::{Proof, Rerun},
    window_events,
};
use crate::{
    HostError, report,
    timeline::{Entry, TickInput},
    troubles::Subject,
};

impl Frame {
    /// Goes back by so many ticks. The same input then comes again, until the player takes over.
    #[cfg_attr(not(feature = "devtools"), expect(dead_code, reason = "only a command rewinds"))]
    pub(crate) fn rewind(&mut self, ticks: u64) -> Result {
        if self.is_replaying() {
            return Err(HostError::Replaying.into());
        }
        let state = match self.capture() {
            Ok(present) if ticks == 0 => present,
            Ok(present) => self.state_in_the_past(ticks, None, Proof::Present(&present))?,
            Err(_) => self.state_in_the_past(ticks, None, Proof::None)?,
        };
        self.repeat_from(ticks, state)
    }

    /// How many ticks a rewind has left to come again.
    #[cfg(feature = "devtools")]
    pub(crate) fn ticks_ahead(&self) -> u64 {
        self.future.iter().filter(|entry| matches!(entry, Entry::Tick(_))).count() as u64
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// Drops what a rewind has left to come again.
    pub(crate) fn end_repeat(&mut self) {
        if !std::mem::take(&mut self.future).is_empty() {
            // What was held in the past is not held now.
            self.inbox.input.push(InputEvent::FocusLost);
        }
    }

    /// Carries out a developer's command. If that changes the state, it takes over as a key does.
    #[cfg(feature = "devtools")]
    pub(crate) fn intervene<T>(&mut self, command: impl FnOnce(&mut Self) -> T) -> T {
        let before = (!self.future.is_empty()).then(|| self.capture().ok());
        let result = command(self);
        if before.is_some_and(|before| before != self.capture().ok()) {
            self.end_repeat();
        }
        result
    }

    /// Gives the next tick what it had before a rewind.
    pub(super) fn relive(&mut self) {
        while let Some(entry) = self.future.pop_front() {
            match entry {
                Entry::Tick(tick) => {
                    self.inbox.input.splice(..0, tick.input);
                    return;
                }
                Entry::Order(order) => {
                    _ = self.obey(order).map_err(|error| report::show(error.as_ref()))
                }
                // If the game asked for that save, it will ask again. An edit has long gone on.
                Entry::State(_) | Entry::Models(_) | Entry::Edit(_) => {}
            }
        }
    }

    /// Puts the game back to before the tick that failed, and pauses it. That tick's input is
    /// kept, for the code that mends it.
    pub(super) fn recover(&mut self, error: Report, input: TickInput) -> Result {
        let half_done = self.capture();
        let proof = half_done.as_ref().map_or(Proof::None, |state| Proof::Failure(&input, state));
        let last_good = self.state_in_the_past(0, None, proof);
        if !self.future.is_empty() {
            self.inbox.input.clear();
            self.future.push_front(Entry::Tick(input));
        }
        self.outbox = Outbox::default();
        let (recovered, error) = match last_good {
            Ok(state) => (self.return_to(0, state), error),
            Err(why) => {
                let (why, cause) = (describe(why.as_ref()), SharedError::new(error));
                (self.return_to_keyframe(), HostError::BackAtKeyframe { why, cause }.into())
            }
        };
        if let Err(failure) = recovered {
            report::show(failure.as_ref());
            self.is_broken = true;
            return Err(error);
        }
        self.pause_for(&error);
        Ok(())
    }

    /// Pauses until there is new code.
    pub(super) fn pause_for(&mut self, error: &Report) {
        self.pause = Some(0);
        self.publish(RuntimeEvent::ModulePanicked { cause: describe(error.as_ref()) });
        self.troubles.raise(Subject::Tick, error.as_ref());
        log::warn!("paused at tick {}, the last good one", self.game.status().tick);
    }

    /// The state so many ticks ago, as the running code or the new code arrives at it.
    pub(super) fn state_in_the_past(
        &mut self,
        ticks: u64,
        new_code: Option<&Rc<Create>>,
        proof: Proof,
    ) -> Result<Box<Snapshot>> {
        let history = self.history.take().unwrap_or_default();
        let state = match history.moment(ticks) {
            Some(moment) => self.in_the_wings(new_code, |factory, wings| {
                Rerun::new(&history, &moment, wings).run(factory, proof)
            }),
            None => Err(HostError::TooFarBack { ticks, kept: history.ticks() }.into()),
        };
        self.history = Some(history);
        state
    }

    fn return_to_keyframe(&mut self) -> Result {
        let moment = self.history.as_ref().and_then(|history| history.moment(0));
        let moment = moment.ok_or(HostError::TooFarBack { ticks: 0, kept: 0 })?;
        self.repeat_from(moment.keyframe_ticks_ago, Box::new(moment.keyframe.clone()))
    }

    fn repeat_from(&mut self, ticks: u64, state: Box<Snapshot>) -> Result {
        let was_live = self.future.is_empty();
        self.return_to(ticks, state)?;
        // What is still waiting, such as the press that a panic stopped at, comes last.
        if was_live && !self.inbox.input.is_empty() {
            self.future.push_back(Entry::Tick(TickInput::of(&self.inbox, Vec::new())));
        }
        self.inbox.input = window_events(self.view).into();
        Ok(())
    }

    /// Makes the moment so many ticks ago, which had this state, the present.
    fn return_to(&mut self, ticks: u64, state: Box<Snapshot>) -> Result {
        // Adopting notes a keyframe, which belongs after the cut, and only if it works.
        let mut history = self.history.take().unwrap_or_default();
        let adopted = self.adopt(state.clone(), None);
        if adopted.is_ok() {
            history.cut(ticks).into_iter().rev().for_each(|entry| self.future.push_front(entry));
            history.push_keyframe(*state, self.versions.checksums());
        }
        self.history = Some(history);
        adopted.map(drop)
    }
}
