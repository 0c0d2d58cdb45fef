use greenroom_abstractions::Result;

use super::{
    explorer::Explorer,
    outcome::{Outcome, REACHED, recording, write_new},
};
use crate::{Options, Rig};

/// Searches on this thread, for [so many ticks](Options::ticks). The same options give the same
/// outcome, so this is for tests. A tick that never ends, or overflows the stack, takes the caller
/// with it: only [`supervise`](crate::supervise) outlives those.
pub fn explore(rig: Rig, options: &Options) -> Result<Outcome> {
    let (mut explorer, mut outcome) = (Explorer::start(rig, options)?, Outcome::default());
    // A round may fail before its first tick.
    for _ in 0..options.ticks {
        if let Some(fault) = explorer.round() {
            outcome.findings.push(explorer.checks.shrink(fault, &mut explorer.run));
        }
        outcome.reached = explorer.way_to_goal().map(|way| explorer.shorten(&way));
        if outcome.reached.is_some()
            || outcome.findings.len() >= options.max_findings
            || explorer.run.ticks() >= options.ticks
        {
            break;
        }
    }
    (outcome.coverage, outcome.ticks) = (explorer.search.coverage(), explorer.run.ticks());

    let Some(folder) = &options.out else { return Ok(outcome) };
    for finding in &outcome.findings {
        let text = recording(&mut explorer.run, &finding.fault.trail, Some(finding), None)?;
        outcome.files.push(write_new(folder, finding.fault.kind.name(), &text)?);
    }
    if let Some(way) = &outcome.reached {
        let text = recording(&mut explorer.run, way, None, None)?;
        outcome.files.push(write_new(folder, REACHED, &text)?);
    }
    Ok(outcome)
}
