//! Checks that a restored game goes on as one that never stopped.
//!
//! Whatever a snapshot misses has a first tick in which it shows, so the game is restored before each
//! tick of a [`Reference`], and run for that one. A few longer runs, each in a new game, find what a
//! restore spoils only later.

use greenroom_abstractions::ENGINE_SECTION;

use super::{
    Fault, Kind,
    difference::{Difference, Unordered},
    news::FirstChanges,
    reference::{Moment, Reference},
    watch,
};
use crate::{Checkpoint, Input, Run};

/// How much of a run is compared.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// So many of its last ticks.
    pub(super) ticks: usize,
    /// How far before the end each of the longer runs begins.
    longer_runs: &'static [usize],
}

impl Extent {
    pub(super) const FULL: Self = Self { ticks: 600, longer_runs: &[0, 8, 64, usize::MAX] };
    pub(super) const TICKS: Self = Self { longer_runs: &[], ..Self::FULL };
    /// Enough for most input that has been cut at its parting.
    pub(super) const END: Self = Self { ticks: 8, longer_runs: &[] };
}

/// Of the ticks in which nothing happens, one in so many is checked.
const DULL_TICKS: usize = 16;

/// A restored `HashMap` may come out in its old order by chance. So a tick in which a field first
/// changes, and a run's last one, are tried so many times.
const TRIES: usize = 8;

/// A set of two keeps its order through so many restores once in 16 million times.
const REORDER_TRIES: usize = 24;

/// About how many ticks a restore is worth, in place and through a new game.
const RESTORE_COST: u64 = 3;
pub(super) const NEW_GAME_COST: u64 = 40;

#[derive(Default)]
pub(super) struct Restores {
    pub(super) unordered: Unordered,
    /// What all its restores have been worth, in ticks.
    pub(super) overhead: u64,
}

/// Where two runs part.
pub(super) struct Parting {
    pub(super) fault: Fault,
    /// What one of them was restored from.
    pub(super) from: Option<Checkpoint>,
    /// How many inputs lead to the parting.
    pub(super) depth: usize,
    /// Unless one of them failed.
    pub(super) difference: Option<Difference>,
}

/// The moments that one restored game goes through, and how.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    moments: &'a [Moment],
    inputs: &'a [Input],
    is_new_game: bool,
}

enum Comparison {
    Same,
    Different(Difference),
    /// It was only a set's order. Finding that out has moved the run.
    Again,
}

