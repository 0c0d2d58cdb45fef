//! Everything that reached the game from outside, in order. With a snapshot to start from, that is
//! enough to run the game again: for a replay, a rewind, or the state just before a panic.

mod entry;
mod history;
mod recording;

pub(crate) use entry::{Entry, Failures, TickInput};
pub(crate) use history::History;
pub(crate) use recording::{Recorder, Replay};
