//! Plays the atrium as people do: off screen, and in a real window.

mod changes;
mod editing;
mod faults;
mod picture;
mod playing;
mod program;
mod recording;
mod renderers;
mod rig;
mod rollback;
#[cfg(target_os = "linux")]
mod window;