impl Restores {
    /// The first parting along this input whose key is `wanted`.
    pub(super) fn find(
        &mut self,
        run: &mut Run,
        inputs: &[Input],
        extent: Extent,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Option<Parting> {
        self.overhead += NEW_GAME_COST;
        let is_wanted = |parting: &Parting| wanted(&parting.fault.key);
        let mut reference = match Reference::play(run, inputs, extent.ticks) {
            Ok(reference) => reference,
            Err(fault) => return Some(Parting::of(fault)).filter(is_wanted),
        };
        let moments = &*reference.moments.make_contiguous();
        if !extent.longer_runs.is_empty()
            && let Some(parting) = self.start_again(run, &reference.start).filter(is_wanted)
        {
            return Some(parting);
        }

        let settled =
            Vec::from_iter((0..moments.len()).filter(|&at| moments[at].checkpoint().is_some()));
        let ends = settled.iter().skip(1).copied().chain([moments.len() - 1]);
        let short = settled.iter().zip(ends).map(|(&from, to)| (&moments[from..=to], false));
        let mut starts =
            Vec::from_iter(extent.longer_runs.iter().filter_map(|&back| {
                settled.get(settled.len().saturating_sub(1).saturating_sub(back))
            }));
        starts.dedup();
        let mut changes = FirstChanges::default();
        changes.has_one(moments.first()?.snapshot());
        for (moments, is_new_game) in
            short.chain(starts.into_iter().map(|&at| (&moments[at..], true)))
        {
            if run.is_out_of_time() {
                break;
            }
            let stretch = Stretch { moments, inputs, is_new_game };
            if stretch.is_dull() {
                continue;
            }
            let end = moments.last()?;
            let is_telling =
                !is_new_game && (changes.has_one(end.snapshot()) || end.depth == inputs.len());
            let mut tries = 0..if is_telling { TRIES } else { 1 };
            let parting = tries.find_map(|_| self.follow(run, stretch));
            if let Some(mut parting) = parting.filter(is_wanted) {
                // The same stretch is tried again only if the input ends where this one does.
                parting.fault.trail = inputs[..end.depth].iter().cloned().collect();
                return Some(parting);
            }
        }
        None
    }

    /// Restores a state, and learns from what that reorders.
    pub(super) fn round_trip(&mut self, run: &mut Run, checkpoint: &Checkpoint) {
        self.overhead += RESTORE_COST;
        if let Ok(restored) = run.go_back(checkpoint).and_then(|()| run.snapshot()) {
            self.unordered.learn(checkpoint.snapshot(), restored);
        }
    }

    fn start_again(&mut self, run: &mut Run, start: &Moment) -> Option<Parting> {
        loop {
            self.overhead += NEW_GAME_COST;
            run.restart().ok()?;
            match self.compare(run, start) {
                Ok(Comparison::Same) => return None,
                Ok(Comparison::Different(it)) => return Some(Parting::differing(it, start)),
                Ok(Comparison::Again) => {}
                Err(fault) => return Some(Parting::of(fault)),
            }
        }
    }

    fn follow(&mut self, run: &mut Run, stretch: Stretch) -> Option<Parting> {
        let (first, rest) = stretch.moments.split_first()?;
        let from = first.checkpoint()?;
        self.overhead += if stretch.is_new_game { NEW_GAME_COST } else { RESTORE_COST };
        let restored = if stretch.is_new_game { run.reload(from) } else { run.go_back(from) };
        if let Err(error) = restored {
            return Some(Parting::of(Fault {
                tick: Some(first.tick),
                ..Fault::unloadable(&error)
            }));
        }
        let mut parting = stretch.draw(run);
        for moment in rest {
            if parting.is_some() {
                break;
            }
            let ticked = run.tick(&stretch.inputs[moment.depth - 1]);
            let ticked = ticked.map_err(|error| Fault::failed_tick(&error).at(run));
            parting = match ticked.and_then(|()| self.compare(run, moment)) {
                Ok(Comparison::Same) => None,
                Ok(Comparison::Different(it)) => Some(Parting::differing(it, moment)),
                Ok(Comparison::Again) => return self.follow(run, stretch),
                Err(fault) => Some(Parting::failing(fault)),
            };
        }
        let parting = parting.or_else(|| stretch.draw(run))?;
        Some(Parting { from: Some(from.clone()), ..parting })
    }

    fn compare(&mut self, run: &mut Run, expected: &Moment) -> Result<Comparison, Fault> {
        let found =
            run.snapshot().map(|state| self.unordered.difference(expected.snapshot(), state));
        let difference = match found.map_err(|error| Fault::uncapturable(&error).at(run))? {
            Some(difference) if difference.is_order => difference,
            other => return Ok(other.map_or(Comparison::Same, Comparison::Different)),
        };
        // Only a restore can tell a set from a list, so this waits for a moment that has one.
        let (Some(one), Ok(Some(other))) = (expected.checkpoint(), run.checkpoint()) else {
            return Ok(Comparison::Same);
        };
        let known = self.unordered.patterns().count();
        for checkpoint in [one, &other].into_iter().cycle().take(REORDER_TRIES) {
            self.round_trip(run, checkpoint);
            if self.unordered.patterns().count() > known {
                return Ok(Comparison::Again);
            }
        }
        Ok(Comparison::Different(difference))
    }
}

impl Stretch<'_> {
    /// Whether it is a tick with no input that changes nothing. A few of those stand for the rest.
    fn is_dull(self) -> bool {
        let ([before, after], false) = (self.moments, self.is_new_game) else { return false };
        let (one, other) = (before.snapshot(), after.snapshot());
        let is_same = |key| key == ENGINE_SECTION || one.checksum(key) == other.checksum(key);
        self.inputs[before.depth].is_empty()
            && !(self.inputs.len() - after.depth).is_multiple_of(DULL_TICKS)
            && one.keys().chain(other.keys()).all(is_same)
    }

    /// Has a new game draw. If that fails, the fault is the restore's unless the reference fails too.
    fn draw(self, run: &mut Run) -> Option<Parting> {
        if !self.is_new_game || run.has_quit() {
            return None;
        }
        let (fault, depth) = (watch::drawing(run)?.at(run), run.depth());
        let is_restores = run.replay(&self.inputs[..depth]).is_ok() && run.draw().is_ok();
        Some(if is_restores { Parting::failing(fault) } else { Parting::of(fault) })
    }
}

impl Parting {
    fn of(fault: Fault) -> Self {
        Self { depth: fault.trail.len(), fault, from: None, difference: None }
    }

    /// The restored game has this fault, and the reference has not.
    fn failing(fault: Fault) -> Self {
        let cause = format!("after a restore the game fails where it did not: {}", fault.cause);
        let key = format!("restored {}", fault.key);
        Self::of(Fault { key, kind: Kind::Divergence, cause, ..fault })
    }

    fn differing(difference: Difference, at: &Moment) -> Self {
        let cause =
            format!("after a restore the game goes on differently, first in `{}`", difference.path);
        let mut fault =
            Fault::new(Kind::Divergence, format!("differs {}", difference.pattern), cause);
        fault.tick = Some(at.tick);
        Self { fault, from: None, depth: at.depth, difference: Some(difference) }
    }
}
