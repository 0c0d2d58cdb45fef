//! The rules, the rooms, and the whole game played off screen.

mod bad_input;
mod devices;
mod editing;
mod playing;
mod rig;
mod rooms;
mod rules;
mod solver;
