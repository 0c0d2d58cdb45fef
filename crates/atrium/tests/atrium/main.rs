//! Plays the atrium as people do: off screen, and in a real window.

mod changes;
mod picture;
mod playing;
mod program;
mod renderers;
mod rig;
#[cfg(target_os = "linux")]
mod window;
