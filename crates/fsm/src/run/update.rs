use greenroom_media::Name;

use super::{Changes, UpdateError};
use crate::{
    Instance, Parameter, Playhead,
    condition::Inputs,
    graph::{Graph, StateId},
    parameter::MAX_PARAMETERS,
    playhead::finite,
    suggest::suggest,
};

/// New values for an instance's parameters. They all take effect at [`step`](Self::step), or none.
#[must_use = "nothing changes until `step` is called"]
pub struct Update<'m, 'i, C: ?Sized = ()> {
    graph: &'m Graph<C>,
    instance: &'i mut Instance,
    parameters: [Parameter; MAX_PARAMETERS],
    mistake: Option<Box<UpdateError>>,
}

impl<'m, 'i, C: ?Sized> Update<'m, 'i, C> {
    #[inline]
    pub(crate) fn new(graph: &'m Graph<C>, instance: &'i mut Instance) -> Self {
        let mut parameters = [Parameter::Number(0.0); MAX_PARAMETERS];
        for (index, &(name, initial)) in graph.parameters.iter().enumerate() {
            let stored = match instance.parameters.get(index) {
                Some(&(same, value)) if same == name => Some(value),
                _ => instance.get(name),
            };
            parameters[index] = stored.filter(|value| value.is_like(initial)).unwrap_or(initial);
        }
        Self { graph, instance, parameters, mistake: None }
    }

    /// Sets a number or a flag. A `const` [`Name`] saves hashing the text on each call.
    #[inline]
    pub fn set(mut self, parameter: impl Into<Name>, value: impl Into<Parameter>) -> Self {
        let value = value.into();
        if let Some(slot) = self.slot(parameter.into(), value) {
            *slot = value;
        }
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
        let fired = Parameter::Trigger(true);
        if let Some(slot) = self.slot(trigger.into(), fired).filter(|_| now) {
            *slot = fired;
        }
        self
    }

    /// Withdraws a trigger that is still waiting.
    pub fn cancel(self, trigger: impl Into<Name>) -> Self {
        self.set(trigger, Parameter::Trigger(false))
    }

    /// Lets `seconds` pass, which may be zero, then takes transitions until none is open.
    pub fn step(mut self, seconds: f32) -> Result<Changes<'m, C>, UpdateError> {
        if let Some(mistake) = self.mistake {
            return Err(*mistake);
        }
        let (graph, stored) = (self.graph, self.stored_state()?);
        let parameters = &mut self.parameters[..graph.parameters.len()];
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
        let names = self.graph.parameters.iter().map(|&(name, _)| name);
        instance.parameters.clear();
        instance.parameters.extend(names.zip(self.parameters.iter().copied()));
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

    /// Where a parameter like `value` is kept. The first mistake is remembered for `step`.
    fn slot(&mut self, parameter: Name, value: Parameter) -> Option<&mut Parameter> {
        let (machine, known) = (self.graph.name, &self.graph.parameters);
        let mistake = match known.iter().position(|&(name, _)| name == parameter) {
            Some(index) if known[index].1.is_like(value) => {
                return Some(&mut self.parameters[index]);
            }
            Some(index) => {
                let (kind, used_as) = (known[index].1.kind(), value.kind());
                UpdateError::WrongType { machine, parameter, kind, used_as }
            }
            None => {
                let hint = suggest(&parameter, known.iter().map(|(name, _)| name.as_str()));
                UpdateError::UnknownParameter { machine, parameter, hint }
            }
        };
        self.mistake.get_or_insert_with(|| mistake.into());
        None
    }
}
