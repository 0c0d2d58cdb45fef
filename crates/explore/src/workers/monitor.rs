use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use super::journal::TrailJournal;
use crate::{Input, Trail};

/// One tick in so many is timed. It is prime, so that it does not keep step with the game.
const TIMED_EVERY: u64 = 17;

/// What a worker follows of its run.
#[derive(Default)]
pub(crate) struct Monitor {
    pub(super) journal: Option<TrailJournal>,
    pub(super) must_stop: Arc<AtomicBool>,
    /// How many ticks have been timed, and what they took together.
    pub(super) timed: (u64, Duration),
}

impl Monitor {
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.must_stop.load(Ordering::Relaxed)
    }

    /// Notes that the game is about to be put at the end of this trail.
    pub(crate) fn note_trail(&mut self, trail: &Trail) {
        self.journal.iter_mut().for_each(|journal| journal.begin(trail));
    }

    /// Notes that the game is about to tick.
    pub(crate) fn note_tick(&mut self, input: &Input) {
        self.journal.iter_mut().for_each(|journal| journal.push(input, 1));
    }

    /// Runs the tick of this number.
    pub(crate) fn time<T>(&mut self, number: u64, tick: impl FnOnce() -> T) -> T {
        let began = number.is_multiple_of(TIMED_EVERY).then(Instant::now);
        let result = tick();
        if let Some(began) = began {
            self.timed = (self.timed.0 + 1, self.timed.1 + began.elapsed());
        }
        result
    }
}
