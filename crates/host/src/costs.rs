//! What frames cost, for `--stats` and the overlay.

use std::collections::VecDeque;

use serde_json::{Value, json};
use web_time::Instant;

/// How many frames the overlay and the `stats` command look back on.
const RECENT: usize = 240;
/// How many frames `--stats` does, which at 60 a second is over four hours.
const WHOLE_RUN: usize = 1 << 20;

pub(crate) struct Costs {
    /// From the oldest.
    frames: VecDeque<Cost>,
    capacity: usize,
    last_start: Option<Instant>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// The time in the pipelines.
    pub(crate) millis: f32,
    pub(crate) draw_calls: u32,
    /// The time since the frame before it began.
    interval: Option<f32>,
}

impl Costs {
    pub(crate) fn new(keeps_whole_run: bool) -> Self {
        let capacity = if keeps_whole_run { WHOLE_RUN } else { RECENT };
        Self { frames: VecDeque::with_capacity(RECENT), capacity, last_start: None }
    }

    /// Notes a frame that has just ended.
    pub(crate) fn note(&mut self, start: Instant, draw_calls: u32) {
        if self.frames.len() == self.capacity {
            self.frames.pop_front();
        }
        let interval = self.last_start.replace(start).map(|last| (start - last).as_secs_f32());
        let millis = start.elapsed().as_secs_f32() * 1000.0;
        self.frames.push_back(Cost { millis, draw_calls, interval });
    }

    #[cfg(feature = "devtools")]
    pub(crate) fn latest(&self) -> impl DoubleEndedIterator<Item = &Cost> {
        self.frames.range(self.frames.len().saturating_sub(RECENT)..)
    }

    #[cfg(feature = "devtools")]
    pub(crate) fn per_second(&self) -> f32 {
        rate(self.latest().rev().take(60))
    }

    pub(crate) fn summary(&self) -> Value {
        json!({
            "frames": self.frames.len(),
            "frames_per_second": rounded(rate(self.frames.iter()).into()),
            "frame_ms": spread(self.frames.iter().map(|cost| cost.millis.into()).collect()),
            "draw_calls": spread(self.frames.iter().map(|cost| cost.draw_calls.into()).collect()),
        })
    }
}

fn rate<'a>(frames: impl Iterator<Item = &'a Cost>) -> f32 {
    let intervals = frames.filter_map(|cost| cost.interval);
    let (count, seconds) =
        intervals.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + f64::from(it)));
    if seconds > 0.0 { (count / seconds) as f32 } else { 0.0 }
}

/// The percentiles are by nearest rank.
fn spread(mut values: Vec<f64>) -> Value {
    if values.is_empty() {
        return Value::Null;
    }
    values.sort_by(f64::total_cmp);
    let rank = |percent: usize| rounded(values[(values.len() * percent).div_ceil(100) - 1]);
    let mean = rounded(values.iter().sum::<f64>() / values.len() as f64);
    json!({ "mean": mean, "median": rank(50), "p95": rank(95), "p99": rank(99), "max": rank(100) })
}

pub(crate) fn rounded(value: f64) -> f64 {
    (value * 10_000.0).round() / 10_000.0
}

/// The most memory that the process has had resident, where the system says: on Linux.
pub(crate) fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.strip_suffix("kB")?.trim().parse::<u64>().ok()? * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_values_that_occurred() {
        let expected =
            json!({ "mean": 100.5, "median": 100.0, "p95": 190.0, "p99": 198.0, "max": 200.0 });
        assert_eq!(spread((1..=200).rev().map(f64::from).collect()), expected);
        assert_eq!(
            (spread(vec![7.0])["median"].as_f64(), spread(vec![])),
            (Some(7.0), Value::Null)
        );
    }

    #[test]
    fn a_long_run_keeps_only_its_latest_frames() {
        let mut costs = Costs::new(false);
        (0..1000).for_each(|frame| costs.note(Instant::now(), frame));
        assert_eq!((costs.frames.len(), costs.frames[0].draw_calls), (RECENT, 760));
    }
}
