use greenroom_animation::{AnimationError, Animator, ModelLookup};
use greenroom_media::Name;
use miette::Diagnostic;
use smallvec::SmallVec;
use thiserror::Error;

use super::{
    AnimationInstance, Definition, Events, LayerMachine, MAX_LAYERS, instance::LayerState,
};
use crate::{
    Changes, Parameter, UpdateError, condition::Inputs, graph::StateId, playhead::finite,
    run::Arguments,
};

/// Why a step was refused. No transition has been taken, and no time has passed.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
pub enum StepError {
    /// A parameter is wrong, or transitions go round without end.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Machine(#[from] UpdateError),
    /// A model is not loaded, or lacks a clip or a joint.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Animation(#[from] AnimationError),
}

/// New values for an instance's parameters. They all take effect at [`step`](Self::step), or none.
#[must_use = "nothing changes until `step` is called"]
pub struct AnimationUpdate<'m, 'i> {
    definition: &'m Definition,
    instance: &'i mut AnimationInstance,
    arguments: Arguments<'m>,
}

/// Where one layer's machine comes to rest.
struct Move<'m> {
    layer: &'m LayerMachine,
    changes: Changes<'m, Events>,
    to: StateId,
    time: f64,
    /// It was in a state that the file still has.
    was_placed: bool,
}

impl<'m, 'i> AnimationUpdate<'m, 'i> {
    pub(super) fn new(definition: &'m Definition, instance: &'i mut AnimationInstance) -> Self {
        let arguments = Arguments::new(&definition.layers[0].graph, &instance.parameters);
        Self { definition, instance, arguments }
    }

    /// Sets a number or a flag. A `const` [`Name`] saves hashing the text on each call.
    pub fn set(mut self, parameter: impl Into<Name>, value: impl Into<Parameter>) -> Self {
        self.arguments.set_if(parameter.into(), value.into(), true);
        self
    }

    /// Fires a trigger. Every layer sees it, and it waits until a transition of any consumes it.
    pub fn fire(self, trigger: impl Into<Name>) -> Self {
        self.fire_if(trigger, true)
    }

    /// Fires a trigger if `now` is true, and otherwise leaves it as it is.
    pub fn fire_if(mut self, trigger: impl Into<Name>, now: bool) -> Self {
        self.arguments.set_if(trigger.into(), Parameter::Trigger(true), now);
        self
    }

    /// Withdraws a trigger that is still waiting.
    pub fn cancel(self, trigger: impl Into<Name>) -> Self {
        self.set(trigger, Parameter::Trigger(false))
    }

    /// Takes transitions until none is open, and then lets `seconds` pass, which may be zero. In a
    /// game, `models` is the `Context`.
    pub fn step(mut self, models: &dyn ModelLookup, seconds: f32) -> Result<(), StepError> {
        self.arguments.check()?;
        let mut moves = SmallVec::<[Move; MAX_LAYERS + 1]>::new();
        let given = SmallVec::<[Parameter; 64]>::from_slice(self.arguments.values());
        for layer in &self.definition.layers {
            let mut seen = given.clone();
            moves.push(self.settle(layer, &mut seen)?);
            for (value, seen) in self.arguments.values().iter_mut().zip(seen) {
                if seen == Parameter::Trigger(false) {
                    *value = seen;
                }
            }
        }

        // A copy allocates, so a steady tick goes without.
        let is_steady = moves.iter().all(|it| it.changes.is_empty())
            && self.instance.animator.check(models).is_ok();
        let before = (!is_steady).then(|| self.instance.animator.clone());
        let played = self.play(&moves);
        let instance = self.instance;
        if let Err(error) = played.and_then(|()| instance.animator.advance(models, seconds)) {
            if let Some(before) = before {
                instance.animator = before;
            }
            return Err(error.into());
        }

        self.arguments.store(&mut instance.parameters);
        instance.states.clear();
        instance.events.clear();
        for Move { layer, changes, to, time, .. } in moves {
            let (state, time) = (layer.graph[to].path, time + finite(seconds).max(0.0));
            instance.states.push(LayerState { layer: layer.name, state, time });
            changes.run(&mut instance.events);
        }
        instance.events.extend(instance.animator.events());
        Ok(())
    }

    /// A layer whose state an edit has removed starts again, since a pose is not worth an error.
    fn settle(
        &self,
        layer: &'m LayerMachine,
        parameters: &mut [Parameter],
    ) -> Result<Move<'m>, UpdateError> {
        let (graph, mut changes) = (&layer.graph, Changes::none(&layer.graph));
        let stored = self.instance.states.iter().find(|it| it.layer == layer.name);
        let stored = stored.and_then(|it| Some((graph.find(it.state)?, it.time)));
        let mut inputs = Inputs { parameters, time: 0.0, finished: false };
        let from = match stored {
            Some((state, time)) => {
                let played = self.instance.animator.layers().find(|it| it.name() == layer.name);
                (inputs.time, inputs.finished) =
                    (time as f32, played.is_some_and(|it| it.finished()));
                graph.descend(state, &mut inputs)
            }
            None => changes.start(&mut inputs),
        };
        let to = changes.settle(from, &mut inputs)?;
        let time = stored.filter(|_| changes.is_empty()).map_or(0.0, |(_, time)| time);
        Ok(Move { layer, changes, to, time, was_placed: stored.is_some() })
    }

    /// Has each layer play its state's motion, which follows the parameters and any edit.
    fn play(&mut self, moves: &[Move]) -> Result<(), AnimationError> {
        let (definition, parameters) = (self.definition, self.arguments.values());
        let is_starting = self.instance.states.is_empty();
        let animator: &mut Animator = &mut self.instance.animator;
        animator.configure_as(&definition.animator, definition.fade);
        for Move { layer: LayerMachine { name, weight, graph }, changes, to, was_placed, .. } in
            moves
        {
            let (layer, motion) =
                (animator.layer_mut(*name)?, definition.motion(&graph[*to], parameters));
            layer.set_weight(weight.get(parameters));
            let (fade, is_synced) = definition.fade(graph, changes.last_transition(), *to);
            if !was_placed {
                layer.play(motion, if is_starting { 0.0 } else { fade });
            } else if !changes.is_empty() {
                layer.restart(if is_synced { motion.synced() } else { motion }, fade);
            } else if layer.is_playing(motion.clone()) {
                layer.play(motion, fade);
            } else {
                // An edit has given the state other clips.
                layer.play(motion.synced(), fade);
            }
        }
        Ok(())
    }
}
