use greenroom_abstractions::{InputEvent, Result, RuntimeEvent};
use serde_json::{Value, json};

use super::{CommandError, queries};
use crate::{Session, troubles::Subject};

/// A command's result, or what it is waiting for.
pub(crate) enum Outcome {
    Done(Value),
    /// The frame of this number.
    Frame(u64),
    /// The tick that takes the input.
    Input,
    /// The last tick that gets this press.
    Hold(InputEvent),
    /// The end of the ticks that a paused game may take.
    Paused,
    /// The end of a switch. A rewind lets ids come again, so only events after the first `since` count.
    Switch {
        id: u64,
        since: usize,
    },
    /// The frame at which these times are whole.
    Profile {
        profile: crate::profiler::Profile,
        until: u64,
    },
    /// The new version of this asset.
    Reload(String),
}

impl Session {
    /// Runs a command as `--exec` does, and steps the game until it has settled.
    pub fn exec(&mut self, command: &str) -> Result<Value> {
        while !self.is_at_rest() && !self.is_over() {
            self.step()?;
        }
        let outcome = self.begin(command)?;
        loop {
            match self.settled(&outcome) {
                Some(result) => return Ok(result?),
                None => self.step()?,
            }
        }
    }

    /// Whether a scene is ready and no switch is under way, or the game is paused, so that a command
    /// may begin.
    pub(crate) fn is_at_rest(&self) -> bool {
        let status = self.frame.game.status();
        (status.has_scene && !status.is_switching) || self.frame.game.steps_left() == Some(0)
    }

    /// The command's result, once there is one.
    pub(crate) fn settled(&self, outcome: &Outcome) -> Option<Result<Value, CommandError>> {
        let frame = &self.frame;
        let result = match outcome {
            Outcome::Done(value) => Some(Ok(value.clone())),
            Outcome::Frame(frame) => (self.frames >= *frame).then_some(Ok(Value::Null)),
            Outcome::Input => {
                let is_taken = frame.game.input.is_empty() && frame.game.inbox.input.is_empty();
                (is_taken || frame.game.steps_left() == Some(0)).then_some(Ok(Value::Null))
            }
            Outcome::Hold(press) => (!frame.game.holds.has(*press)).then_some(Ok(Value::Null)),
            Outcome::Paused => (frame.game.steps_left().unwrap_or(0) == 0)
                .then(|| Ok(json!({ "tick": frame.game.status().tick }))),
            Outcome::Switch { .. } if frame.game.steps_left() == Some(0) => {
                Some(Err(CommandError::Paused))
            }
            Outcome::Switch { id, since } => self.switched(*id, *since),
            Outcome::Profile { profile, until } => {
                (self.frames >= *until).then(|| super::measure::profiled(self, profile))
            }
            Outcome::Reload(name) => self.reloaded(name),
        };
        result.or(self.is_over().then_some(Err(CommandError::Ended)))
    }

    fn switched(&self, wanted: u64, since: usize) -> Option<Result<Value, CommandError>> {
        let news = self.frame.reports.journal.recorded - since;
        self.frame.reports.events.history().rev().take(news).find_map(|stamped| {
            match &stamped.event {
                RuntimeEvent::TransitionRolledBack { id, cause } if *id == wanted => {
                    Some(Err(CommandError::Failed(cause.clone())))
                }
                // The new scene may have asked for the next switch already.
                RuntimeEvent::TransitionCommitted { id } if *id == wanted && self.is_at_rest() => {
                    Some(Ok(queries::current_scene(self)))
                }
                _ => None,
            }
        })
    }

    fn reloaded(&self, name: &str) -> Option<Result<Value, CommandError>> {
        let has_arrived = self.frame.assets.cache.is_idle()
            && (self.frame.game.inbox.assets.is_empty() || self.frame.game.is_paused());
        has_arrived.then(|| match queries::find_asset(self, name) {
            Ok(asset) => {
                // A file that loads may still be refused by the game.
                let refusal = || self.frame.reports.troubles.get(&Subject::Asset(asset.name));
                asset
                    .error
                    .or_else(refusal)
                    .map_or(Ok(json!(asset.name)), |cause| Err(CommandError::Failed(cause)))
            }
            // Some files, such as a tileset, are only a part of other assets.
            Err(_) => Ok(json!(name)),
        })
    }
}
