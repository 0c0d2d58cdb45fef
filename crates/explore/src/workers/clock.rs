use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

/// How long shrinking may go on after the search, and then the writing of what has been found.
const MARGIN: Duration = Duration::from_secs(5);

/// What there may be time for.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Searching,
    Shrinking,
    Writing,
}

/// The time of a search, which runs from when the first worker's game has started.
pub(super) struct Clock {
    allowed: Duration,
    began: OnceLock<Instant>,
    /// When there came to be nothing more to look for.
    finished: OnceLock<Instant>,
    interrupted: OnceLock<Instant>,
}

impl Clock {
    pub(super) fn new(allowed: Duration) -> Self {
        let [began, finished, interrupted] = Default::default();
        Self { allowed, began, finished, interrupted }
    }

    pub(super) fn begin(&self) {
        self.began.get_or_init(Instant::now);
    }

    /// Ends the search now, and leaves the margins.
    pub(super) fn finish(&self) {
        self.finished.get_or_init(Instant::now);
    }

    /// Leaves time only to write what has been found.
    pub(super) fn interrupt(&self) {
        self.interrupted.get_or_init(Instant::now);
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.get().map_or(Duration::ZERO, Instant::elapsed)
    }

    pub(super) fn is_past(&self, stage: Stage) -> bool {
        self.left(stage).is_zero()
    }

    pub(super) fn left(&self, stage: Stage) -> Duration {
        let margins = stage as u32;
        let left = |since: &OnceLock<Instant>, time: Duration| {
            since.get().map_or(Duration::MAX, |since| time.saturating_sub(since.elapsed()))
        };
        left(&self.began, self.allowed.saturating_add(MARGIN * margins))
            .min(left(&self.finished, MARGIN * margins))
            .min(left(&self.interrupted, MARGIN * margins.saturating_sub(1)))
    }
}
