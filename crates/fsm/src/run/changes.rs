use std::fmt;

use greenroom_media::Name;

use crate::graph::{Graph, Node, StateId, TransitionId};

pub(super) const MAX_HOPS: usize = 32;

/// The transitions that one update took. The instance has already moved; their actions are yet to
/// [`run`](Self::run).
#[must_use = "no action runs until `run` is called"]
pub struct Changes<'m, C: ?Sized = ()> {
    pub(super) graph: &'m Graph<C>,
    hops: [Hop; MAX_HOPS],
    count: usize,
}

/// One move from an innermost state to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub(super) from: StateId,
    pub(super) to: StateId,
    /// How many of the outer states stay active, counting the root.
    pub(super) kept: u8,
    /// `None` when an instance starts.
    pub(super) transition: Option<TransitionId>,
}

impl<'m, C: ?Sized> Changes<'m, C> {
    pub(crate) fn none(graph: &'m Graph<C>) -> Self {
        Self { graph, hops: [Hop::default(); MAX_HOPS], count: 0 }
    }

    pub(super) fn hops(&self) -> &[Hop] {
        &self.hops[..self.count]
    }

    /// The last transition that was taken.
    #[cfg(feature = "animation")]
    pub(crate) fn last_transition(&self) -> Option<TransitionId> {
        self.hops().last()?.transition
    }

    pub(super) fn push(&mut self, hop: Hop) {
        self.hops[self.count] = hop;
        self.count += 1;
    }

    /// Runs the actions. For each transition: exits from the inside out, its own, then entries
    /// from the outside in.
    pub fn run(self, context: &mut C) {
        for hop in self.hops() {
            let exits = self.crossed(hop.from, hop).rev().flat_map(|state| &state.on_exit);
            let own = hop.transition.iter().flat_map(|&id| &self.graph.transition(id).actions);
            let entries = self.crossed(hop.to, hop).flat_map(|state| &state.on_enter);
            exits.chain(own).chain(entries).for_each(|action| action(context));
        }
    }

    /// Whether no transition was taken.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether the state of this full name was entered, even if it was left again at once.
    pub fn entered(&self, state: &str) -> bool {
        self.hops().iter().flat_map(|hop| self.crossed(hop.to, hop)).any(|it| it.path == state)
    }

    /// Whether the state of this full name was left.
    pub fn exited(&self, state: &str) -> bool {
        self.hops().iter().flat_map(|hop| self.crossed(hop.from, hop)).any(|it| it.path == state)
    }

    /// The innermost states that were arrived at, in order.
    pub(super) fn visited(&self) -> impl Iterator<Item = Name> {
        self.hops().iter().map(|hop| self.graph[hop.to].path)
    }

    /// The states around `end`, and itself, whose borders the hop crosses. Outermost first.
    fn crossed(&self, end: StateId, hop: &Hop) -> impl DoubleEndedIterator<Item = &Node<C>> {
        self.graph[end].lineage[hop.kept.into()..].iter().map(|&state| &self.graph[state])
    }
}

impl<C: ?Sized> fmt::Debug for Changes<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.visited()).finish()
    }
}
