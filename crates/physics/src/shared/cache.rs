//! Saves the solver in a form that a later version can pass over.

use std::ops::{Deref, DerefMut};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

/// A solver that can be saved. Its encoding is not generic, so it is compiled here and not again
/// with each edit of a game.
pub(crate) trait Cached: Default {
    /// rapier's.
    const VERSION: &str;
    /// Raise this with any change to the solver's fields, or to those of a type within it.
    const LAYOUT: u32;

    fn encode(&self) -> postcard::Result<Vec<u8>>;

    fn decode(bytes: &[u8]) -> postcard::Result<Box<Self>>;
}

/// The solver, as part of the state. It is read as an empty one if it cannot be trusted, and the
/// next step then fills it from the components.
#[derive(Default)]
pub(crate) struct Cache<T>(Box<T>);

/// Text takes one line of a dump, where bytes would take thousands.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    format: String,
    checksum: u32,
    data: String,
}

impl Saved {
    #[inline(never)]
    fn new(format: String, bytes: &[u8]) -> Self {
        Self { format, checksum: crc32fast::hash(bytes), data: BASE64_STANDARD.encode(bytes) }
    }

    #[inline(never)]
    fn bytes(&self, format: &str) -> Result<Vec<u8>, &'static str> {
        if self.format != format {
            return Err("another version wrote");
        }
        let bytes = BASE64_STANDARD.decode(&self.data).ok();
        bytes.filter(|it| crc32fast::hash(it) == self.checksum).ok_or("is damaged")
    }
}

fn format<T: Cached>() -> String {
    format!("rapier {}, layout {}", T::VERSION, T::LAYOUT)
}

impl<T: Cached> Serialize for Cache<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::new(format::<T>(), &self.encode().map_err(S::Error::custom)?).serialize(serializer)
    }
}

impl<'de, T: Cached> Deserialize<'de> for Cache<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Saved::deserialize(deserializer)?.bytes(&format::<T>());
        let solver = bytes.and_then(|it| T::decode(&it).map_err(|_| "cannot be read here"));
        Ok(solver.map(Self).unwrap_or_else(|why| {
            log::info!("physics goes on without its saved cache, which {why}");
            Self::default()
        }))
    }
}

impl<T> Deref for Cache<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Cache<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
