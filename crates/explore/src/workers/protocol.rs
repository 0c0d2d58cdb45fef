//! What a worker and its supervisor say to each other, a line each, on the worker's standard input
//! and output. Each order has one reply. Discoveries go both ways at any time, and the supervisor
//! passes them on unread.

use std::{path::PathBuf, time::Duration};

use serde::{Deserialize, Serialize};

use super::watchdog::KnownHangs;
use crate::{Coverage, Fault, Finding, Options, Trail};

/// What each kind of line begins with, which tells it from what the game prints.
pub(super) const MESSAGE: &str = "\u{1}greenroom message ";
pub(super) const DISCOVERY: &str = "\u{1}greenroom discovery ";

/// The file in a worker's folder in which its watchdog says why it has ended it.
pub(super) const VERDICT: &str = "stuck.json";

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    /// Starts the game, and keeps journals in the folder.
    Start {
        options: Options,
        folder: PathBuf,
        patience: Duration,
    },
    /// Searches for a moment, or until there is something to tell.
    Search {
        known: Vec<String>,
        hangs: KnownHangs,
    },
    Shrink(Fault),
    /// Finds a shorter way to the goal.
    Shorten(Trail),
    Record {
        trail: Trail,
        finding: Option<Finding>,
        restore_at: Option<usize>,
    },
    /// Runs a trail from the start, to see whether the process survives it.
    Try {
        trail: Trail,
        restore_at: Option<usize>,
        hangs: KnownHangs,
    },
    /// Has the order before it end soon. It has no reply of its own.
    Hurry,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Done,
    Searched(Box<Progress>),
    Shrunk(Finding),
    Shortened(Trail),
    Recorded(String),
    Failed(String),
}

/// What a moment of searching has brought.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    pub(super) fault: Option<Fault>,
    pub(super) reached: Option<Trail>,
    pub(super) coverage: Coverage,
    pub(super) ticks: u64,
    pub(super) took: Duration,
    /// How many of the game's own ticks were timed, and what they took.
    pub(super) timed: (u64, Duration),
    pub(super) slowest: Duration,
}

pub(super) fn line(kind: &str, value: &impl Serialize) -> String {
    // The first newline ends whatever the game has printed.
    format!("\n{kind}{}\n", serde_json::to_string(value).unwrap_or_default())
}
