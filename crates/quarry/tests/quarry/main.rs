//! Plays the quarry off screen.

mod allocations;
mod editing;
mod explore;
mod faults;
mod history;
mod menus;
mod pilot;
mod playing;
mod playthrough;
mod rig;
mod rollback;
