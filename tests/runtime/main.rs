//! Whole games, played by the host off screen.

mod allocations;
mod commands;
mod dungeon;
mod edits;
mod files;
mod frozen_files;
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
