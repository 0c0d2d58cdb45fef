use std::collections::BTreeMap;

use greenroom_abstractions::Result;
use miette::Report;

use super::{
    Fault, Kind,
    news::News,
    restores::{Extent, NEW_GAME_COST},
    soaks::Soaks,
    trials::Trials,
    watch::{self, Looks},
};
use crate::{Options, Run, Trail};

/// The ticks from one drawing to the next, and from one look at a large state to the next. It is a
/// prime, so as not to keep step with the game.
const LOOK_EVERY: u64 = 7;

/// A check that costs many ticks.
#[derive(Clone, Copy)]
enum Dear {
    Leaving,
    News,
    Restores,
    NewSoak,
    OldSoak,
}

impl Dear {
    const ALL: [Self; 5] =
        [Self::Leaving, Self::News, Self::Restores, Self::NewSoak, Self::OldSoak];

    /// It takes one tick in so many.
    fn one_in(self) -> u64 {
        match self {
            Self::Leaving | Self::NewSoak => 25,
            Self::Restores => 12,
            Self::News | Self::OldSoak => 5,
        }
    }
}

/// Looks for faults along a search. Cheap checks follow every tick, and dear ones take a bounded
/// share of the ticks, between the rounds.
pub struct Checks {
    pub(super) trials: Trials,
    /// The budget of the whole search.
    pub(super) all_ticks: u64,
    /// A search for a state makes no dear checks.
    has_goal: bool,
    news: News,
    soaks: Soaks,
    /// The bytes of the largest state that a soak has begun from.
    largest_soaked: usize,
    /// For each key: how often it has been seen, and the fault that it was traced to.
    seen: BTreeMap<String, (u64, Fault)>,
    /// The ticks that each dear check has taken.
    spent: [u64; Dear::ALL.len()],
    looks: u64,
    comparisons: u64,
}

impl Checks {
    /// Checks that have seen nothing yet.
    pub fn new(options: &Options) -> Self {
        let (trials, news, soaks, largest_soaked) = Default::default();
        let (seen, spent, looks, comparisons) = Default::default();
        let (all_ticks, has_goal) = (options.ticks, options.reach.is_some());
        Self {
            trials,
            all_ticks,
            has_goal,
            news,
            soaks,
            largest_soaked,
            seen,
            spent,
            looks,
            comparisons,
        }
    }

    /// Looks at a tick of the search. If there is a fault, the run is left anywhere.
    pub fn after_tick(&mut self, run: &mut Run, ticked: Result) -> Option<Fault> {
        self.looks += 1;
        let is_due = self.looks.is_multiple_of(LOOK_EVERY);
        let fault = match ticked {
            Err(error) => Some(Fault::failed_tick(&error).at(run)),
            Ok(()) => self.trials.watch.look(run, Looks { large_state: is_due, drawing: is_due }),
        };
        // The game goes on after a switch that fails, and so may the search.
        let is_new = |fault: &Fault| !self.seen.contains_key(&fault.key);
        let fault = fault.or_else(|| watch::failed_switches(run).find(is_new))?;
        Some(self.trace(fault, run))
    }

