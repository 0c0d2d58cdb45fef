//! The overlay by itself, on a game that is only a few snapshots.

mod cost;
mod editing;
mod monkey;
mod palette;
mod rig;
mod routing;
