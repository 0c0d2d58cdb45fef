//! Takes transitions until none is open.

use super::{
    Changes, UpdateError,
    changes::{Hop, MAX_HOPS},
};
use crate::{
    Parameter, Playhead,
    condition::Inputs,
    graph::{ROOT, StateId, TransitionId},
};

impl<C: ?Sized> Changes<'_, C> {
    /// Enters the first state, and returns where that leads.
    pub(crate) fn start(&mut self, inputs: &mut Inputs<'_>) -> StateId {
        let to = self.arrive(ROOT, inputs);
        self.push(Hop { from: ROOT, to, kept: 1, transition: None });
        to
    }

    /// Returns the state where the instance comes to rest.
    pub(crate) fn settle(
        &mut self,
        mut leaf: StateId,
        inputs: &mut Inputs<'_>,
    ) -> Result<StateId, UpdateError> {
        // Only a consumed trigger changes what happens next, so a state that is arrived at twice
        // with none consumed in between would be arrived at for ever.
        let mut since_trigger = 0;
        while let Some(transition) = self.graph.next(leaf, inputs) {
            let waiting = waiting_triggers(inputs);
            let hop = self.take(transition, leaf, inputs);
            if waiting_triggers(inputs) < waiting {
                since_trigger = self.hops().len();
            }
            let (machine, path) = (self.graph.name, self.graph[hop.to].path);
            if let Some(first) = self.hops()[since_trigger..].iter().position(|it| it.to == hop.to)
            {
                let states = self.visited().skip(since_trigger + first).chain([path]).collect();
                return Err(UpdateError::InstantLoop { machine, states });
            }
            if self.hops().len() == MAX_HOPS {
                let states = self.visited().chain([path]).collect();
                return Err(UpdateError::TooManyTransitions { machine, states });
            }
            self.push(hop);
            leaf = hop.to;
        }
        Ok(leaf)
    }

    fn take(&self, id: TransitionId, from: StateId, inputs: &mut Inputs<'_>) -> Hop {
        let transition = self.graph.transition(id);
        transition.condition.consume_triggers(inputs);
        // The target itself is always entered afresh, even from inside.
        let around = self.graph[transition.target].lineage.iter().zip(&self.graph[from].lineage);
        let kept = around.take_while(|&(a, b)| a == b && *a != transition.target).count() as u8;
        Hop { from, to: self.arrive(transition.target, inputs), kept, transition: Some(id) }
    }

    fn arrive(&self, target: StateId, inputs: &mut Inputs<'_>) -> StateId {
        let leaf = self.graph.descend(target, inputs);
        let mut playhead = Playhead::default();
        if let Some(clip) = &self.graph[leaf].clip {
            playhead.advance(clip, 0.0);
        }
        (inputs.time, inputs.finished) = (0.0, playhead.finished());
        leaf
    }
}

fn waiting_triggers(inputs: &Inputs<'_>) -> usize {
    inputs.parameters.iter().filter(|&&value| value == Parameter::Trigger(true)).count()
}
