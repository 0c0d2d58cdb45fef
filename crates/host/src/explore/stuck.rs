//! A recording may lead to a tick that never ends, and nobody may be there to see it.

use std::time::Duration;

use greenroom_abstractions::Result;
use greenroom_explore::{Stuck, patience, watch_calls};
use miette::Diagnostic;
use thiserror::Error;

use crate::{Flags, conclude};

/// It is longer than a search's, as this build may not be optimised.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Error, Diagnostic)]
#[error("the game is stuck in {}: {}", .0.place, .0.cause)]
#[diagnostic(
    code(greenroom::hang),
    help(
        "if it is only slow, give it more seconds in the environment variable GREENROOM_PATIENCE"
    )
)]
struct Hang(Stuck);

/// Watches a replay, unless `greenroom dev` does, which waits for the loop to be mended.
pub(crate) fn watch_replay(flags: &Flags) -> Result {
    #[cfg(feature = "hotreload")]
    if flags.builds.is_some() {
        return Ok(());
    }
    flags.replay.as_ref().map_or(Ok(()), |_| end_if_stuck())
}

/// From now on, a call from this thread into a game that does not return is reported, and ends the
/// process.
pub(crate) fn end_if_stuck() -> Result {
    watch_calls(patience(PATIENCE)?, |stuck| {
        _ = conclude(Err(Hang(stuck).into()));
        std::process::exit(1)
    })
}
