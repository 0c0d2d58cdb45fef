//! Tells whether two runs of a `setup` have declared the same.
//!
//! A `setup` may depend on the state. A game that goes back in place keeps its assets and handlers,
//! which is only right if the earlier state asks for those very ones.

use std::hash::{DefaultHasher, Hash, Hasher};

use greenroom_abstractions::Wanted;

use crate::engine::{Declaration, snapshot::CAN_ROLL_BACK};

/// All that a `setup` declared, as one number. It only means something within one build.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::engine) struct Fingerprint(u64);

impl Fingerprint {
    pub(in crate::engine) fn of(wanted: &[Wanted], declared: &[Declaration]) -> Self {
        if !CAN_ROLL_BACK {
            return Self::default();
        }
        let mut hasher = DefaultHasher::new();
        for wanted @ (Wanted::Asset(name) | Wanted::Bundle(name) | Wanted::Optional(name)) in wanted
        {
            (std::mem::discriminant(wanted), name).hash(&mut hasher);
        }
        declared.iter().for_each(|it| (it.made_of, it.terms, it.timer).hash(&mut hasher));
        Self(hasher.finish())
    }
}

impl Declaration {
    /// Notes something that it is made of, such as its handler.
    pub(crate) fn note_part(&mut self, part: impl Hash) {
        if CAN_ROLL_BACK {
            let mut hasher = DefaultHasher::new();
            (self.made_of, part).hash(&mut hasher);
            self.made_of = hasher.finish();
        }
    }
}
