use std::collections::BTreeMap;

use greenroom_abstractions::{ENGINE_SECTION, Playable, Result};
use greenroom_state::Snapshot;

/// From format 2, the sections under this key have one checksum. There may be 100,000 of them.
const COMMANDS: &str = "commands";

/// The new checksum of each section that has changed, come or gone.
pub(crate) type Changes = BTreeMap<String, Option<u32>>;

/// The checksum of each section of the game's state, from one check to the next. The engine's own
/// section is left out, so that a recording outlives the engine that made it.
pub(crate) struct Checksums {
    format: u32,
    known: BTreeMap<String, u32>,
    /// The state at the last check.
    pub(crate) snapshot: Snapshot,
}

impl Checksums {
    pub(crate) fn new(format: u32) -> Self {
        Self { format, known: BTreeMap::new(), snapshot: Snapshot::default() }
    }

    /// What has changed since the last call.
    pub(crate) fn changes(&mut self, game: &dyn Playable) -> Result<Changes> {
        game.capture(&mut self.snapshot)?;
        let (mut now, mut commands) = (BTreeMap::new(), None::<crc32fast::Hasher>);
        for key in self.snapshot.keys().filter(|&key| key != ENGINE_SECTION) {
            let checksum = self.snapshot.checksum(key).unwrap_or_default();
            if self.format > 1 && key.starts_with(COMMANDS) {
                commands.get_or_insert_default().update(&checksum.to_le_bytes());
            } else {
                now.insert(key.to_owned(), checksum);
            }
        }
        now.extend(commands.map(|hasher| (COMMANDS.to_owned(), hasher.finalize())));
        let before = std::mem::replace(&mut self.known, now);
        let keys = before
            .keys()
            .chain(self.known.keys())
            .filter(|&key| before.get(key) != self.known.get(key));
        Ok(keys.map(|key| (key.clone(), self.known.get(key).copied())).collect())
    }
}
