//! Plays the quarry off screen.

mod allocations;
mod pilot;
mod playing;
mod playthrough;
mod rig;
