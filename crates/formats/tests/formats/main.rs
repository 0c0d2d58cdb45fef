//! The loaders of 2D files, models and sounds, fed files that are built here.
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
mod aseprite_parts;
mod atlas;
mod atlas_extras;
mod atlas_tags;
#[cfg(feature = "particles")]
mod emitter;
mod files;
mod font;
#[cfg(feature = "gltf")]
mod gltf;
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "ldtk")]
mod ldtk_errors;
#[cfg(feature = "ldtk")]
mod ldtk_file;
#[cfg(feature = "libgdx")]
mod libgdx;
mod mutations;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "obj")]
mod obj_materials;
#[cfg(feature = "shaders")]
mod shader;
mod sound;
mod sound_codecs;
mod tiled;
mod tiled_errors;
mod tiled_forms;
mod tiled_json;
mod tiled_project;
mod tiled_world;
