use greenroom_media::Name;

use super::{Arguments, Changes, UpdateError};
use crate::{
    Instance, Parameter, Playhead,
    condition::Inputs,
    graph::{Graph, StateId},
    playhead::finite,
    suggest::suggest,
};

/// New values for an instance's parameters. They all take effect at [`step`](Self::step), or none.
#[must_use = "nothing changes until `step` is called"]
pub struct Update<'m, 'i, C: ?Sized = ()> {
    graph: &'m Graph<C>,
    instance: &'i mut Instance,
    arguments: Arguments<'m>,
}

impl<'m, 'i, C: ?Sized> Update<'m, 'i, C> {
    #[inline]
    pub(crate) fn new(graph: &'m Graph<C>, instance: &'i mut Instance) -> Self {
        Self { graph, arguments: Arguments::new(graph, &instance.parameters), instance }
    }

    /// Sets a number or a flag. A `const` [`Name`] saves hashing the text on each call.
    #[inline]
    pub fn set(mut self, parameter: impl Into<Name>, value: impl Into<Parameter>) -> Self {
        self.arguments.set_if(parameter.into(), value.into(), true);
        self
    }

    /// Fires a trigger. It waits until a transition consumes it, or it is cancelled.
    #[inline]
    pub fn fire(self, trigger: impl Into<Name>) -> Self {
        self.fire_if(trigger, true)
    }

    /// Fires a trigger if `now` is true, and otherwise leaves it as it is.
    #[inline]
    pub fn fire_if(mut self, trigger: impl Into<Name>, now: bool) -> Self {
        self.arguments.set_if(trigger.into(), Parameter::Trigger(true), now);
        self
    }

    /// Withdraws a trigger that is still waiting.
    pub fn cancel(self, trigger: impl Into<Name>) -> Self {
        self.set(trigger, Parameter::Trigger(false))
    }

    /// Lets `seconds` pass, which may be zero, then takes transitions until none is open.
    pub fn step(mut self, seconds: f32) -> Result<Changes<'m, C>, UpdateError> {
        self.arguments.check()?;
        let (graph, stored) = (self.graph, self.stored_state()?);
        let parameters = self.arguments.values();
        let mut inputs = Inputs { parameters, time: 0.0, finished: false };
        let mut changes = Changes::none(graph);

        let (mut time, mut playhead) = (self.instance.time, self.instance.playhead);
        let leaf = match stored {
            Some(state) => {
                // The state may have gained sub-states since it was stored.
                let leaf = graph.descend(state, &mut inputs);
                time = (time + finite(seconds)).max(0.0);
                match &graph[leaf].clip {
                    Some(clip) => playhead.advance(clip, seconds),
                    None => playhead = Playhead::default(),
                }
                (inputs.time, inputs.finished) = (time as f32, playhead.finished());
                leaf
            }
            None => changes.start(&mut inputs),
        };
        let leaf = changes.settle(leaf, &mut inputs)?;
        if !changes.is_empty() {
            (time, playhead) = (0.0, Playhead::default());
        }
        self.commit(leaf, time, playhead);
        Ok(changes)
    }

    fn commit(&mut self, leaf: StateId, time: f64, playhead: Playhead) {
        let (state, instance) = (&self.graph[leaf], &mut *self.instance);
        (instance.state, instance.state_hint) = (Some(state.path), leaf);
        (instance.time, instance.playhead) = (time, playhead);
        instance.frame = state.clip.as_ref().and_then(|clip| playhead.frame(clip));
        self.arguments.store(&mut instance.parameters);
    }

    fn stored_state(&self) -> Result<Option<StateId>, UpdateError> {
        let Instance { state: Some(state), state_hint, .. } = *self.instance else {
            return Ok(None);
        };
        if self.graph.states.get(usize::from(state_hint)).is_some_and(|it| it.path == state) {
            return Ok(Some(state_hint));
        }
        self.graph.find(state).map(Some).ok_or_else(|| {
            let hint = suggest(&state, self.graph.paths().map(Name::as_str));
            UpdateError::LostState { machine: self.graph.name, state, hint }
        })
    }
}
