use std::collections::VecDeque;

use greenroom_state::Snapshot;

use super::Fault;
use crate::{Checkpoint, Input, Run};

/// The memory that the moments may take.
const MAX_BYTES: usize = 32 << 20;

/// The last moments of a run from the start that was never restored: how the game should go.
pub(super) struct Reference {
    pub(super) start: Moment,
    /// There is at least one.
    pub(super) moments: VecDeque<Moment>,
}

pub(super) struct Moment {
    /// How many inputs lead to it.
    pub(super) depth: usize,
    /// The game's clock.
    pub(super) tick: u64,
    state: State,
}

enum State {
    Settled(Checkpoint),
    /// No host restores such a state and expects the same ticks of it.
    Unsettled(Box<Snapshot>),
}

impl Reference {
    /// Plays the input, up to a tick that fails or quits, and keeps so many of the last `ticks`.
    pub(super) fn play(run: &mut Run, inputs: &[Input], ticks: usize) -> Result<Self, Fault> {
        run.restart().map_err(|error| Fault::failed_tick(&error))?;
        let (start, mut moments) = (Moment::of(run)?, VecDeque::from([Moment::of(run)?]));
        let mut bytes = start.bytes();
        for (depth, input) in inputs.iter().enumerate() {
            if run.has_quit() || run.tick(input).is_err() {
                break;
            }
            if depth + ticks < inputs.len() {
                continue;
            }
            let moment = Moment::of(run)?;
            bytes += moment.bytes();
            // The moments must follow each other, and two are needed for any comparison.
            while let Some(oldest) = moments.front()
                && (oldest.depth + moments.len() < moment.depth
                    || bytes > MAX_BYTES && moments.len() > 1)
            {
                bytes -= oldest.bytes();
                moments.pop_front();
            }
            moments.push_back(moment);
        }
        Ok(Self { start, moments })
    }
}

impl Moment {
    pub(super) fn of(run: &mut Run) -> Result<Self, Fault> {
        let state = run.checkpoint().and_then(|checkpoint| match checkpoint {
            Some(checkpoint) => Ok(State::Settled(checkpoint)),
            None => Ok(State::Unsettled(run.snapshot()?.clone().into())),
        });
        let state = state.map_err(|error| Fault::uncapturable(&error).at(run))?;
        Ok(Self { depth: run.depth(), tick: run.game().status().tick, state })
    }

    pub(super) fn checkpoint(&self) -> Option<&Checkpoint> {
        match &self.state {
            State::Settled(checkpoint) => Some(checkpoint),
            State::Unsettled(_) => None,
        }
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        match &self.state {
            State::Settled(checkpoint) => checkpoint.snapshot(),
            State::Unsettled(snapshot) => snapshot,
        }
    }

    fn bytes(&self) -> usize {
        self.snapshot().as_bytes().len()
    }
}
