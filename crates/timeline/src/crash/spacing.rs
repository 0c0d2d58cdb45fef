use std::time::Duration;

/// The least time between two keyframes, and so the least that a report reaches back.
const MIN_SECONDS: u32 = 5;

/// The ticks between two keyframes take so many times as long as one capture: it costs them 1%.
const PLAY_PER_CAPTURE: u64 = 100;

/// One tick in so many is timed, because the clock is slower than a small game's tick. A prime keeps
/// out of step with whatever the game does in every second or tenth tick.
const SAMPLED: u32 = 61;

/// Spaces keyframes by what they cost.
pub(super) struct Spacing {
    min_ticks: u32,
    /// The ticks since the last keyframe, and about how many nanoseconds they took.
    ticks: u32,
    played: u64,
    /// How many they have to take before the next.
    price: u64,
}

impl Spacing {
    pub(super) fn new(tick_rate: u32) -> Self {
        Self { min_ticks: tick_rate.saturating_mul(MIN_SECONDS), ticks: 0, played: 0, price: 0 }
    }

    #[inline]
    pub(super) fn is_due(&self) -> bool {
        self.ticks >= self.min_ticks && self.played >= self.price
    }

    /// Counts a tick, and says whether to time it.
    #[inline]
    pub(super) fn note_tick(&mut self) -> bool {
        self.ticks = self.ticks.saturating_add(1);
        self.ticks.is_multiple_of(SAMPLED)
    }

    pub(super) fn note_sample(&mut self, took: Duration) {
        self.played += took.as_nanos() as u64 * u64::from(SAMPLED);
    }

    /// Notes a capture, which `took` so long.
    pub(super) fn restart(&mut self, took: Duration) {
        self.price = took.as_nanos() as u64 * PLAY_PER_CAPTURE;
        self.postpone();
    }

    /// Notes a keyframe that someone else has captured.
    pub(super) fn postpone(&mut self) {
        (self.ticks, self.played) = (0, 0);
    }
}
