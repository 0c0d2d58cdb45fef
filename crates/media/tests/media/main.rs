//! The crate through its public API.

mod tile_edits;
