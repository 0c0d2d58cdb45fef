//! Plays the quarry off screen.

mod pilot;
mod playing;
mod playthrough;
mod rig;
