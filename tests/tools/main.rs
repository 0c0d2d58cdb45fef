//! The overlay, the palette and a game's own commands, on a small game.
#![expect(clippy::unwrap_used, reason = "these are tests and their helpers")]

mod commands;
mod editing;
mod game;
mod history;
mod panels;
mod rig;
mod timeline;
mod troubles;
#[cfg(target_os = "linux")]
mod window;
