//! Walks over the assets and what they depend on. None recurses, so no chain of files is too long.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use greenroom_media::Name;

use super::{Entry, Store};
use crate::path;

impl Store {
    /// The roots and all that they keep alive, dependencies first, each with what led to it.
    pub(crate) fn reach(&self, roots: impl IntoIterator<Item = Name>) -> Vec<(Name, Option<Name>)> {
        let (mut order, mut seen, mut stack) = (Vec::new(), HashSet::new(), Vec::new());
        for root in roots {
            if seen.insert(root) {
                stack.push((root, self.kept_alive_by(root)));
            }
            while let Some((path, below)) = stack.last_mut() {
                if let Some(next) = below.find(|&next| seen.insert(next)) {
                    stack.push((next, self.kept_alive_by(next)));
                } else {
                    let path = *path;
                    stack.pop();
                    order.push((path, stack.last().map(|(parent, _)| *parent)));
                }
            }
        }
        order
    }

    /// Drops every other asset, cancels its load, and returns what was known of it.
    pub(crate) fn keep_only(&mut self, alive: &HashSet<Name>) -> Vec<(Name, Entry)> {
        let dropped: Vec<_> =
            self.entries.extract_if(.., |path, _| !alive.contains(path)).collect();
        if !dropped.is_empty() {
            self.loads.retain(|path, _| alive.contains(path));
            for entry in self.entries.values_mut() {
                entry.dependents.retain(|dependent| alive.contains(dependent));
            }
        }
        dropped
    }

    /// Loads the roots that are new, and tries again whatever failed among or below the others.
    pub(crate) fn ensure_all(&mut self, roots: impl IntoIterator<Item = Name>) {
        for (path, _) in self.reach(roots) {
            if matches!(self.outcome(path), Some(Err(_))) {
                self.start(path);
            }
            self.ensure(path);
        }
    }

    /// Reloads the assets that read these files, or files in these folders, and returns them.
    pub(crate) fn reload_readers(&mut self, folded: &HashSet<String>) -> Vec<Name> {
        let is_changed = |file: &str| {
            let ends = file.match_indices('/').map(|(end, _)| end).chain([0, file.len()]);
            ends.into_iter().any(|end| folded.contains(&file[..end]))
        };
        let is_stale = |(path, entry): &(&Name, &Entry)| match self.loads.get(path) {
            Some(load) => {
                load.files.paths().iter().chain([*path]).any(|file| is_changed(&path::fold(file)))
            }
            None => entry.files.iter().any(|file| is_changed(file)),
        };
        let stale: Vec<_> = self.entries.iter().filter(is_stale).map(|(path, _)| *path).collect();
        stale.iter().for_each(|&path| self.start(path));
        stale
    }

    /// The shortest way from this asset back to itself.
    pub(super) fn cycle_through(&self, start: Name) -> Option<Vec<Name>> {
        let (mut came_from, mut queue) = (HashMap::new(), VecDeque::from([start]));
        while let Some(path) = queue.pop_front() {
            for &next in self.asked_by(path).into_iter().flatten() {
                if next == start {
                    let back = std::iter::successors(Some(path), |at| came_from.get(at).copied());
                    let mut cycle: Vec<_> = back.collect();
                    cycle.reverse();
                    return Some(cycle);
                }
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    path
                });
            }
        }
        None
    }

    /// What the latest load of this asset asked for, whether or not it is over.
    pub(super) fn asked_by(&self, path: Name) -> Option<&BTreeSet<Name>> {
        let loading = self.loads.get(&path).map(|load| &load.asked);
        loading.or_else(|| self.entries.get(&path).map(|entry| &entry.asked))
    }

    /// During a reload, that is what both the old and the new version need.
    fn kept_alive_by(&self, path: Name) -> impl Iterator<Item = Name> {
        let entry = self.entries.get(&path);
        let sets = [
            entry.and_then(|entry| entry.good.as_ref()).map(|version| &version.uses),
            entry.map(|entry| &entry.asked),
            self.loads.get(&path).map(|load| &load.asked),
        ];
        sets.into_iter().flatten().flatten().copied()
    }
}
