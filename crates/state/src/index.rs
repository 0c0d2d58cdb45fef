use std::hash::{BuildHasher, RandomState};

use hashbrown::{HashTable, hash_table::Entry};

use crate::section::Section;

/// A snapshot's sections, in order and by key. The keys stay in the snapshot's bytes.
#[derive(Clone, Default)]
pub(crate) struct Index {
    sections: Vec<Section>,
    /// Each section's hash and position.
    positions: HashTable<(u64, usize)>,
    hasher: RandomState,
}

impl Index {
    pub(crate) fn sections(&self) -> &[Section] {
        &self.sections
    }

    pub(crate) fn sections_mut(&mut self) -> &mut [Section] {
        &mut self.sections
    }

    pub(crate) fn clear(&mut self) {
        self.sections.clear();
        self.positions.clear();
    }

    pub(crate) fn find(&self, bytes: &[u8], key: &[u8]) -> Option<&Section> {
        let has_key = |&(_, at): &(u64, usize)| bytes[self.sections[at].key.clone()] == *key;
        let &(_, position) = self.positions.find(self.hasher.hash_one(key), has_key)?;
        Some(&self.sections[position])
    }

    /// Adds a section, and says whether its key was free.
    pub(crate) fn push(&mut self, bytes: &[u8], section: Section) -> bool {
        let key = &bytes[section.key.clone()];
        let hash = self.hasher.hash_one(key);
        let has_key = |&(_, at): &(u64, usize)| bytes[self.sections[at].key.clone()] == *key;
        let Entry::Vacant(free) = self.positions.entry(hash, has_key, |&(hash, _)| hash) else {
            return false;
        };
        free.insert((hash, self.sections.len()));
        self.sections.push(section);
        true
    }
}
