use std::collections::VecDeque;

use super::{
    Fault, Kind,
    growth::Soak,
    trials::Wanted,
    watch::{Looks, Watch},
};
use crate::{Checkpoint, Run};

/// How many may be under way. Each is after other fields.
const MAX_SOAKS: usize = 4;

/// A soak that is still in a switch after so many steps is given up.
const MAX_STEPS_A_TURN: usize = 8;

/// The soaks that are under way. A long one takes its ticks a turn at a time, between the rounds.
#[derive(Default)]
pub(super) struct Soaks(VecDeque<(Soak, Checkpoint)>);

impl Soaks {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Leaves the game alone from this moment, for one turn.
    pub(super) fn begin(
        &mut self,
        run: &mut Run,
        from: &Checkpoint,
        watch: &mut Watch,
        wanted: Wanted,
    ) -> Option<Fault> {
        if let Err(fault) = go_back(run, from) {
            return Some(fault);
        }
        Soak::begin(run).map_or_else(Some, |soak| self.take_turn(run, soak, watch, wanted))
    }

    /// Gives a turn to the one that has waited longest.
    pub(super) fn resume(
        &mut self,
        run: &mut Run,
        watch: &mut Watch,
        wanted: Wanted,
    ) -> Option<Fault> {
        let (soak, checkpoint) = self.0.pop_front()?;
        go_back(run, &checkpoint).err().or_else(|| self.take_turn(run, soak, watch, wanted))
    }

    fn take_turn(
        &mut self,
        run: &mut Run,
        mut soak: Soak,
        watch: &mut Watch,
        wanted: Wanted,
    ) -> Option<Fault> {
        let is_free = |key: &str| {
            wanted(key) && self.0.iter().all(|(other, _)| other.suspects().all(|it| it != key))
        };
        let mut found = None;
        for step in 1..=MAX_STEPS_A_TURN {
            found = soak.step(run, &is_free).err();
            let can_wait = step >= Soak::FIRST_STEPS && run.is_settled();
            if found.is_some() || soak.is_over() || can_wait {
                break;
            }
        }
        let found = found.or_else(|| watch.look(run, Looks { large_state: true, drawing: true }));
        let goes_on = !soak.is_over() && found.as_ref().is_none_or(|it| it.kind == Kind::Growth);
        if goes_on
            && self.0.len() < MAX_SOAKS
            && let Ok(Some(checkpoint)) = run.checkpoint()
        {
            self.0.push_back((soak, checkpoint));
        }
        found
    }
}

fn go_back(run: &mut Run, to: &Checkpoint) -> Result<(), Fault> {
    run.go_back(to)
        .map_err(|error| Fault { trail: to.trail().clone(), ..Fault::unloadable(&error) })
}
