//! A checked file, as an update needs it.

use glam::Vec2;
use greenroom_animation::{Animator, Motion};
use greenroom_media::Name;

use crate::{
    Parameter,
    define::animated::Needs,
    graph::{Graph, Node, StateId, TransitionId},
};

/// Above the base.
pub(crate) const MAX_LAYERS: usize = 8;

/// What the actions of these machines get: each one adds its own name.
pub(crate) type Events = Vec<Name>;

pub(crate) struct Definition {
    pub(crate) name: Name,
    /// The model, the root joint and the layers, with nothing playing.
    pub(crate) animator: Animator,
    /// From the base up.
    pub(crate) layers: Vec<LayerMachine>,
    /// By the `extra` of a state, and of a transition.
    pub(crate) motions: Vec<StateMotion>,
    pub(crate) fades: Vec<Fade>,
    pub(crate) fade: f32,
    pub(crate) needs: Needs,
}

pub(crate) struct LayerMachine {
    pub(crate) name: Name,
    pub(crate) weight: Amount,
    pub(crate) graph: Graph<Events>,
}

pub(crate) struct StateMotion {
    pub(crate) motion: Motion,
    pub(crate) point: [Amount; 2],
    pub(crate) speed: Amount,
    /// The seconds of a fade into this state, or into any within it.
    pub(crate) fade: Option<f32>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Fade {
    pub(crate) seconds: Option<f32>,
    pub(crate) is_synced: bool,
}

/// A number in the file, or the index of a parameter.
#[derive(Clone, Copy)]
pub(crate) enum Amount {
    Fixed(f32),
    Parameter(usize),
}

impl Amount {
    pub(super) fn get(self, parameters: &[Parameter]) -> f32 {
        match self {
            Self::Fixed(number) => number,
            Self::Parameter(index) if let Parameter::Number(number) = parameters[index] => number,
            Self::Parameter(_) => 0.0,
        }
    }
}

impl Definition {
    /// What a state plays, with these parameters.
    pub(super) fn motion(&self, state: &Node<Events>, parameters: &[Parameter]) -> Motion {
        let Some(state) = state.extra.map(|it| &self.motions[it]) else { return Motion::default() };
        let point = Vec2::from(state.point.map(|axis| axis.get(parameters)));
        state.motion.clone().at(point).speed(state.speed.get(parameters))
    }

    /// The seconds of a fade, and whether it is synced. The transition decides, then the innermost
    /// state that says, then the file.
    pub(super) fn fade(
        &self,
        graph: &Graph<Events>,
        by: Option<TransitionId>,
        to: StateId,
    ) -> (f32, bool) {
        let own = by.and_then(|id| graph.transition(id).extra);
        let Fade { seconds, is_synced } = own.map(|it| self.fades[it]).unwrap_or_default();
        let outwards = graph[to].lineage.iter().rev();
        let mut of_states = outwards.filter_map(|&state| self.motions[graph[state].extra?].fade);
        (seconds.or_else(|| of_states.next()).unwrap_or(self.fade), is_synced)
    }
}
