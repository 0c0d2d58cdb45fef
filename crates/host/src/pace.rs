//! Turning the time between frames into whole ticks.
//!
//! A display shows frames at a steady rate, but the moments at which they begin jitter. Ticks that
//! followed those moments would come 0, 2, 1, 0 to a frame. So near a whole ratio of the two rates,
//! game time moves by exactly that ratio, and is eased back when it has strayed from the clock.

use std::{collections::VecDeque, time::Duration};

/// The most game time that one frame makes up for. After a longer stall the rest is let go, or a
/// slow machine would fall further behind with every frame.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

/// How many seconds game time may be from the clock before it is eased back: more than jitter, so
/// that easing goes one way only. It is never let past twice that.
const SLACK: f64 = 0.02;
/// The share of what is past the slack that one frame eases away.
const EASING: f64 = 0.1;

/// How many frames the display's rate is judged by.
const SAMPLES: usize = 64;
/// The share by which the rates may miss a whole ratio, and still be held to it.
const TOLERANCE: f64 = 0.07;
/// With more frames to a tick than this, one more or less does not show.
const MAX_FRAMES_A_TICK: f64 = 8.0;

/// Game time, as frames move it on.
#[derive(Default)]
pub(crate) struct Pace {
    /// The part of a tick that has passed and not been run.
    owed: f64,
    /// How far game time is behind the clock, in seconds.
    lag: f64,
    recent: FrameTimes,
}

impl Pace {
    pub(crate) fn ticks_after(&mut self, elapsed: Duration, tick_rate: u32) -> u32 {
        let (elapsed, rate) = (elapsed.min(MAX_CATCH_UP), f64::from(tick_rate));
        self.recent.push(elapsed);
        let elapsed = elapsed.as_secs_f64();
        let (step, slack) = match self.recent.whole_ratio(rate) {
            Some(ratio) => (in_refreshes(elapsed, ratio / rate), SLACK),
            None => (elapsed, 0.0),
        };
        let lag = self.lag + elapsed - step;
        let eased = lag - (lag - lag.clamp(-slack, slack)) * EASING;
        let step = (step + lag - eased.clamp(-2.0 * SLACK, 2.0 * SLACK)).max(0.0);
        self.lag += elapsed - step;

        // Six sixths must make a tick, however they were rounded.
        let owed = self.owed + step * rate;
        let ticks = (owed + 1e-9).floor();
        self.owed = (owed - ticks).max(0.0);
        ticks as u32
    }

    /// How far the display has come towards the next tick, from 0 to 1.
    pub(crate) fn between(&self) -> f32 {
        self.owed as f32
    }
}

/// A frame's time without its jitter, on a display that refreshes every `period`.
fn in_refreshes(elapsed: f64, period: f64) -> f64 {
    match elapsed / period {
        // No refresh came between these two frames.
        ..0.25 => elapsed,
        ..1.75 => period,
        missed => missed.round() * period,
    }
}

/// The lengths of the last frames.
#[derive(Default)]
struct FrameTimes {
    oldest_first: VecDeque<Duration>,
    shortest_first: Vec<Duration>,
}

