//! Tries some input from the start, with the check that shows one kind of fault.

use super::{
    Fault, Kind,
    diagnosis::diagnose,
    growth::Soak,
    restores::{Extent, Restores},
    watch::{self, Looks, Watch},
};
use crate::{Input, Run};

/// Which faults a trial is after, by key.
pub(super) type Wanted<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Default)]
pub(super) struct Trials {
    pub(super) watch: Watch,
    pub(super) restores: Restores,
}

impl Trials {
    /// The first fault of a run that is never restored, with the dearer checks that `kind` needs.
    /// That is a wanted one, or one which the game does not go on from.
    pub(super) fn play(
        &mut self,
        run: &mut Run,
        inputs: &[Input],
        kind: Kind,
        wanted: Wanted,
    ) -> Option<Fault> {
        if let Err(error) = run.restart() {
            return Some(Fault::failed_tick(&error));
        }
        let large_state = matches!(kind, Kind::Nan | Kind::Uncapturable);
        let looks = Looks { large_state, drawing: kind == Kind::Draw };
        for input in inputs {
            if run.has_quit() {
                break;
            }
            let fault = match run.tick(input) {
                Err(error) => Some(Fault::failed_tick(&error).at(run)),
                Ok(()) => self.watch.look(run, looks),
            };
            let is_sought = |fault: &Fault| kind == Kind::Switch && wanted(&fault.key);
            if let Some(fault) = fault.or_else(|| watch::failed_switches(run).find(is_sought)) {
                return Some(fault);
            }
        }
        if kind == Kind::Leave { watch::leaving(run) } else { None }
    }

    /// The whole check for a kind of fault, which gives it as it is reported.
    pub(super) fn check(
        &mut self,
        run: &mut Run,
        inputs: &[Input],
        kind: Kind,
        wanted: Wanted,
    ) -> Option<Fault> {
        if kind.needs_comparison() {
            let parting = self.restores.find(run, inputs, Extent::FULL, wanted)?;
            return Some(diagnose(&mut self.restores, run, parting));
        }
        let fault = self.play(run, inputs, kind, wanted);
        if fault.is_some() || kind != Kind::Growth {
            return fault.filter(|fault| wanted(&fault.key));
        }
        let soaked = Soak::begin(run).and_then(|mut soak| {
            while !soak.is_over() && !run.is_out_of_time() {
                soak.step(run, wanted)?;
            }
            Ok(())
        });
        soaked.err().filter(|fault| wanted(&fault.key))
    }

    /// A quicker check for the same fault, which gives how many of the inputs it takes.
    pub(super) fn shows(
        &mut self,
        run: &mut Run,
        inputs: &[Input],
        fault: &Fault,
        extent: Extent,
    ) -> Option<usize> {
        let wanted = &|key: &str| key == fault.key;
        if fault.kind.needs_comparison() {
            return Some(self.restores.find(run, inputs, extent, wanted)?.fault.trail.len());
        }
        match self.play(run, inputs, fault.kind, wanted) {
            Some(found) => wanted(&found.key).then(|| found.trail.len()),
            None if fault.kind == Kind::Growth => {
                let mut soak = Soak::begin(run).ok()?;
                (0..Soak::FIRST_STEPS).try_for_each(|_| soak.step(run, wanted)).ok()?;
                (!soak.is_over()).then_some(inputs.len())
            }
            None => None,
        }
    }
}
