//! The puzzle itself, as plain functions of plain data. Nothing here knows of a screen or a key.

mod board;
mod moves;
mod room;
mod turn;

pub use board::{Board, Fate};
pub use moves::{Direction, Hero, Move};
pub use room::{Ground, Make, Room, Skeleton, Spikes};
pub use turn::{Blocked, Event, Rules};
