//! Going back in time, by running the game again from a keyframe.

use greenroom_abstractions::{Inbox, Outbox, Result, RuntimeEvent, describe};
use greenroom_hotreload::{Create, Resumed, resume};
use greenroom_state::Snapshot;
use miette::Report;

use super::{Frame, window_events, wings::Wings};
use crate::{
    HostError, report,
    timeline::{Entry, TickInput},
    troubles::Subject,
};

impl Frame {
    /// Goes back by so many ticks. The same input then comes again, until the player presses something.
    #[cfg_attr(not(feature = "devtools"), expect(dead_code, reason = "only a command rewinds"))]
    pub(crate) fn rewind(&mut self, ticks: u64) -> Result {
        if self.is_replaying() {
            return Err(HostError::Replaying.into());
        }
        let state = self.state_in_the_past(ticks)?;
        // Adopting notes a keyframe, which belongs after the cut, and only if it works.
        let mut history = self.history.take().unwrap_or_default();
        let adopted = self.adopt(state.clone(), None);
        if adopted.is_ok() {
            // What is still waiting, such as the press that a panic stopped at, comes last.
            if self.future.is_empty() && !self.inbox.input.is_empty() {
                self.future.push_back(Entry::Tick(TickInput::of(&self.inbox, Vec::new())));
            }
            history.cut(ticks).into_iter().rev().for_each(|entry| self.future.push_front(entry));
            history.push(Entry::State(state));
            self.inbox.input = window_events(self.view).into();
        }
        self.history = Some(history);
        adopted.map(drop)
    }

    /// How many ticks a rewind has left to come again.
    #[cfg(feature = "devtools")]
    pub(crate) fn ticks_ahead(&self) -> u64 {
        self.future.iter().filter(|entry| matches!(entry, Entry::Tick(_))).count() as u64
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.replay.is_some()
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
                // If the game asked for that save, it will ask again.
                Entry::State(_) | Entry::Models(_) => {}
            }
        }
    }

    /// Puts the game back to before the tick that failed, and pauses it. That tick's input is
    /// kept, for the code that mends it.
    pub(super) fn recover(&mut self, error: Report, input: TickInput) -> Result {
        if !self.future.is_empty() {
            self.inbox.input.clear();
            self.future.push_front(Entry::Tick(input));
        }
        self.outbox = Outbox::default();
        let recovered = self.state_in_the_past(0).or_else(|failure| {
            log::warn!(
                "going back to the last keyframe, as the ticks since did not run the same way twice"
            );
            let moment = self.history.as_ref().and_then(|history| history.moment(0));
            moment.map(|moment| Box::new(moment.keyframe.clone())).ok_or(failure)
        });
        if let Err(failure) = recovered.and_then(|state| self.adopt(state, None)) {
            report::show(failure.as_ref());
            self.is_broken = true;
            return Err(error);
        }
        self.pause = Some(0);
        self.publish(RuntimeEvent::ModulePanicked { cause: describe(error.as_ref()) });
        self.troubles.raise(Subject::Tick, error.as_ref());
        log::warn!("paused at tick {}, the last good one", self.game.status().tick);
        Ok(())
    }

    fn state_in_the_past(&mut self, ticks: u64) -> Result<Box<Snapshot>> {
        let (history, create) = (self.history.take().unwrap_or_default(), self.create.clone());
        let state = match history.moment(ticks) {
            Some(moment) => self
                .in_the_wings(|wings| run_again(&*create, moment.keyframe, moment.entries, wings)),
            None => Err(HostError::TooFarBack { ticks, kept: history.ticks() }.into()),
        };
        self.history = Some(history);
        state
    }
}

/// All that the game asks for on the way is dropped, so nothing is saved or heard twice.
fn run_again(
    create: &Create,
    keyframe: &Snapshot,
    entries: &[Entry],
    wings: &mut Wings,
) -> Result<Box<Snapshot>> {
    let Resumed { mut game, .. } = resume(create, keyframe, wings)?;
    let (mut inbox, mut state) = (Inbox::default(), Box::default());
    let ran = entries.iter().try_for_each(|entry| match entry {
        Entry::State(_) => Ok(()),
        Entry::Models(models) => game.restore_models(models),
        Entry::Order(order) => game.obey(order).map(drop),
        Entry::Tick(tick) => {
            let mut outbox = Outbox::default();
            tick.fill(&mut inbox, wings.assets, &wings.failures)?;
            game.tick(&inbox, &mut outbox)?;
            wings.load(&outbox.requests);
            Ok(())
        }
    });
    let captured = ran.and_then(|()| game.capture(&mut state));
    _ = game.shut_down(&mut Outbox::default());
    captured.map(|()| state)
}
