//! Text, shapes and menus, in whole games on both renderers.

#[path = "../../crates/canvas/tests/canvas/blocks.rs"]
mod blocks;
mod gallery;
#[cfg(target_os = "linux")]
mod memory;
mod menus;
mod rig;
mod shapes;
mod text;
mod views;
