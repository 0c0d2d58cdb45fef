//! Everything that reached the game from outside, in order. With a snapshot to start from, that is
//! enough to run the game again: for a replay, a rewind, or the state just before a panic.

mod checksums;
mod entry;
mod history;
mod recorder;
mod replay;

pub(crate) use entry::{AssetVersions, Entry, Failures, TickInput};
pub(crate) use history::{History, Moment, Outcome};
pub(crate) use recorder::Recorder;
pub(crate) use replay::Replay;
