use greenroom_abstractions::Result;
use greenroom_state::Snapshot;
use miette::{Diagnostic, IntoDiagnostic};
use serde_json::{Value, json};
use thiserror::Error;

use super::target::Target;
use crate::history::Played;

/// The most JSON that an answer may take.
const MAX_BYTES: usize = 16 << 20;

/// What has become of one value of the state.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// The tick of the oldest state that is kept.
    pub first_tick: u64,
    /// The value then, if there was one.
    pub first_value: Option<Value>,
    /// How many ticks have been played since.
    pub ticks: u64,
    /// From the oldest.
    pub changes: Vec<Change>,
}

/// One of the [`Changes`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The tick that made it, or after which it was made.
    pub tick: u64,
    /// How many ticks had been played since the first. Unlike the clock, no load sets this back.
    pub played: u64,
    /// The new value, as `state.dump` shows it. `None` if the path no longer leads anywhere.
    pub value: Option<Value>,
    /// Who wrote it.
    pub by: String,
    /// If this is set, nothing is known of the ticks since that one but the value at their end,
    /// which need not be a new one. `by` says why.
    pub unknown_since: Option<u64>,
}

impl Change {
    /// As `state.history` answers it.
    pub fn into_json(self) -> Value {
        let mut json = json!({ "tick": self.tick, "value": null, "by": self.by });
        match self.value {
            Some(value) => json["value"] = value,
            None => json["absent"] = true.into(),
        }
        if let Some(tick) = self.unknown_since {
            json["unknown_since"] = tick.into();
        }
        json
    }
}

/// A change whose tick is still under way.
pub(super) struct Write {
    pub(super) value: Option<Value>,
    pub(super) by: String,
}

#[derive(Debug, Error, Diagnostic)]
#[error("the history of that value takes more than {} MiB", MAX_BYTES >> 20)]
#[diagnostic(code(greenroom::history::too_long), help("ask for a smaller part of it"))]
pub(super) struct TooLong;

/// The changes that have been found so far.
pub(super) struct Log {
    target: Target,
    found: Changes,
    bytes: usize,
}

/// How far a log had come.
pub(super) struct Mark {
    changes: usize,
    ticks: u64,
    bytes: usize,
}

impl Log {
    pub(super) fn new(target: Target, first: &Snapshot) -> Result<Self> {
        let (first_tick, first_value) = (tick_of(first)?, target.read(first)?);
        let found = Changes { first_tick, first_value, ..Changes::default() };
        Ok(Self { target, found, bytes: 0 })
    }

    pub(super) fn target(&self) -> &Target {
        &self.target
    }

    pub(super) fn latest(&self) -> Option<Value> {
        self.found.changes.last().map_or(&self.found.first_value, |it| &it.value).clone()
    }

    pub(super) fn has_seen_value(&self) -> bool {
        self.found.first_value.is_some() || self.found.changes.iter().any(|it| it.value.is_some())
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { changes: self.found.changes.len(), ticks: self.found.ticks, bytes: self.bytes }
    }

    pub(super) fn go_back(&mut self, mark: Mark) {
        self.found.changes.truncate(mark.changes);
        (self.found.ticks, self.bytes) = (mark.ticks, mark.bytes);
    }

    /// Notes what a tick, or something that came after it, has written.
    pub(super) fn note_entry(&mut self, is_tick: bool, tick: u64, writes: Vec<Write>) -> Result {
        self.found.ticks += u64::from(is_tick);
        writes.into_iter().try_for_each(|write| self.push(tick, write, None))
    }

    /// Notes a state that came all at once.
    pub(super) fn note_state(&mut self, state: &Snapshot, by: &str) -> Result {
        let value = self.target.read(state)?;
        if value == self.latest() {
            return Ok(());
        }
        self.push(tick_of(state)?, Write { value, by: by.into() }, None)
    }

    /// Notes ticks of which only the end is known.
    pub(super) fn note_gap(&mut self, played: &Played, why: &str) -> Result {
        let (value, by) = (self.target.read(played.next)?, format!("unknown: {why}"));
        let (mut since, changes) = (tick_of(played.moment.keyframe)?, &mut self.found.changes);
        // Stretches in a row at whose ends it is the same make one.
        let before = changes.iter().nth_back(1).map_or(&self.found.first_value, |it| &it.value);
        let is_level = *before == value;
        let joins = |it: &mut Change| {
            is_level && it.played == self.found.ticks && it.value == value && it.by == by
        };
        if let Some(earlier) = changes.pop_if(joins) {
            since = earlier.unknown_since.unwrap_or(since);
        }
        self.found.ticks += played.ticks;
        self.push(tick_of(played.next)?, Write { value, by }, Some(since))
    }

    pub(super) fn into_changes(self) -> Changes {
        self.found
    }

    fn push(&mut self, tick: u64, Write { value, by }: Write, since: Option<u64>) -> Result {
        self.bytes += by.len() + serde_json::to_vec(&value).into_diagnostic()?.len();
        if self.bytes > MAX_BYTES {
            return Err(TooLong.into());
        }
        let played = self.found.ticks;
        self.found.changes.push(Change { tick, played, value, by, unknown_since: since });
        Ok(())
    }
}

fn tick_of(state: &Snapshot) -> Result<u64> {
    state.get("engine.clock.tick")?.to().map_err(|error| miette::miette!("{error}"))
}
