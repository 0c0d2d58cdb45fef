use std::{fmt, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use greenroom_state::Snapshot;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Trail, outside::Outside};

/// A moment that a [`Run`](super::Run) can go back to: its state, its saves, and how it got there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) state: Kept,
    pub(super) trail: Trail,
    #[serde(with = "by_value")]
    pub(super) outside: Arc<Outside>,
}

impl Checkpoint {
    /// The game's state.
    pub fn snapshot(&self) -> &Snapshot {
        &self.state.0
    }

    /// The input that leads to it.
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// About how much memory it takes, if it shares its saves with no other.
    pub fn bytes(&self) -> usize {
        self.state.bytes() + self.trail.own_bytes() + self.outside.bytes()
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a checkpoint after {} ticks", self.trail.len())
    }
}

/// A snapshot that is shared, and is base64 in JSON.
#[derive(Clone)]
pub(super) struct Kept(pub(super) Arc<Snapshot>);

impl Kept {
    pub(super) fn bytes(&self) -> usize {
        /// About what its index takes for a section.
        const SECTION: usize = 64;
        size_of::<Snapshot>() + self.0.as_bytes().len() + self.0.keys().len() * SECTION
    }
}

impl Serialize for Kept {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(self.0.as_bytes()))
    }
}

impl<'de> Deserialize<'de> for Kept {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes = BASE64_STANDARD.decode(text).map_err(D::Error::custom)?;
        Ok(Self(Arc::new(Snapshot::from_bytes(bytes).map_err(D::Error::custom)?)))
    }
}

/// serde's feature `rc` would do this, and would let every game with devtools keep an `Rc` in its state.
mod by_value {
    use super::{Arc, Deserialize, Deserializer, Outside, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(outside: &Outside, to: S) -> Result<S::Ok, S::Error> {
        outside.serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Arc<Outside>, D::Error> {
        Outside::deserialize(from).map(Arc::new)
    }
}
