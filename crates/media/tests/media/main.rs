//! The crate through its public API.

mod tile_edits;
mod tile_world;
