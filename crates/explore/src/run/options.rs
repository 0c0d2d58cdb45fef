use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// What to look for, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// In one process, the same seed gives the same search.
    pub seed: u64,
    /// The ticks after which a search in one process ends. Checks and shrinking count too, but what
    /// has been found is shrunk whatever is left.
    pub ticks: u64,
    /// Ends the search once it has so many findings.
    pub max_findings: usize,
    /// Plays plain random input from the start, with no archive. This is the baseline.
    pub is_random: bool,
    /// A state to look for, as `PATH=JSON`.
    pub reach: Option<String>,
    /// The bytes that one worker's archive may take.
    pub memory: usize,
    /// The folder for the recordings. Without one, none is written.
    pub out: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            ticks: 100_000,
            max_findings: 100,
            is_random: false,
            reach: None,
            memory: 256 << 20,
            out: None,
        }
    }
}
