//! Pictures from both renderers, held against what the test works out for itself.
//!
//! Each test runs on gl1, and on gl2 through Vulkan and through GL. `old_devices` runs gl1's share
//! again in ES 2.0 contexts and on a Core profile.
#![expect(clippy::unwrap_used, reason = "these are tests and their helpers")]

mod agreement;
mod arranging;
mod blending;
mod devices;
mod effects;
mod fog;
mod geometry;
mod instancing;
mod lamps;
mod layers;
mod lighting;
mod materials;
mod old_devices;
#[cfg(target_os = "linux")]
mod out_of_memory;
mod particles;
mod reference;
mod rig;
mod shaders;
mod shadows;
mod skinning;
mod sky;
mod sprites;
mod targets;
mod triangles;
mod uploads;
