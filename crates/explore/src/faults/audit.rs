use greenroom_abstractions::{Playable, Result};
use greenroom_state::Snapshot;
use greenroom_timeline::Header;
use miette::Diagnostic;
use thiserror::Error;

use super::{Fault, Kind, fault::Detail, trials::Trials};
use crate::{Rig, Run};

/// The longest input that a finding's check plays: three days, at 60 ticks a second.
const MAX_TICKS: usize = 1 << 24;

/// How often a game is tried that did not repeat itself. It may do so by luck.
const UNREPEATABLE_TRIES: usize = 32;

/// Checks a replay for the faults that it would not show by itself.
pub struct Audit {
    finding: Option<greenroom_timeline::Finding>,
    trials: Trials,
    snapshot: Snapshot,
}

#[derive(Debug, Error, Diagnostic)]
enum AuditError {
    #[error("the recording asks for the check `{0}`, which this build does not have")]
    #[diagnostic(code(greenroom::explore::unknown_check), help("replay it with a newer build"))]
    UnknownCheck(String),
    #[error("the finding in the recording's first line is damaged: {0}")]
    #[diagnostic(code(greenroom::explore::damaged), help("`greenroom explore` writes a new one"))]
    Damaged(String),
}

impl Audit {
    /// An audit of the recording with this header.
    pub fn new(header: &Header) -> Self {
        Self {
            finding: header.finding.clone(),
            trials: Trials::default(),
            snapshot: Snapshot::default(),
        }
    }

    /// Checks the game's invariants, and that no number of its state is NaN.
    pub fn after_tick(&mut self, game: &mut dyn Playable) -> Result {
        let (watch, status) = (&mut self.trials.watch, game.status());
        if !status.is_running {
            return Ok(());
        }
        let fault = watch.invariants(game).or_else(|| match game.capture(&mut self.snapshot) {
            Ok(()) => watch.nan(&self.snapshot),
            Err(error) => Some(Fault::uncapturable(&error)),
        });
        fault.map_or(Ok(()), |fault| Err(Fault { tick: Some(status.tick), ..fault }.into_report()))
    }

    /// Whether [`at_end`](Self::at_end) has anything to do.
    pub fn needs_rig(&self) -> bool {
        let is_fatal = |check| matches!(Kind::named(check), Some(Kind::Hang | Kind::Crash));
        self.finding.as_ref().is_some_and(|finding| !is_fatal(&finding.check))
    }

    /// If the recording is a finding, makes its check again, in games of its own.
    pub fn at_end(&mut self, rig: Rig) -> Result {
        let Some(finding) = self.finding.clone().filter(|_| self.needs_rig()) else {
            return Ok(());
        };
        let kind = Kind::named(&finding.check).ok_or(AuditError::UnknownCheck(finding.check))?;
        let Detail { key, trail } = serde_json::from_value(finding.detail)
            .map_err(|error| AuditError::Damaged(error.to_string()))?;
        if trail.len() > MAX_TICKS {
            return Err(AuditError::Damaged(format!("it has more than {MAX_TICKS} ticks")).into());
        }
        let (mut run, inputs) = (Run::start(rig)?, trail.inputs());
        let tries = if kind == Kind::Unrepeatable { UNREPEATABLE_TRIES } else { 1 };
        // The same fault comes first. An edit may have moved it to another line or field.
        for is_moved in [false, true] {
            let wanted = &|other: &str| is_moved || other == key;
            for _ in 0..tries {
                if let Some(fault) = self.trials.check(&mut run, &inputs, kind, wanted) {
                    return Err(fault.into_report());
                }
            }
        }
        Ok(())
    }
}
