//! The overlay by itself, on a game that is only a few snapshots.
#![expect(clippy::unwrap_used, reason = "these are tests and their helpers")]

mod cost;
mod monkey;
mod palette;
mod rig;
mod routing;
