use serde::{Deserialize, Serialize};

/// How a request to save, load or delete ended. A game receives it as an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveReport {
    /// The slot that was asked for.
    pub slot: String,
    /// What came of it.
    pub outcome: SaveOutcome,
}

/// What came of a request to save, load or delete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SaveOutcome {
    /// The save is on the disk, and this build can load it.
    Saved,
    /// The game has the saved state.
    Loaded,
    /// The latest save is damaged, for this reason, so the game has the state of the one before.
    LoadedPrevious(String),
    /// The slot is empty now.
    Deleted,
    /// Nothing has been saved in the slot.
    Empty,
    /// The game and the slot are as they were, for this reason.
    Failed(String),
    /// Follows `Saved`: the slot held a save that another run wrote meanwhile, or that this build
    /// cannot load. That save is set aside under this name.
    Displaced(String),
    /// Follows the outcome of a load: this build can load the save that was set aside from the slot
    /// under this name.
    Offered(String),
}

/// The answer to a request for the list of saves. A game receives it as an event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SaveList {
    /// Every slot that holds a save, and every save that was set aside, from the newest.
    pub slots: Vec<SaveInfo>,
}

/// One entry of a [`SaveList`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SaveInfo {
    /// The name by which to load or delete it.
    pub name: String,
    /// When it was saved, in seconds since 1970 began in UTC, if that is known.
    pub saved_at: Option<u64>,
    /// Whether it holds a whole game, and not some models only.
    pub is_whole: bool,
    /// The slot that it was set aside from, if it was.
    pub set_aside_from: Option<String>,
    /// Why this build cannot load it. Its assets are not tried.
    pub problem: Option<String>,
}

impl SaveInfo {
    /// Whether it fits this build.
    pub fn loads(&self) -> bool {
        self.problem.is_none()
    }
}

/// Whose a model is, which decides whether loading a whole save replaces it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// The player's once this run has saved it to a slot of models or loaded it from one, and until
    /// then the playthrough's.
    #[default]
    Inferred,
    /// The player's, as options and records are. Loading a whole save leaves it alone.
    Player,
    /// One playthrough's. Loading a whole save replaces it, even if it also has a slot of its own.
    Playthrough,
}
