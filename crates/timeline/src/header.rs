//! A recording's first line.

use std::{collections::BTreeMap, io::BufRead, path::Path};

use serde::{Deserialize, Serialize};

use crate::{TimelineError, lines::Lines};

/// The format in which recordings are written. Every earlier one is read too.
pub const FORMAT: u32 = 3;

/// Whose recording it is, and what it shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    #[serde(rename = "greenroom_recording")]
    pub(crate) format: u32,
    /// The game's id.
    pub game: String,
    /// The fault that it leads to, if `greenroom explore` wrote it.
    #[serde(default, skip_serializing_if = "crate::crash::has_no_finding")]
    pub finding: Option<Finding>,
    /// The crash that it leads to, if it is a player's report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crash: Option<Crash>,
}

/// A fault that `greenroom explore` found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The check that shows it.
    pub check: String,
    /// What that check said.
    #[serde(default)]
    pub cause: String,
    /// Whatever else the check needs to be made again.
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub detail: serde_json::Value,
}

/// How a player's game ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    /// What the panic or the error said.
    pub message: String,
    /// The version of each thing that ran, such as `greenroom`.
    #[serde(default)]
    pub versions: BTreeMap<String, String>,
    /// The window's size.
    #[serde(default)]
    pub pixels: [u32; 2],
    /// Pixels to a logical pixel.
    #[serde(default)]
    pub scale: f32,
    /// If it was drawing after the last tick: how far the display had come towards the next one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawing: Option<f32>,
}

impl Header {
    /// The header of a plain recording of the game with this id.
    pub fn new(game: &str) -> Self {
        Self { format: FORMAT, game: game.to_owned(), finding: None, crash: None }
    }

    /// Reads a recording's first line. Messages call the recording by this `name`.
    pub fn read(reader: impl BufRead, name: &Path) -> Result<Self, TimelineError> {
        Lines::new(reader, name).header()
    }

    /// Whether the recording says what should come of its input. A finding or a crash report only
    /// says what should not.
    pub fn has_outcome(&self) -> bool {
        self.finding.is_none() && self.crash.is_none()
    }
}
