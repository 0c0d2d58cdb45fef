use std::{
    collections::{HashMap, VecDeque},
    hash::BuildHasher,
};

use foldhash::fast::FixedState;
use greenroom_abstractions::ENGINE_SECTION;
use greenroom_state::{Leaf, Snapshot, Walker};

use crate::{Checkpoint, Trail};

/// The most trails that wait to be compared.
const MAX_WAITING: usize = 8;

/// The trails on which some field has changed for the first time. They have run new code of the
/// game, so they are compared before any others.
#[derive(Default)]
pub(super) struct News {
    pub(super) trails: VecDeque<Trail>,
    changes: FirstChanges,
}

impl News {
    pub(super) fn note(&mut self, end: &Checkpoint) {
        if self.changes.has_one(end.snapshot()) {
            self.trails.push_front(end.trail().clone());
            self.trails.truncate(MAX_WAITING);
        }
    }
}

/// Follows states, for the fields that come or change for the first time.
#[derive(Default)]
pub(super) struct FirstChanges {
    /// By shape: a hash of the first values that it was seen with, until it has had others.
    first: HashMap<u64, Option<u64>, FixedState>,
    walker: Walker,
}

impl FirstChanges {
    pub(super) fn has_one(&mut self, state: &Snapshot) -> bool {
        let mut now = HashMap::<u64, u64, FixedState>::default();
        for key in state.keys().filter(|&key| key != ENGINE_SECTION) {
            // The search reports a state that cannot be read.
            _ = self.walker.walk_section(state, key, &mut |field, leaf| {
                // A sum takes no notice of the order of a set.
                let sum = now.entry(field.shape).or_default();
                *sum = sum.wrapping_add(hash(leaf));
            });
        }
        let changed = now.into_iter().filter(|&(shape, hash)| {
            let mut is_new = false;
            let first = self.first.entry(shape).or_insert_with(|| {
                is_new = true;
                Some(hash)
            });
            first.take_if(|first| *first != hash).is_some() || is_new
        });
        changed.count() > 0
    }
}

fn hash(leaf: Leaf) -> u64 {
    let hasher = FixedState::default();
    match leaf {
        Leaf::Unit => 0,
        Leaf::Bool(flag) | Leaf::Present(flag) => flag.into(),
        Leaf::Integer(number) => hasher.hash_one(number),
        Leaf::Float(number) => hasher.hash_one(number.to_bits()),
        Leaf::Char(char) => char.into(),
        Leaf::Text(text) | Leaf::Variant(text) => hasher.hash_one(text),
        Leaf::Bytes(bytes) => hasher.hash_one(bytes),
        Leaf::Length(length) => length as u64,
    }
}
