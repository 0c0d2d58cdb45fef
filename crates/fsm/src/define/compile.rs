//! Turns the names of a definition into indices, and reports those that lead nowhere.

use std::{collections::BTreeMap, ops::Range};

use greenroom_media::{Clip, Name};

use super::{
    Builder, DefinitionError, ProblemKind, State, clause,
    outline::{Entry, Outline},
    problem::Problems,
    state::{Call, TransitionSource},
};
use crate::{
    Parameter,
    condition::Clause,
    graph::{Action, Graph, Node, StateId, Transition, TransitionId},
};

const MAX_TRANSITIONS: usize = 16_384;

pub(super) fn compile<C: ?Sized>(builder: Builder<'_, C>) -> Result<Graph<C>, DefinitionError> {
    let Builder { name, parameters, clips, actions, root, mut problems } = builder;
    require_states(&root, &mut problems);
    let parameters = clause::declare(&parameters, &mut problems);
    match graph(name, parameters, &root, Offered { clips, actions }, &mut problems) {
        Some(graph) if problems.is_empty() => Ok(graph),
        _ => Err(problems.into_error(name)),
    }
}

pub(super) fn require_states<C: ?Sized>(root: &State<C>, problems: &mut Problems) {
    // A file that could not be read has no states, and has been reported already.
    if root.children.is_empty() && problems.is_empty() {
        problems.structure(&root.name, "it has no states", "add at least one");
    }
}

/// What a definition may name, besides its own parameters and states.
pub(super) struct Offered<'a, C: ?Sized> {
    pub(super) clips: BTreeMap<&'a str, &'a Clip>,
    pub(super) actions: BTreeMap<&'a str, Action<C>>,
}

/// The graph is sound only if no problem was added.
pub(super) fn graph<C: ?Sized>(
    name: Name,
    parameters: Vec<(Name, Parameter)>,
    root: &State<C>,
    Offered { clips, actions }: Offered<'_, C>,
    problems: &mut Problems,
) -> Option<Graph<C>> {
    let (outline, transitions) = (&Outline::of(root, problems)?, Vec::new());
    let mut compiler = Compiler { outline, parameters, clips, actions, transitions, problems };
    let states = outline.entries.iter().map(|entry| compiler.node(entry)).collect();

    let Compiler { parameters, transitions, .. } = compiler;
    if transitions.len() > MAX_TRANSITIONS {
        problems.state.clear();
        problems
            .push(&root.name, ProblemKind::Limit { what: "transitions", limit: MAX_TRANSITIONS });
    }
    Some(Graph { name, parameters, states, transitions })
}

struct Compiler<'a, 'd, C: ?Sized> {
    outline: &'d Outline<'d, C>,
    parameters: Vec<(Name, Parameter)>,
    clips: BTreeMap<&'a str, &'a Clip>,
    actions: BTreeMap<&'a str, Action<C>>,
    transitions: Vec<Transition<C>>,
    problems: &'d mut Problems,
}

/// Which of the built-in inputs a transition's condition could ever find true.
#[derive(Clone, Copy)]
enum Visible {
    ClipAndTime,
    Time,
    Nothing,
}

impl<C: ?Sized> Compiler<'_, '_, C> {
    fn node(&mut self, entry: &Entry<'_, C>) -> Node<C> {
        let Entry { state, path, lineage, plays } = entry;
        self.problems.state.clone_from(path);
        let is_leaf = state.children.is_empty();
        if is_leaf && !path.is_empty() && !state.from_any.is_empty() {
            let found = "it has transitions from any sub-state, but no sub-states";
            self.problems.structure(&state.name, found, "make them ordinary transitions");
        }

        let outwards: Vec<_> = lineage.iter().copied().rev().collect();
        let mut siblings_first = outwards.clone();
        if let [itself, parent, ..] = &mut siblings_first[..] {
            std::mem::swap(itself, parent);
        }
        let visible = if *plays { Visible::ClipAndTime } else { Visible::Time };
        Node {
            path: Name::intern(path),
            lineage: lineage.clone(),
            is_leaf,
            clip: self.clip(state),
            extra: state.extra,
            on_enter: self.actions(&state.on_enter),
            on_exit: self.actions(&state.on_exit),
            own: self.transition_list(&state.own, &siblings_first, visible),
            from_any: self.transition_list(&state.from_any, &outwards, visible),
            picks: self.transition_list(&state.picks, &outwards[..1], Visible::Nothing),
        }
    }

    fn clip(&mut self, state: &State<C>) -> Option<Clip> {
        let Some(name) = &state.clip else {
            if state.playback.is_some() || state.reverse {
                let found = "it says how to play a clip, but has none";
                self.problems.structure(&state.name, found, "name its clip");
            }
            return None;
        };
        if !state.children.is_empty() {
            let found = "a state with sub-states cannot play a clip";
            self.problems.structure(name, found, "give the clip to a sub-state");
        }
        let Some(&clip) = self.clips.get(&*name.text) else {
            self.problems.unknown("clip", name, self.clips.keys().copied());
            return None;
        };
        let playback = state.playback.unwrap_or(clip.playback);
        Some(Clip { playback, reverse: clip.reverse != state.reverse, ..clip.clone() })
    }

    fn actions(&mut self, calls: &[Call<C>]) -> Vec<Action<C>> {
        let action = |call: &Call<C>| match call {
            Call::Closure(action) => Some(action.clone()),
            Call::Named(name) => self.actions.get(&*name.text).cloned().or_else(|| {
                self.problems.unknown("action", name, self.actions.keys().copied());
                None
            }),
        };
        calls.iter().filter_map(action).collect()
    }

    fn transition_list(
        &mut self,
        sources: &[TransitionSource<C>],
        scopes: &[StateId],
        visible: Visible,
    ) -> Range<TransitionId> {
        let first = self.transitions.len() as TransitionId;
        for &TransitionSource { ref target, ref when, ref actions, extra } in sources {
            let target = self.outline.resolve(target, scopes, self.problems);
            let condition = clause::condition(when, &self.parameters, self.problems);
            for clause in &condition.0 {
                let (found, help) = match (clause, visible) {
                    (Clause::Finished(_) | Clause::Time(..), Visible::Nothing) => {
                        ("a pick cannot ask about `time` or `finished`", "use a transition")
                    }
                    (Clause::Finished(_), Visible::Time) => {
                        ("`finished` is asked where no clip plays", "add a clip, or use `time`")
                    }
                    _ => continue,
                };
                self.problems.structure(when, found, help);
            }
            let actions = self.actions(actions);
            let transition = target.map(|target| Transition { target, condition, actions, extra });
            self.transitions.extend(transition);
        }
        first..self.transitions.len() as TransitionId
    }
}
