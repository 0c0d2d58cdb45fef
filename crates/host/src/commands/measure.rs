//! The commands that work something out about the game, and change nothing in it.

use greenroom_abstractions::Result;
use greenroom_devtools::snapshot_parts;
use greenroom_timeline::{Change, Changes};
use serde_json::Value;

use super::{CommandError, Outcome, explain};
use crate::{Frame, Session, profiler::Profile};

impl Frame {
    /// Runs the past again in a copy of the game, to see what has become of one value.
    pub(crate) fn changes(&mut self, path: &str) -> Result<Changes> {
        let (timeline, module) = (&self.timeline, &mut self.game.module);
        self.assets.stage(|supply| timeline.changes(path, module, supply))
    }
}

pub(super) fn history(session: &mut Session, path: &str) -> Result<Outcome> {
    let changes = session.frame.changes(path)?.changes;
    Ok(Outcome::Done(changes.into_iter().map(Change::into_json).collect()))
}

pub(super) fn profile(session: &mut Session, frames: u64) -> Result<Outcome> {
    let until = session.frames.saturating_add(frames);
    Ok(Outcome::Profile { profile: session.tools.profiler.begin(), until })
}

/// The answer of [`profile`], once its frames have passed.
pub(super) fn profiled(session: &Session, profile: &Profile) -> Result<Value, CommandError> {
    let state = session.frame.game.snapshot().map_err(|it| CommandError::Failed(explain(&it)))?;
    let mut answer = profile.to_json();
    answer["snapshot_bytes"] = snapshot_parts(&state).into_iter().collect();
    Ok(answer)
}
