//! The crate through its public API.
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod deformation;
mod poses;
mod rig;
mod tile_edits;
mod tile_world;
