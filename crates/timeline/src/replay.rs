//! Reads a recording, and checks that the game runs as it did.

use std::{io::BufRead, path::Path};

use greenroom_abstractions::{Inbox, Playable, Result};

use crate::{
    Entry, Header, TickInput, TimelineError, checksums::Changes, deliveries::Deliveries, entry,
    fields::Sample, late_loads::LateLoads, lines::Lines, outcome::Outcome, read_ahead::ReadAhead,
    stretch::Stretch,
};

pub(crate) struct Replay {
    pub(crate) header: Header,
    ahead: ReadAhead,
    /// What is expected after the entry last given.
    due: (Option<Changes>, Option<Sample>),
    pub(crate) outcome: Outcome,
    pub(crate) stretch: Stretch,
    pub(crate) deliveries: Deliveries,
    pub(crate) late_loads: Option<LateLoads>,
}

impl Replay {
    pub(crate) fn new(reader: Box<dyn BufRead>, path: &Path, game: &str) -> Result<Self> {
        let mut lines = Lines::new(reader, path);
        let header = lines.header()?;
        if header.game != game {
            let found = crate::lines::printable(&header.game);
            let (path, game) = (path.into(), game.to_owned());
            return Err(TimelineError::OtherGame { path, found, game }.into());
        }
        let first = lines.first_state(&header)?;
        let (ahead, outcome) = (ReadAhead::new(lines, first), Outcome::new(header.format));
        let (due, stretch, deliveries, late_loads) = Default::default();
        Ok(Self { header, ahead, due, outcome, stretch, deliveries, late_loads })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.ahead.lines.path
    }

    pub(crate) fn next(&mut self) -> Result<Option<Entry>> {
        let Some(step) = self.ahead.next()? else { return Ok(None) };
        self.due = (step.check, step.sample);
        if let Entry::State(state) = &step.entry {
            self.outcome.note_state(state);
        }
        self.outcome.replayed.ticks += u64::from(step.entry.is_tick());
        self.stretch.push(&step.entry);
        Ok(Some(step.entry))
    }

    pub(crate) fn peek(&self) -> Option<&Entry> {
        self.ahead.entries().next()
    }

    /// Makes the inbox that of the next tick, and gives it with the versions of today's assets.
    pub(crate) fn next_tick(&mut self, inbox: &mut Inbox) -> Result<TickInput> {
        let mut tick = self.next()?.as_ref().and_then(Entry::input).cloned().unwrap_or_default();
        if let Some(late_loads) = &mut self.late_loads {
            late_loads.adapt(&mut tick, &inbox.assets, self.ahead.entries());
        }
        self.fill(&tick, inbox)?;
        tick.versions = entry::versions_in(inbox);
        Ok(tick)
    }

    /// Exchanges what is in the inbox for what was recorded. Today's assets wait for their ticks.
    pub(crate) fn fill(&mut self, recorded: &TickInput, inbox: &mut Inbox) -> Result {
        self.deliveries.receive(inbox.assets.drain(..));
        self.deliveries.compare(recorded);
        recorded.fill(inbox, &mut self.deliveries)
    }

    /// Checks the game against the checksums that the last entry had, and all that followed it.
    pub(crate) fn verify(&mut self, recorded: Option<&Changes>, game: &dyn Playable) -> Result {
        let (check, sample) = std::mem::take(&mut self.due);
        let changes = recorded.or(check.as_ref());
        if changes.is_none() && sample.is_none() {
            return Ok(());
        }
        let Some(mut divergence) = self.outcome.check(changes, sample, game)? else {
            self.stretch.restart(&mut self.outcome.actual.snapshot);
            return Ok(());
        };
        let last = *divergence.ticks.end();
        divergence.ticks = last.saturating_sub(self.stretch.ticks.saturating_sub(1) as u64)..=last;
        divergence.edited = Vec::from_iter(self.deliveries.edited.clone());
        Err(TimelineError::Diverged(divergence.into()).into())
    }
}