impl FrameTimes {
    fn push(&mut self, time: Duration) {
        let place = |sorted: &[Duration], time| sorted.partition_point(|&other| other < time);
        if self.oldest_first.len() == SAMPLES
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.shortest_first.remove(place(&self.shortest_first, oldest));
        }
        self.oldest_first.push_back(time);
        self.shortest_first.insert(place(&self.shortest_first, time), time);
    }

    /// The ticks to a frame, such as 2 or 1/2, if the display's rate is near such a ratio.
    fn whole_ratio(&self, tick_rate: f64) -> Option<f64> {
        // The middle half leaves out stalls and missed refreshes.
        let count = self.shortest_first.len();
        let usual = &self.shortest_first[count / 4..count - count / 4];
        let found = usual.iter().sum::<Duration>().as_secs_f64() / usual.len() as f64 * tick_rate;
        let whole = if found >= 1.0 { found.round() } else { found.recip().round().recip() };
        // Few frames say little, so they get the benefit of the doubt.
        let is_near = (found - whole).abs() <= whole * (TOLERANCE + 1.0 / count as f64);
        (is_near && whole * MAX_FRAMES_A_TICK >= 1.0).then_some(whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A frame as the player gets it.
    struct Shown {
        ticks: u32,
        /// How far the picture moved on, in ticks.
        advance: f64,
        /// How far the picture is behind the clock, in seconds.
        lag: f64,
    }

    /// Plays frames that begin at these times, in seconds.
    fn play(tick_rate: u32, starts: impl IntoIterator<Item = f64>) -> Vec<Shown> {
        let (mut pace, mut last, mut total) = (Pace::default(), 0.0, 0.0);
        let show = |now: f64| {
            let before = f64::from(pace.between());
            let ticks = pace.ticks_after(Duration::from_secs_f64(now - last), tick_rate);
            assert!((0.0..=1.0).contains(&pace.between()));
            let advance = f64::from(ticks) + f64::from(pace.between()) - before;
            (last, total) = (now, total + advance);
            Shown { ticks, advance, lag: now - total / f64::from(tick_rate) }
        };
        starts.into_iter().map(show).collect()
    }

    /// A seeded stream of numbers from -1 to 1.
    fn noise(mut seed: u64) -> impl Iterator<Item = f64> {
        std::iter::repeat_with(move || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(0x9E37_79B9_7F4A_7C15);
            (seed >> 32) as f64 / f64::from(1_u32 << 31) - 1.0
        })
    }

    /// A display's refreshes, each noticed up to a fifth of a frame early or late.
    fn refreshes(hertz: f64, count: u32, seed: u64) -> impl Iterator<Item = f64> {
        (1..=count).zip(noise(seed)).map(move |(at, jitter)| (f64::from(at) + jitter / 5.0) / hertz)
    }

    /// How many of the runs of `frames` frames have other than `ticks` ticks.
    fn uneven(shown: &[Shown], frames: usize, ticks: u32) -> usize {
        let sums = shown.chunks_exact(frames).map(|run| run.iter().map(|it| it.ticks).sum::<u32>());
        sums.filter(|&sum| sum != ticks).count()
    }

    #[track_caller]
    fn assert_no_drift(shown: &[Shown]) {
        let worst = shown.iter().map(|frame| frame.lag.abs()).fold(0.0, f64::max);
        assert!(worst < 0.041, "{worst} s from the clock");
    }

    #[test]
    fn at_a_whole_ratio_jitter_changes_nothing() {
        for seed in 0..20 {
            let shown = play(60, refreshes(60.0, 600, seed));
            assert_eq!(uneven(&shown, 1, 1), 0, "seed {seed}");
        }
        let rates = [(60, 60), (120, 60), (60, 30), (240, 60), (30, 60), (60, 120), (60, 360)];
        for ((tick_rate, hertz), seed) in rates.into_iter().cycle().zip(0..70) {
            let shown = play(tick_rate, refreshes(hertz.into(), 1200, seed));
            assert_no_drift(&shown);
            // It takes a few frames to tell 5 to 1 from 6 to 1.
            let (settled, ratio) = (&shown[24..], f64::from(tick_rate) / f64::from(hertz));
            let (frames, ticks) = ((hertz / tick_rate).max(1), (tick_rate / hertz).max(1));
            assert_eq!(uneven(settled, frames as usize, ticks), 0, "{tick_rate} at {hertz} Hz");
            assert!(settled.iter().all(|frame| (frame.advance - ratio).abs() < 1e-5));
        }
    }

    #[test]
    fn near_a_whole_ratio_only_the_ticks_that_the_clock_needs_are_added_or_left_out() {
        for (hertz, seed) in [59.94, 60.05, 59.0, 61.0].into_iter().cycle().zip(0..20) {
            let shown = play(60, refreshes(hertz, 6000, seed));
            assert_no_drift(&shown);
            let needed = (6000.0 * (60.0 / hertz - 1.0_f64)).abs().ceil() as usize;
            assert!(uneven(&shown, 1, 1) <= needed, "{} at {hertz} Hz", uneven(&shown, 1, 1));
            // Such a tick does not show, because the interpolation has made way for it.
            assert!(shown.iter().all(|frame| (frame.advance - 1.0).abs() < 0.06), "{hertz} Hz");
        }
    }

    #[test]
    fn a_browsers_clock_of_whole_milliseconds_is_even_too() {
        let starts = (0..600).map(|frame| (f64::from(frame) * 1000.0 / 60.0).floor() / 1000.0);
        assert_eq!(uneven(&play(60, starts)[1..], 1, 1), 0);
    }

    #[test]
    fn a_missed_refresh_is_made_up_for_in_its_own_frame() {
        let kept = refreshes(60.0, 1000, 1).enumerate().filter(|(at, _)| at % 10 != 8);
        let on_time = |(at, start): (usize, f64)| match at % 10 {
            7 | 9 => (at + 1) as f64 / 60.0,
            _ => start,
        };
        let ticks = play(60, kept.map(on_time)).into_iter().map(|frame| frame.ticks);
        assert_eq!(Vec::from_iter(ticks), [1, 1, 1, 1, 1, 1, 1, 1, 2].repeat(100));
    }

    #[test]
    fn a_window_that_moves_to_another_display_keeps_time_and_settles() {
        let displays = [(0.0, 60), (4.0, 144), (8.0, 30), (12.0, 120), (16.0, 60)];
        let starts = displays.into_iter().flat_map(|(from, hertz)| {
            refreshes(hertz.into(), hertz * 4, 2).map(move |start| from + start)
        });
        let shown = play(60, starts);
        assert_no_drift(&shown);
        assert_eq!(uneven(&shown[shown.len() - 120..], 1, 1), 0);
    }

    #[test]
    fn frames_of_any_length_keep_time_and_never_go_back() {
        for seed in 0..20 {
            let starts = noise(seed).take(2000).scan(0.0, |now, length| {
                *now += length * length * 0.05;
                Some(*now)
            });
            let shown = play(60, starts);
            assert_no_drift(&shown);
            assert!(shown.iter().all(|frame| frame.advance > -1e-6));
        }
    }

    #[test]
    fn the_tick_rate_holds_at_any_frame_rate() {
        for frame_rate in [24, 60, 144, 1000] {
            let (mut pace, frame) = (Pace::default(), Duration::from_secs(1) / frame_rate);
            let ticks: u32 = (0..frame_rate * 10).map(|_| pace.ticks_after(frame, 60)).sum();
            assert!(
                (f64::from(ticks) + pace.owed - 600.0).abs() < 0.001,
                "{ticks} at {frame_rate} Hz"
            );
        }
    }

    #[test]
    fn a_stall_is_made_up_for_only_in_part_and_leaves_no_debt() {
        let mut pace = Pace::default();
        assert_eq!(pace.ticks_after(Duration::from_secs(3600), 60), 15);
        assert_eq!(pace.ticks_after(Duration::from_millis(5), 60), 0);
        assert!((pace.between() - 0.3).abs() < 1e-6);
    }
}