    /// Makes the dear checks that are due, after a round that had no fault. It leaves the run anywhere.
    pub fn after_round(&mut self, run: &mut Run) -> Option<Fault> {
        if self.has_goal {
            return None;
        }
        let (trail, end) = (run.trail(), run.checkpoint().ok().flatten());
        end.iter().for_each(|end| self.news.note(end));
        let bytes = end.as_ref().map_or(0, |end| end.snapshot().as_bytes().len());
        for check in Dear::ALL {
            // A state twice as large as any before is worth a soak out of turn.
            let is_urgent = matches!(check, Dear::NewSoak) && bytes > 2 * self.largest_soaked;
            while is_urgent || self.is_due(check, run) {
                let began = run.ticks() + self.trials.restores.overhead;
                let is_new = &|key: &str| !self.seen.contains_key(key);
                let watch = &mut self.trials.watch;
                let fault = match (check, &end) {
                    (Dear::Leaving, _) => watch::leaving(run),
                    (Dear::Restores, _) => self.compare(run, &trail),
                    (Dear::News, _) => {
                        let Some(trail) = self.news.trails.pop_front() else { break };
                        let restores = &mut self.trials.restores;
                        restores
                            .find(run, &trail.inputs(), Extent::TICKS, is_new)
                            .map(|it| it.fault)
                    }
                    (Dear::NewSoak, Some(end)) => {
                        self.largest_soaked = self.largest_soaked.max(bytes);
                        self.soaks.begin(run, end, watch, is_new)
                    }
                    (Dear::NewSoak, None) => break,
                    (Dear::OldSoak, _) => self.soaks.resume(run, watch, is_new),
                };
                let cost = run.ticks() + self.trials.restores.overhead - began;
                self.spent[check as usize] += cost.max(NEW_GAME_COST);
                if let Some(fault) = fault.filter(|fault| !self.is_reported(&fault.key)) {
                    return Some(self.trace(fault, run));
                }
                if !matches!(check, Dear::OldSoak) {
                    break;
                }
            }
        }
        None
    }

    /// The fault for a state of the search that does not load.
    pub fn unloadable(&mut self, error: Report, trail: Trail) -> Fault {
        Fault { trail, ..Fault::unloadable(&error) }
    }

    /// The fault for a run that cannot be captured.
    pub fn uncapturable(&mut self, error: Report, run: &mut Run) -> Fault {
        let fault = Fault::uncapturable(&error).at(run);
        self.trace(fault, run)
    }

    fn is_due(&self, check: Dear, run: &Run) -> bool {
        let has_work = !matches!(check, Dear::OldSoak) || !self.soaks.is_empty();
        has_work
            && self.spent[check as usize] * check.one_in() <= run.ticks()
            && !run.is_out_of_time()
    }

    fn is_reported(&self, key: &str) -> bool {
        self.seen.get(key).is_some_and(|(_, traced)| traced.key == key)
    }

    /// Only a trail's last ticks are compared, so every other time a long one is cut short somewhere.
    fn compare(&mut self, run: &mut Run, trail: &Trail) -> Option<Fault> {
        self.comparisons += 1;
        let mut inputs = trail.inputs();
        if self.comparisons.is_multiple_of(2) && inputs.len() > Extent::FULL.ticks {
            // Multiples of the golden ratio are spread evenly.
            let part = (self.comparisons as f64 * 0.618_033_988_75).fract();
            inputs.truncate((inputs.len() as f64 * part).ceil() as usize);
        }
        let is_new = &|key: &str| !self.seen.contains_key(key);
        self.trials.restores.find(run, &inputs, Extent::FULL, is_new).map(|parting| parting.fault)
    }

    /// The fault that lies behind what was seen. The search restores all the time and does not look
    /// at everything, so the truth is in a run from the start.
    fn trace(&mut self, seen: Fault, run: &mut Run) -> Fault {
        let count = self.seen.get(&seen.key).map_or(1, |(count, _)| count + 1);
        let traced = match self.seen.get(&seen.key) {
            // What was put down to another fault gets ever rarer chances to be one of its own.
            Some((_, traced)) if traced.key == seen.key || !count.is_power_of_two() => {
                traced.clone()
            }
            _ => self.origin(&seen, run).unwrap_or_else(|| seen.clone()),
        };
        self.seen.entry(traced.key.clone()).or_insert_with(|| (1, traced.clone()));
        self.seen.insert(seen.key, (count, traced.clone()));
        traced
    }

    fn origin(&mut self, seen: &Fault, run: &mut Run) -> Option<Fault> {
        if seen.kind.needs_comparison() || seen.kind == Kind::Growth {
            return None;
        }
        let inputs = seen.trail.inputs();
        let unbroken = self.trials.play(run, &inputs, seen.kind, &|key| key == seen.key);
        unbroken.or_else(|| {
            Some(self.trials.restores.find(run, &inputs, Extent::FULL, &|_| true)?.fault)
        })
    }
}
