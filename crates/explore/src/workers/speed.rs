use std::time::Duration;

use super::protocol::Progress;

/// How fast the workers have searched.
#[derive(Default)]
pub(super) struct Speed {
    ticks: u64,
    /// The time of all the workers together.
    took: Duration,
    /// A sample of the ticks, and the time that the game itself took over them.
    timed: (u64, Duration),
}

impl Speed {
    pub(super) fn add(&mut self, progress: &Progress) {
        (self.ticks, self.took) = (self.ticks + progress.ticks, self.took + progress.took);
        self.timed = (self.timed.0 + progress.timed.0, self.timed.1 + progress.timed.1);
    }

    /// Ticks a second, in a search that has taken so long.
    pub(super) fn describe(&self, elapsed: Duration, jobs: usize) -> String {
        let rate = |ticks: u64, time: Duration| ticks as f64 / time.as_secs_f64().max(1e-9);
        format!(
            "{} ticks in {:.1} s on {jobs} {}: {:.0} ticks a second, or {:.0} for a worker while it \
            searches, where the bare game runs {:.0}",
            self.ticks,
            elapsed.as_secs_f64(),
            if jobs == 1 { "worker" } else { "workers" },
            rate(self.ticks, elapsed),
            rate(self.ticks, self.took),
            rate(self.timed.0, self.timed.1),
        )
    }
}
