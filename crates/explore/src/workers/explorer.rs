//! One game's share of a search: rounds of play, each from a state of the archive.

use std::collections::BTreeSet;

use greenroom_abstractions::Result;

use crate::{Attempt, Checks, Fault, Input, Options, Rig, Run, Search, Trail, minimise};

/// The ticks that may be spent on making the way to a goal shorter.
const SHORTENING_TICKS: u64 = 200_000;

pub(super) struct Explorer {
    pub(super) run: Run,
    pub(super) search: Search,
    pub(super) checks: Checks,
    /// The keys of the faults that are no news.
    pub(super) known: BTreeSet<String>,
}

impl Explorer {
    pub(super) fn start(rig: Rig, options: &Options) -> Result<Self> {
        let mut run = Run::start(rig)?;
        let search = Search::new(options, &mut run)?;
        let checks = Checks::new(options);
        Ok(Self { run, search, checks, known: BTreeSet::new() })
    }

    /// Plays one round, and gives the fault that it ended in if that is a new one.
    pub(super) fn round(&mut self) -> Option<Fault> {
        let fault = self.play()?;
        self.search.note_fault();
        self.known.insert(fault.key.clone()).then_some(fault)
    }

    /// If the search has come to its goal, and does so again from the start: a short way there.
    pub(super) fn way_to_goal(&mut self) -> Option<Trail> {
        let mut inputs = self.search.reached()?.inputs();
        let Some(ticks) = self.ticks_to_goal(&inputs) else {
            self.search.reject_goal();
            return None;
        };
        inputs.truncate(ticks);
        Some(Trail::from_iter(inputs))
    }

    pub(super) fn shorten(&mut self, way: &Trail) -> Trail {
        let last_tick = self.run.ticks() + SHORTENING_TICKS;
        Trail::from_iter(minimise(way.inputs(), &mut |inputs| {
            if self.run.is_out_of_time() || self.run.ticks() > last_tick {
                return Attempt::Stop;
            }
            self.ticks_to_goal(inputs).map_or(Attempt::Passes, Attempt::Fails)
        }))
    }

    fn ticks_to_goal(&mut self, inputs: &[Input]) -> Option<usize> {
        self.run.restart().ok()?;
        let mut inputs = inputs.iter();
        while !self.search.is_goal(&mut self.run) {
            self.run.tick(inputs.next()?).ok()?;
        }
        Some(self.run.depth())
    }

    fn play(&mut self) -> Option<Fault> {
        let Self { run, search, checks, .. } = self;
        if let Err((error, trail)) = search.begin(run) {
            return Some(checks.unloadable(error, trail));
        }
        while !run.has_quit()
            && !run.is_out_of_time()
            && search.reached().is_none()
            && let Some(input) = search.next_input(run)
        {
            let ticked = run.tick(&input);
            if let Some(fault) = checks.after_tick(run, ticked) {
                return Some(fault);
            }
            if let Err(error) = search.observe(run) {
                return Some(checks.uncapturable(error, run));
            }
        }
        checks.after_round(run)
    }
}
