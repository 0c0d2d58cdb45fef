//! From a replay to a game that a developer plays on.

use greenroom_abstractions::{Inbox, Name, Result};

use crate::{Entry, Timeline, future::Future, timeline::Mode};

impl Timeline {
    /// Ends a replay, whose next entry is a tick if it has one. The rest comes as it does after a
    /// rewind, and the inbox has the assets and the saves' answers that the next tick had.
    pub fn leave_replay(&mut self, inbox: &mut Inbox) -> Result {
        let Some(replay) = self.replaying() else { return Ok(()) };
        let mut rest = Vec::new();
        while let Some(entry) = replay.next()? {
            rest.push(entry);
        }
        if let Some(Entry::Tick(next)) = rest.first() {
            replay.fill(next, inbox)?;
        }
        inbox.input.clear();
        inbox.messages.clear();
        let mut future = Future::default();
        rest.into_iter().rev().for_each(|entry| future.put_back(entry));
        self.mode = Mode::Repeat { future, waiting: Box::default() };
        Ok(())
    }

    /// The assets that a replay has found to be other files than were recorded.
    pub fn edited_assets(&self) -> Vec<Name> {
        let Mode::Replay(replay) = &self.mode else { return Vec::new() };
        Vec::from_iter(replay.deliveries.edited.iter().copied())
    }
}
