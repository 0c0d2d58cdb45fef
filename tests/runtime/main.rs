//! Whole games, played by the host off screen.

mod allocations;
mod commands;
mod crashes;
mod crowds;
#[cfg(target_os = "linux")]
mod devices;
mod dungeon;
mod edits;
mod endings;
mod files;
mod frozen_files;
mod going_back;
mod histories;
mod input;
mod lifecycle;
mod model;
mod players;
mod reload;
mod replay;
mod rig;
mod saves;
mod scenes;
mod slots;
mod soak;
mod sound;
mod testing;
mod timeline;
mod uploads;
mod versions;
