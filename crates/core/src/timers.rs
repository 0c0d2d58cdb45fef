use greenroom_abstractions::Owner;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{CoreError, error::check_time};

/// Names a timer: an owner has at most one of each name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    /// Whose it is.
    pub owner: Owner,
    /// What the owner calls it.
    pub name: Name,
}

/// Countdowns in game time. They are plain data, so they survive a reload.
///
/// A timer comes due in the tick that is nearest to its deadline, and at most once a tick. Those
/// that are due together are heard from the earliest deadline, then in the order set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Timers {
    countdowns: Vec<Countdown>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Countdown {
    timer: Timer,
    left: f64,
    period: Option<f64>,
    /// Whether it came due in this tick and has yet to be heard. It never is between ticks.
    #[serde(skip)]
    is_due: bool,
}

impl Timers {
    /// Sets a timer to come due once, or sets it anew.
    pub fn after(&mut self, timer: Timer, seconds: f32) -> Result<(), CoreError> {
        self.set(timer, seconds, false)
    }

    /// Sets a timer to come due again and again, without drift.
    pub fn every(&mut self, timer: Timer, seconds: f32) -> Result<(), CoreError> {
        self.set(timer, seconds, true)
    }

    /// Keeps only the timers that match.
    pub fn retain(&mut self, keep: impl Fn(Timer) -> bool) {
        self.countdowns.retain(|countdown| keep(countdown.timer));
    }

    /// Each timer that is set, with the seconds that it has left.
    pub fn iter(&self) -> impl Iterator<Item = (Timer, f32)> {
        self.countdowns.iter().map(|countdown| (countdown.timer, countdown.left.max(0.0) as f32))
    }

    fn set(&mut self, timer: Timer, seconds: f32, repeats: bool) -> Result<(), CoreError> {
        let left = f64::from(check_time("a timer's length", seconds)?);
        self.retain(|other| other != timer);
        self.countdowns.push(Countdown {
            timer,
            left,
            period: repeats.then_some(left),
            is_due: false,
        });
        Ok(())
    }

    pub(crate) fn advance(&mut self, dt: f64, is_suspended: impl Fn(Owner) -> bool) {
        for countdown in
            self.countdowns.iter_mut().filter(|it| dt > 0.0 && !is_suspended(it.timer.owner))
        {
            countdown.left -= dt;
            countdown.is_due = countdown.left < dt / 2.0;
        }
    }

    /// They are handed out one by one, so that hearing one can cancel the next.
    pub(crate) fn pop_due(&mut self, dt: f64) -> Option<Timer> {
        let due = self.countdowns.iter_mut().enumerate().filter(|(_, countdown)| countdown.is_due);
        let (index, countdown) = due.min_by(|(_, a), (_, b)| a.left.total_cmp(&b.left))?;
        let Some(period) = countdown.period else {
            return Some(self.countdowns.remove(index).timer);
        };
        // A period shorter than a tick runs up no debt.
        (countdown.left, countdown.is_due) = ((countdown.left + period).max(-dt), false);
        Some(countdown.timer)
    }
}
