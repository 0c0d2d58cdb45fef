use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use greenroom_state::PathError;
use serde::{Deserialize, Serialize};

/// More values than this are not the states of something.
const MAX_STATES: usize = 64;

/// What a search has reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The scenes that it has been in.
    pub scenes: BTreeSet<String>,
    /// The game's other scenes, which no input has led to.
    pub missed_scenes: BTreeSet<String>,
    /// The variants of each enum and the states of each state machine, by their paths.
    pub states: BTreeMap<String, BTreeSet<String>>,
    /// The most states that one archive has held.
    pub kept: usize,
    /// Whether the goal's path has led anywhere.
    has_path: bool,
    /// How far along the path has led, and what was wrong there.
    path_error: Option<(usize, String)>,
}

impl Coverage {
    /// Adds what another search has reached.
    pub fn merge(&mut self, other: &Self) {
        self.missed_scenes.extend(other.missed_scenes.iter().cloned());
        self.scenes.extend(other.scenes.iter().cloned());
        self.missed_scenes.retain(|scene| !self.scenes.contains(scene));
        for (path, states) in &other.states {
            self.states.entry(path.clone()).or_default().extend(states.iter().cloned());
        }
        self.kept = self.kept.max(other.kept);
        self.has_path |= other.has_path;
        self.path_error = self.path_error.take().max(other.path_error.clone());
    }

    /// A few words for a line of progress.
    pub fn summary(&self) -> String {
        let (reached, states) = (self.scenes.len(), self.changing().map(|it| it.1.len()));
        let (all, states) = (reached + self.missed_scenes.len(), states.sum::<usize>());
        format!("{reached} of {all} scenes, {states} named states, {} snapshots kept", self.kept)
    }

    /// What is wrong with the goal's path, if no state has had it.
    pub fn missing_path(&self) -> Option<&str> {
        self.path_error.as_ref().filter(|_| !self.has_path).map(|(_, message)| message.as_str())
    }

    fn changing(&self) -> impl Iterator<Item = (&String, &BTreeSet<String>)> {
        self.states.iter().filter(|(_, states)| states.len() > 1)
    }

    pub(super) fn note_scene(&mut self, name: &str) {
        if !self.scenes.contains(name) {
            self.missed_scenes.remove(name);
            self.scenes.insert(name.into());
        }
    }

    pub(super) fn note_state(&mut self, path: &str, state: &str) {
        match self.states.get_mut(path) {
            Some(states) if states.len() >= MAX_STATES || states.contains(state) => {}
            Some(states) => _ = states.insert(state.into()),
            None => _ = self.states.insert(path.into(), [state.into()].into()),
        }
    }

    pub(super) fn has_path(&self) -> bool {
        self.has_path
    }

    pub(super) fn note_path(&mut self, found: Result<(), PathError>) {
        match found {
            Ok(()) => self.has_path = true,
            Err(error) => {
                // The error that came furthest, and of those the one that knows the most names.
                let reach = 100 * error.parent.split('.').count() + error.near.len();
                self.path_error = self.path_error.take().max(Some((reach, error.to_string())));
            }
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |names: &BTreeSet<String>| Vec::from_iter(names.iter().cloned()).join(", ");
        write!(f, "scenes reached: {}", list(&self.scenes))?;
        if !self.missed_scenes.is_empty() {
            write!(f, "\nscenes not reached: {}", list(&self.missed_scenes))?;
        }
        if self.changing().next().is_some() {
            f.write_str("\nstates reached:")?;
        }
        self.changing().try_for_each(|(path, states)| write!(f, "\n  {path}: {}", list(states)))?;
        match self.missing_path() {
            Some(error) => write!(f, "\nno state had the goal's path: {error}"),
            None => Ok(()),
        }
    }
}
