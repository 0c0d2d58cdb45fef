//! The tree of states laid out flat, for looking up names.

use std::collections::BTreeMap;

use super::{ProblemKind, State, problem::Problems, word::Word};
use crate::graph::{ROOT, StateId};

const MAX_STATES: usize = 4096;
const MAX_DEPTH: usize = 16;
const MAX_NAME: usize = 128;

pub(super) struct Outline<'d, C: ?Sized> {
    /// Each state is followed by all that are inside it.
    pub(super) entries: Vec<Entry<'d, C>>,
    by_parent_and_name: BTreeMap<(StateId, &'d str), StateId>,
}

pub(super) struct Entry<'d, C: ?Sized> {
    pub(super) state: &'d State<C>,
    pub(super) path: String,
    pub(super) lineage: Vec<StateId>,
    /// Whether it, or any state inside it, has a clip.
    pub(super) plays: bool,
}

impl<'d, C: ?Sized> Outline<'d, C> {
    /// `None` if the tree is past a limit.
    pub(super) fn of(root: &'d State<C>, problems: &mut Problems) -> Option<Self> {
        let root = Entry { state: root, path: String::new(), lineage: vec![ROOT], plays: false };
        let mut outline = Self { entries: vec![root], by_parent_and_name: BTreeMap::new() };
        outline.add_children(ROOT, problems).map(|()| outline)
    }

    fn add_children(&mut self, parent: StateId, problems: &mut Problems) -> Option<()> {
        let at = usize::from(parent);
        for state in &self.entries[at].state.children {
            let (word, around) = (&state.name, &self.entries[at]);
            problems.state.clone_from(&around.path);
            for (what, count, limit) in [
                ("states", self.entries.len(), MAX_STATES),
                ("levels of states", around.lineage.len(), MAX_DEPTH),
                ("bytes in a state's name", word.text.len(), MAX_NAME),
            ] {
                if count > limit {
                    return problems.add(word, ProblemKind::Limit { what, limit });
                }
            }
            if word.text.is_empty() || word.text.contains('.') {
                let found = format!("`{}` cannot name a state", word.text);
                let help = "give it a name with no dot: a dot joins a state to its sub-state";
                problems.push(word, ProblemKind::Syntax { found, help });
            }
            let id = self.entries.len() as StateId;
            if self.by_parent_and_name.insert((parent, &word.text), id).is_some() {
                problems.duplicate("state", word);
            }
            let dot = if parent == ROOT { "" } else { "." };
            let path = format!("{}{dot}{}", around.path, word.text);
            let lineage = [&around.lineage[..], &[id]].concat();
            let plays = state.plays || state.clip.is_some();
            self.entries.push(Entry { state, path, lineage, plays });
            self.add_children(id, problems)?;
            self.entries[at].plays |= self.entries[usize::from(id)].plays;
        }
        Some(())
    }

    /// Finds a name or a dotted path inside the first of `scopes` that has it.
    pub(super) fn resolve(
        &self,
        target: &Word,
        scopes: &[StateId],
        problems: &mut Problems,
    ) -> Option<StateId> {
        let child = |parent, name| self.by_parent_and_name.get(&(parent, name)).copied();
        let found = scopes.iter().find_map(|&scope| target.text.split('.').try_fold(scope, child));
        if found.is_none() {
            let known = self.entries.iter().filter_map(|entry| {
                let around = &entry.lineage[..entry.lineage.len() - 1];
                let scope = around.iter().rfind(|state| scopes.contains(state))?;
                let prefix = &self.entries[usize::from(*scope)].path;
                Some(entry.path[prefix.len()..].trim_start_matches('.'))
            });
            problems.unknown("state", target, known);
        }
        found
    }
}
