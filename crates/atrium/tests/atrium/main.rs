//! Plays the atrium as people do: off screen, and in a real window.

mod game;
mod headless;
mod picture;
#[cfg(target_os = "linux")]
mod window;
