use std::collections::BTreeMap;

use greenroom_abstractions::{ENGINE_SECTION, Playable, Result};
use greenroom_state::Snapshot;

/// From format 2, the sections under this key have one checksum. There may be 100,000 of them.
const COMMANDS: &str = "commands";

/// The new checksum of each section that has changed, come or gone.
pub(crate) type Changes = BTreeMap<String, Option<u32>>;

/// The checksum of each section of the game's state. The engine's own section is left out, so that
/// a recording outlives the engine that made it.
pub(crate) struct Checksums {
    format: u32,
    pub(crate) sections: BTreeMap<String, u32>,
    /// The state that they are of.
    pub(crate) snapshot: Snapshot,
}

impl Checksums {
    pub(crate) fn new(format: u32) -> Self {
        Self { format, sections: BTreeMap::new(), snapshot: Snapshot::default() }
    }

    pub(crate) fn capture(&mut self, game: &dyn Playable) -> Result {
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
        self.sections = now;
        Ok(())
    }
}

pub(crate) fn changes(before: &BTreeMap<String, u32>, now: &BTreeMap<String, u32>) -> Changes {
    let keys = before.keys().chain(now.keys()).filter(|&key| before.get(key) != now.get(key));
    keys.map(|key| (key.clone(), now.get(key).copied())).collect()
}

/// Whether the checksum of this `name` covers the section with this key.
pub(crate) fn is_in(key: &str, name: &str) -> bool {
    key == name || (name == COMMANDS && key.starts_with(COMMANDS))
}
