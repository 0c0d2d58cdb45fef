use serde::{Deserialize, Serialize};

/// How a request to save or to load ended. A game hears it as an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveReport {
    /// The slot that was asked for.
    pub slot: String,
    /// What came of it.
    pub outcome: SaveOutcome,
}

/// What came of a request to save or to load.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SaveOutcome {
    /// The save is on the disk.
    Saved,
    /// The game has the saved state.
    Loaded,
    /// The latest save is damaged, for this reason, so the game has the state of the one before.
    LoadedPrevious(String),
    /// Nothing has been saved in the slot.
    Empty,
    /// Nothing changed, on the disk or in the game, for this reason.
    Failed(String),
}
