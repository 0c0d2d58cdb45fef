use std::time::Duration;

use greenroom_abstractions::Owner;
use greenroom_devtools::{Millis, TimeRow};
use serde_json::{Value, json};

use crate::costs::rounded;

#[derive(Clone, Copy)]
pub(super) enum Pass {
    Update,
    Draw,
}

/// What some ticks and some drawings have taken, by [`Pass`].
#[derive(Default)]
pub(super) struct Times([Tally; 2]);

#[derive(Clone, Default)]
struct Tally {
    runs: u32,
    /// In the order of their first calls. What is nobody's is the engine's.
    owners: Vec<(Option<Owner>, Spent)>,
}

#[derive(Clone, Copy, Default)]
struct Spent {
    total: Duration,
    most: Duration,
}

impl Times {
    /// Notes one tick or drawing, and gives how many there have been.
    pub(super) fn note(&mut self, pass: Pass, whole: Duration, parts: &[(Owner, Duration)]) -> u32 {
        let tally = &mut self.0[pass as usize];
        parts.iter().for_each(|&(owner, took)| tally.add(Some(owner), took));
        tally.add(None, whole.saturating_sub(parts.iter().map(|(_, took)| *took).sum()));
        tally.runs = tally.runs.saturating_add(1);
        tally.runs
    }

    /// Replaces one pass with the other's, which begins again.
    pub(super) fn take_from(&mut self, other: &mut Self, pass: Pass) {
        self.0[pass as usize] = std::mem::take(&mut other.0[pass as usize]);
    }

    /// These, with the other's for a pass that has not run.
    pub(super) fn or(&self, other: &Self) -> Self {
        Self([0, 1].map(|pass| if self.0[pass].runs > 0 { self } else { other }.0[pass].clone()))
    }

    pub(super) fn rows(&self) -> Vec<TimeRow> {
        let ([update, draw], mut owners) = (&self.0, Vec::new());
        for &(owner, _) in update.owners.iter().chain(&draw.owners) {
            if owner.is_some() && !owners.contains(&owner) {
                owners.push(owner);
            }
        }
        let row = |it| TimeRow { name: name(it), update: update.millis(it), draw: draw.millis(it) };
        owners.into_iter().chain([None]).map(row).collect()
    }

    pub(super) fn to_json(&self) -> Value {
        let [update, draw] = &self.0;
        let (update_ms, draw_ms) = (update.to_json(), draw.to_json());
        json!({ "ticks": update.runs, "frames": draw.runs, "update_ms": update_ms, "draw_ms": draw_ms })
    }
}

impl Tally {
    fn add(&mut self, owner: Option<Owner>, took: Duration) {
        let known = self.owners.iter().position(|(other, _)| *other == owner);
        let (_, spent) = match known {
            Some(index) => &mut self.owners[index],
            None => self.owners.push_mut((owner, Spent::default())),
        };
        (spent.total, spent.most) = (spent.total + took, spent.most.max(took));
    }

    fn millis(&self, owner: Option<Owner>) -> Option<Millis> {
        let (_, spent) = self.owners.iter().find(|(other, _)| *other == owner)?;
        let mean = spent.total.as_secs_f64() * 1000.0 / f64::from(self.runs);
        Some(Millis { mean, max: spent.most.as_secs_f64() * 1000.0 })
    }

    fn to_json(&self) -> Value {
        let entry = |&(owner, _): &(Option<Owner>, Spent)| {
            let Millis { mean, max } = self.millis(owner)?;
            Some((name(owner), json!({ "mean": rounded(mean), "max": rounded(max) })))
        };
        self.owners.iter().filter_map(entry).collect()
    }
}

fn name(owner: Option<Owner>) -> String {
    owner.map_or_else(|| "(engine)".into(), |owner| owner.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_is_over_all_ticks_and_the_rest_is_the_engine_s() {
        let (mut times, ms) = (Times::default(), Duration::from_millis);
        let (wind, rain) = (Owner::named("wind"), Owner::named("rain"));
        times.note(Pass::Update, ms(10), &[(wind, ms(2)), (rain, ms(6))]);
        times.note(Pass::Update, ms(5), &[(wind, ms(4))]);
        let expected = json!({
            "wind": { "mean": 3.0, "max": 4.0 },
            "rain": { "mean": 3.0, "max": 6.0 },
            "(engine)": { "mean": 1.5, "max": 2.0 },
        });
        assert_eq!(times.to_json()["update_ms"], expected);
        assert!(times.rows().iter().all(|row| row.draw.is_none()));
    }
}
