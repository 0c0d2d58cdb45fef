//! What the threads that mind the workers share.

use std::{
    collections::BTreeSet,
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{
    Outcome, Plan, clock::Clock, protocol::Progress, shelf::Shelf, speed::Speed,
    watchdog::KnownHangs,
};

pub(super) struct Board<'a> {
    pub(super) plan: &'a Plan,
    /// What starts a worker.
    pub(super) command: &'a (dyn Fn() -> Command + Sync),
    pub(super) patience: Duration,
    pub(super) clock: Clock,
    pub(super) notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) outcome: Outcome,
    /// The keys of the faults that some thread has taken on.
    pub(super) claimed: BTreeSet<String>,
    pub(super) hangs: KnownHangs,
    pub(super) discoveries: Shelf,
    pub(super) speed: Speed,
    /// How many workers have been started.
    pub(super) workers: u64,
    /// How many have died of something that did not happen again.
    pub(super) stray_deaths: u32,
    pub(super) is_reached: bool,
    /// What waits to be printed.
    pub(super) reports: Vec<String>,
}

impl Board<'_> {
    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Notes {
    pub(super) fn add(&mut self, progress: &Progress) {
        self.outcome.ticks += progress.ticks;
        self.outcome.coverage.merge(&progress.coverage);
        self.speed.add(progress);
        self.hangs.slowest = self.hangs.slowest.max(progress.slowest);
    }
}
