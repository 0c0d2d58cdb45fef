use super::{
    Attempt, Checks, Fault, Finding, Kind,
    growth::Soak,
    minimise,
    restores::{Extent, NEW_GAME_COST},
};
use crate::{Input, Run};

/// Shrinking may take as long as so many runs of the input that it begins with, within these ticks.
const RUNS: u64 = 1000;
const LEAST_TICKS: u64 = 50_000;
const MOST_TICKS: u64 = 1_000_000;

/// A game that follows a hash order shows its fault only on some runs.
const TRIES: usize = 8;

impl Checks {
    /// Finds a short input that shows the same fault from the start. It leaves the run anywhere.
    pub fn shrink(&mut self, fault: Fault, run: &mut Run) -> Finding {
        if matches!(fault.kind, Kind::Hang | Kind::Crash) {
            return fault.into();
        }
        let (long, began) = (fault.trail.inputs(), run.ticks() + self.trials.restores.overhead);
        // Each try at growth ends in a short soak.
        let ticks = long.len() + if fault.kind == Kind::Growth { Soak::FIRST_TICKS } else { 0 };
        let budget = (RUNS * ticks as u64).clamp(LEAST_TICKS, MOST_TICKS);
        let (end, mut overhead) = (began + budget.min(self.all_ticks.max(LEAST_TICKS / 2)), 0);
        let is_at_end = fault.kind.needs_comparison()
            && (0..TRIES).any(|_| self.trials.shows(run, &long, &fault, Extent::END).is_some());
        let extent = if is_at_end { Extent::END } else { Extent::FULL };
        let short = minimise(long.clone(), &mut |inputs| {
            overhead += NEW_GAME_COST;
            if run.ticks() + self.trials.restores.overhead + overhead > end || run.is_out_of_time()
            {
                return Attempt::Stop;
            }
            self.trials.shows(run, inputs, &fault, extent).map_or(Attempt::Passes, Attempt::Fails)
        });
        let is_shorter = short != long;
        let again = self.confirm(run, &short, &fault);
        let again =
            again.or_else(|| if is_shorter { self.confirm(run, &long, &fault) } else { None });
        Finding { is_confirmed: again.is_some(), fault: again.unwrap_or(fault) }
    }

    fn confirm(&mut self, run: &mut Run, inputs: &[Input], fault: &Fault) -> Option<Fault> {
        let tries = if fault.kind == Kind::Growth { 1 } else { TRIES };
        let wanted = &|key: &str| key == fault.key;
        (0..tries).find_map(|_| self.trials.check(run, inputs, fault.kind, wanted))
    }
}
