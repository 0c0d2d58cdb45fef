use std::{fmt, num::NonZeroU32};

use greenroom_state::RowId;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The id of an entity in one [`Entities`](crate::Entities). Keep it anywhere in the state.
///
/// An id is never given out twice, so the id of a despawned entity finds nothing. It is shown and
/// saved as its index and its generation: `12v1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(crate) index: u32,
    pub(crate) generation: NonZeroU32,
}

impl Entity {
    /// A small number that no other living entity has, for indexing a `Vec`. It is used again.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// The id as one number, for a library that keeps a number beside its own objects.
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }

    /// The id that [`to_bits`](Self::to_bits) was called on. No id has the bits 0.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Self::from_row(RowId { index: bits as u32, generation: (bits >> 32) as u32 })
    }

    #[inline]
    pub(crate) fn to_row(self) -> RowId {
        RowId { index: self.index, generation: self.generation.get() }
    }

    pub(crate) fn from_row(RowId { index, generation }: RowId) -> Option<Self> {
        Some(Self { index, generation: NonZeroU32::new(generation)? })
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_row().fmt(f)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(IdVisitor)
    }
}

struct IdVisitor;

impl de::Visitor<'_> for IdVisitor {
    type Value = Entity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an entity")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Entity, E> {
        let entity = RowId::parse(text).and_then(Entity::from_row);
        entity.ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
