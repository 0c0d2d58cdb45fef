//! Whole games, played by the host off screen.

mod allocations;
mod commands;
#[cfg(target_os = "linux")]
mod devices;
mod dungeon;
mod edits;
mod input;
mod lifecycle;
mod reload;
mod replay;
mod rig;
mod saves;
mod scenes;
mod soak;
mod sound;
mod uploads;
