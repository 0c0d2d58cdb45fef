//! A checked definition, in which every name has become an index.

use std::{
    ops::{Index, Range},
    sync::Arc,
};

use greenroom_media::{Clip, Name};

use crate::{
    Parameter,
    condition::{Condition, Inputs},
};

pub(crate) type Action<C> = Arc<dyn Fn(&mut C) + Send + Sync>;
pub(crate) type StateId = u16;
pub(crate) type TransitionId = u16;

/// The machine itself, as the state that holds all the others.
pub(crate) const ROOT: StateId = 0;

pub(crate) struct Graph<C: ?Sized> {
    pub(crate) name: Name,
    /// In order of name, with their initial values.
    pub(crate) parameters: Vec<(Name, Parameter)>,
    /// Each state is followed by all that are inside it.
    pub(crate) states: Vec<Node<C>>,
    pub(crate) transitions: Vec<Transition<C>>,
}

pub(crate) struct Node<C: ?Sized> {
    pub(crate) path: Name,
    /// The states around it, from the root, and then itself.
    pub(crate) lineage: Vec<StateId>,
    pub(crate) is_leaf: bool,
    pub(crate) clip: Option<Clip>,
    /// Where its dialect keeps what else the file says of it.
    #[cfg_attr(not(feature = "animation"), expect(dead_code))]
    pub(crate) extra: Option<usize>,
    pub(crate) on_enter: Vec<Action<C>>,
    pub(crate) on_exit: Vec<Action<C>>,
    pub(crate) own: Range<TransitionId>,
    pub(crate) from_any: Range<TransitionId>,
    pub(crate) picks: Range<TransitionId>,
}

pub(crate) struct Transition<C: ?Sized> {
    pub(crate) target: StateId,
    pub(crate) condition: Condition,
    pub(crate) actions: Vec<Action<C>>,
    /// Where its dialect keeps what else the file says of it.
    #[cfg_attr(not(feature = "animation"), expect(dead_code))]
    pub(crate) extra: Option<usize>,
}

impl<C: ?Sized> Index<StateId> for Graph<C> {
    type Output = Node<C>;

    fn index(&self, state: StateId) -> &Node<C> {
        &self.states[usize::from(state)]
    }
}

impl<C: ?Sized> Graph<C> {
    pub(crate) fn transition(&self, id: TransitionId) -> &Transition<C> {
        &self.transitions[usize::from(id)]
    }

    /// The full names of the states.
    pub(crate) fn paths(&self) -> impl Iterator<Item = Name> {
        self.states[1..].iter().map(|state| state.path)
    }

    pub(crate) fn find(&self, path: Name) -> Option<StateId> {
        (1..).zip(self.paths()).find(|&(_, known)| known == path).map(|(state, _)| state)
    }

    fn first_open(&self, among: &Range<TransitionId>, inputs: &Inputs<'_>) -> Option<TransitionId> {
        among.clone().find(|&id| self.transition(id).condition.holds(inputs))
    }

    /// The transition to take from `leaf`. Outer states are asked first.
    pub(crate) fn next(&self, leaf: StateId, inputs: &Inputs<'_>) -> Option<TransitionId> {
        let lineage = &self[leaf].lineage;
        lineage.iter().find_map(|&state| {
            // An `any` transition whose target is active already still outranks those after it.
            let is_pending = |&id: &TransitionId| {
                let Transition { target, condition, .. } = self.transition(id);
                condition.has_trigger() || !lineage.contains(target)
            };
            let Node { own, from_any, .. } = &self[state];
            self.first_open(own, inputs)
                .or_else(|| self.first_open(from_any, inputs).filter(is_pending))
        })
    }

    /// The innermost state that entering `state` leads to.
    pub(crate) fn descend(&self, mut state: StateId, inputs: &mut Inputs<'_>) -> StateId {
        while !self[state].is_leaf {
            let pick = self.first_open(&self[state].picks, inputs).map(|id| self.transition(id));
            state = pick.map_or(state + 1, |pick| {
                pick.condition.consume_triggers(inputs);
                pick.target
            });
        }
        state
    }
}
