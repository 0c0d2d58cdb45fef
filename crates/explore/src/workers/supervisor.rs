use std::{
    fs, io::Write, num::NonZero, path::Path, process::Command, sync::Mutex, thread, time::Duration,
};

use greenroom_abstractions::Result;
use serde::{Deserialize, Serialize};

use super::{ExploreError, Outcome, board::Board, clock::Clock, minder::Minder, patience};
use crate::Options;

/// How long a call into the game may take.
const PATIENCE: Duration = Duration::from_secs(5);
const HEARTBEAT: Duration = Duration::from_millis(20);
/// The time between two lines of progress.
const PROGRESS: Duration = Duration::from_secs(5);

/// A search in child processes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Plan {
    /// What each worker looks for. Their `ticks` do not count.
    pub options: Options,
    /// How long to search, from when the game has started. Shrinking may take 5 s more, and writing
    /// the recordings another 5.
    pub seconds: f64,
    /// How many workers there are. By default each core has one.
    pub jobs: Option<NonZero<usize>>,
}

impl Default for Plan {
    fn default() -> Self {
        Self { options: Options::default(), seconds: 60.0, jobs: None }
    }
}

/// Searches in child processes, which share what they discover. `command` gives a program that
/// calls [`work`](crate::work). Findings are written to `out` as they come, and progress is logged.
/// Once `is_interrupted` says so, it writes what has been found and returns.
pub fn supervise(
    plan: &Plan,
    command: &(dyn Fn() -> Command + Sync),
    is_interrupted: &dyn Fn() -> bool,
    out: &mut dyn Write,
) -> Result<Outcome> {
    plan.options.out.as_deref().map_or(Ok(()), require_writable)?;
    let clock =
        Clock::new(Duration::try_from_secs_f64(plan.seconds.max(0.0)).unwrap_or(Duration::MAX));
    let board =
        Board { plan, command, patience: patience(PATIENCE)?, clock, notes: Mutex::default() };
    let jobs = plan.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let mut print_reports = || {
        let reports = std::mem::take(&mut board.notes().reports);
        // If nobody reads, the recordings are still worth having.
        reports.iter().for_each(|report| _ = writeln!(out, "{report}\n"));
    };

    let minded = thread::scope(|scope| {
        let mind = || Minder::new(&board).run().inspect_err(|_| board.clock.interrupt());
        let minders = Vec::from_iter((0..jobs).map(|_| scope.spawn(mind)));
        let mut next_progress = PROGRESS;
        while !minders.iter().all(|minder| minder.is_finished()) {
            thread::sleep(HEARTBEAT);
            if is_interrupted() {
                board.clock.interrupt();
            }
            print_reports();
            if board.clock.elapsed() >= next_progress {
                log_progress(&board);
                next_progress += PROGRESS;
            }
        }
        let mut results = minders.into_iter().map(|minder| minder.join());
        results.try_for_each(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    print_reports();
    minded?;

    let mut notes = board.notes();
    let speed = notes.speed.describe(board.clock.elapsed(), jobs);
    _ = writeln!(out, "{}\n{speed}", notes.outcome.coverage.to_string().trim_end());
    Ok(std::mem::take(&mut notes.outcome))
}

fn log_progress(board: &Board) {
    let (seconds, notes) = (board.clock.elapsed().as_secs(), board.notes());
    let Outcome { ticks, coverage, .. } = &notes.outcome;
    log::info!("{seconds} s: {ticks} ticks, {}, {} found", coverage.summary(), notes.claimed.len());
}

/// Finds out now, and not after a long search. A folder that was not there is left for later.
fn require_writable(folder: &Path) -> Result {
    let nearest =
        folder.ancestors().find(|it| fs::exists(it).unwrap_or(true) && *it != Path::new(""));
    let tried = tempfile::tempfile_in(nearest.unwrap_or(Path::new(".")));
    Ok(tried.map(drop).map_err(|cause| ExploreError::Out(folder.into(), cause))?)
}
