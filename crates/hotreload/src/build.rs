use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

/// A build tool's news for a running game. It travels in a file, which always holds the latest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// Rises with each build.
    pub stamp: u64,
    /// What came of it.
    pub outcome: BuildOutcome,
}

/// What came of a [`Build`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuildOutcome {
    /// A library, at a path that the next build leaves alone.
    Library(PathBuf),
    /// Why there is none, as plain text.
    Errors(String),
}

impl Build {
    /// Replaces the file in one step, so that a reader never sees half of it.
    pub fn publish(&self, file: &Path) -> io::Result<()> {
        let draft = file.with_extension("draft");
        fs::write(&draft, serde_json::to_vec(self)?)?;
        fs::rename(draft, file)
    }

    /// The latest build, if there has been one.
    pub fn read(file: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(file).ok()?).ok()
    }
}
