//! The loaders of 2D files and sounds, fed files that are built here.
#![cfg(all(
    feature = "aseprite",
    feature = "atlas",
    feature = "font",
    feature = "sound",
    feature = "tiled"
))]
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod aseprite;
mod aseprite_file;
mod atlas;
mod atlas_tags;
mod files;
mod font;
mod json;
mod mutations;
mod sound;
mod tiled;
mod tiled_errors;
mod tiled_project;
