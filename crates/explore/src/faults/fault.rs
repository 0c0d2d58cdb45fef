use std::{error::Error, fmt};

use greenroom_abstractions::describe;
use miette::{MietteDiagnostic, Report};
use serde::{Deserialize, Serialize};

use super::{Kind, identity};
use crate::{Run, Trail};

/// Something that is wrong with a game, and one way to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// Two faults with one key are the same.
    pub key: String,
    /// What sort it is.
    pub kind: Kind,
    /// What went wrong, and where.
    pub cause: String,
    /// The likely reason, and what to do about it.
    pub advice: Option<String>,
    /// The input that leads to it.
    pub trail: Trail,
    /// The game's clock at that moment, if it is known.
    pub tick: Option<u64>,
}

impl Fault {
    /// A fault that ends the process which meets it, at this `place` in the game's code.
    pub fn fatal(kind: Kind, place: String, cause: String, trail: Trail) -> Self {
        Self { trail, ..Self::new(kind, format!("{} {place}", kind.name()), cause) }
    }

    pub(super) fn new(kind: Kind, key: String, cause: String) -> Self {
        Self { key, kind, cause, advice: None, trail: Trail::default(), tick: None }
    }

    /// A call into the game has failed.
    pub(super) fn failure(kind: Kind, error: &(dyn Error + 'static)) -> Self {
        Self::new(kind, identity::of(error), describe(error))
    }

    pub(super) fn failed_tick(error: &Report) -> Self {
        let kind = if identity::is_panic(error.as_ref()) { Kind::Panic } else { Kind::Error };
        Self::failure(kind, error.as_ref())
    }

    pub(super) fn uncapturable(error: &Report) -> Self {
        let key = format!("uncapturable {}", identity::of_root(error.as_ref()));
        Self::new(Kind::Uncapturable, key, describe(error.as_ref()))
            .advise("at that moment the game cannot be saved, rewound or reloaded")
    }

    pub(super) fn unloadable(error: &Report) -> Self {
        let key = format!("unloadable {}", identity::of_root(error.as_ref()));
        let cause = format!("the state does not load again: {}", describe(error.as_ref()));
        Self::new(Kind::Unloadable, key, cause).advise(
            "no migration is missing, because this very build wrote it. Look for a `Deserialize` that refuses what its `Serialize` writes, `skip_serializing_if` without `default`, or a `setup` or `rebuild` that fails",
        )
    }

    pub(super) fn advise(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    /// The same fault, where this run is.
    pub(super) fn at(self, run: &Run) -> Self {
        Self { trail: run.trail(), tick: Some(run.game().status().tick), ..self }
    }

    /// Its kind, its tick and its cause.
    pub fn headline(&self) -> String {
        let tick = self.tick.map(|tick| format!(" at tick {tick}")).unwrap_or_default();
        format!("{}{tick}: {}", self.kind.name(), self.cause)
    }

    pub(super) fn into_report(self) -> Report {
        let mut error = MietteDiagnostic::new(self.headline())
            .with_code(format!("greenroom::explore::{}", self.kind.name()));
        error.help = self.advice;
        error.into()
    }
}

/// A fault as it is reported, with the shortest input that was found for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The fault.
    pub fault: Fault,
    /// Whether it is known to come again when its input is played from the start.
    pub is_confirmed: bool,
}

/// What a recording's header holds for the check to be made again.
#[derive(Serialize, Deserialize)]
pub(super) struct Detail {
    pub(super) key: String,
    pub(super) trail: Trail,
}

impl Finding {
    /// What its recording's header must say, for an [`Audit`](super::Audit) to show it.
    pub fn header(&self) -> greenroom_timeline::Finding {
        let Fault { key, kind, cause, trail, .. } = self.fault.clone();
        let detail = serde_json::to_value(Detail { key, trail }).unwrap_or_default();
        greenroom_timeline::Finding { check: kind.name().into(), cause, detail }
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self { fault, is_confirmed: true }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fault.headline())?;
        if let Some(advice) = &self.fault.advice {
            write!(f, "\n  help: {advice}")?;
        }
        if !self.is_confirmed {
            f.write_str(
                "\n  note: it was not seen again from the start, so a replay may not show it",
            )?;
        }
        Ok(())
    }
}
