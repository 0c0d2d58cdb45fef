use std::collections::BTreeMap;

use greenroom_base::{Name, Owner};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{CoreError, error::check_time};

/// Names a timer: an owner has at most one of each name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timer {
    /// Whose it is.
    pub owner: Owner,
    /// What the owner calls it.
    pub name: Name,
}

/// Countdowns in game time. They are plain data, so they survive a reload.
///
/// A timer comes due in the tick that is nearest to its deadline, and at most once a tick. Those
/// that are due together are handled from the earliest deadline, then by owner and name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timers {
    countdowns: BTreeMap<Timer, Countdown>,
    /// What came due in this tick, with the time that it had left. The last is handled first.
    due: Vec<(f64, Timer)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Countdown {
    left: f64,
    period: Option<f64>,
    /// Whether the timer has yet to be handled in this tick. Setting the timer anew clears this.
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

    /// Stops a timer, and says whether it was set.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.countdowns.remove(&timer).is_some()
    }

    /// Keeps only the timers that match.
    pub fn retain(&mut self, keep: impl Fn(Timer) -> bool) {
        self.countdowns.retain(|&timer, _| keep(timer));
    }

    /// Each timer that is set, by owner and name, with the seconds that it has left.
    pub fn iter(&self) -> impl Iterator<Item = (Timer, f32)> {
        self.countdowns.iter().map(|(&timer, countdown)| (timer, countdown.left.max(0.0) as f32))
    }

    /// The timers that an owner has set, by name.
    pub fn owned_by(&self, owner: Owner) -> impl Iterator<Item = Timer> {
        let from_first = self.countdowns.range(Timer { owner, name: Name::new("") }..);
        from_first.map(|(&timer, _)| timer).take_while(move |timer| timer.owner == owner)
    }

    /// Lets a timer that is set go on under another name.
    pub fn rename(&mut self, timer: Timer, name: Name) {
        if let Some(countdown) = self.countdowns.remove(&timer) {
            self.countdowns.insert(Timer { name, ..timer }, countdown);
        }
    }

    fn set(&mut self, timer: Timer, seconds: f32, repeats: bool) -> Result<(), CoreError> {
        let left = f64::from(check_time("a timer's length", seconds)?);
        let period = repeats.then_some(left);
        self.countdowns.insert(timer, Countdown { left, period, is_due: false });
        Ok(())
    }

    pub(crate) fn release(&mut self, owner: Owner) {
        while let Some(timer) = { self.owned_by(owner).next() } {
            self.cancel(timer);
        }
    }

    /// Counts down. A timer that a failed tick left unhandled is overdue, and so comes due again.
    pub(crate) fn advance(&mut self, dt: f64, is_suspended: impl Fn(Owner) -> bool) {
        self.due.clear();
        for (&timer, countdown) in &mut self.countdowns {
            let is_running = dt > 0.0 && !is_suspended(timer.owner);
            countdown.left -= if is_running { dt } else { 0.0 };
            countdown.is_due = is_running && countdown.left < dt / 2.0;
            if countdown.is_due {
                self.due.push((countdown.left, timer));
            }
        }
        self.due.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| b.1.cmp(&a.1)));
    }

    /// Takes one timer that is due. Its handler may then cancel the next.
    pub(crate) fn pop_due(&mut self, dt: f64) -> Option<Timer> {
        loop {
            let (_, timer) = self.due.pop()?;
            let Some(countdown) = self.countdowns.get_mut(&timer).filter(|it| it.is_due) else {
                continue;
            };
            countdown.is_due = false;
            match countdown.period {
                // A period shorter than a tick runs up no debt.
                Some(period) => countdown.left = (countdown.left + period).max(-dt),
                None => _ = self.cancel(timer),
            }
            return Some(timer);
        }
    }
}

// Timers are stored as a list, because many formats allow only text as the key of a map.
impl Serialize for Timers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.countdowns)
    }
}

impl<'de> Deserialize<'de> for Timers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut timers = Self::default();
        timers.countdowns.extend(Vec::<(Timer, Countdown)>::deserialize(deserializer)?);
        Ok(timers)
    }
}
