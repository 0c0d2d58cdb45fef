//! Saves the solver in a form that a later version can pass over.

use std::ops::{Deref, DerefMut};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

use super::Solver;

/// Raise this with any change to the fields of [`Solver`], or of a type within it.
const LAYOUT: u32 = 2;

/// The solver, as part of the state. It is read as an empty one if it cannot be trusted, and the
/// next step then fills it from the components.
///
/// Its encoding is not generic, so it is compiled here and not again with each edit of a game.
#[derive(Default)]
pub(crate) struct Cache(Box<Solver>);

/// Text takes one line of a dump, where bytes would take thousands.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    format: String,
    checksum: u32,
    data: String,
}

impl Saved {
    fn format() -> String {
        format!("rapier {}, layout {LAYOUT}", rapier2d::VERSION)
    }

    #[inline(never)]
    fn of(solver: &Solver) -> Result<Self, postcard::Error> {
        let bytes = postcard::to_allocvec(solver)?;
        let (checksum, data) = (crc32fast::hash(&bytes), BASE64_STANDARD.encode(&bytes));
        Ok(Self { format: Self::format(), checksum, data })
    }

    #[inline(never)]
    fn open(&self) -> Cache {
        self.solver().map(Cache).unwrap_or_else(|why| {
            log::info!("physics goes on without its saved cache, which {why}");
            Cache::default()
        })
    }

    fn solver(&self) -> Result<Box<Solver>, &'static str> {
        if self.format != Self::format() {
            return Err("another version wrote");
        }
        let bytes = BASE64_STANDARD.decode(&self.data).ok();
        let bytes = bytes.filter(|it| crc32fast::hash(it) == self.checksum).ok_or("is damaged")?;
        postcard::from_bytes(&bytes).map_err(|_| "cannot be read here")
    }
}

impl Serialize for Cache {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::of(self).map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cache {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer).map(|saved| saved.open())
    }
}

impl Deref for Cache {
    type Target = Solver;

    fn deref(&self) -> &Solver {
        &self.0
    }
}

impl DerefMut for Cache {
    fn deref_mut(&mut self) -> &mut Solver {
        &mut self.0
    }
}
