//! Plays the quarry off screen.

mod allocations;
mod menus;
mod pilot;
mod playing;
mod playthrough;
mod rig;
