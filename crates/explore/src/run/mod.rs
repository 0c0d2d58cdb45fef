//! A game with no window, renderer or sound, which is stepped by hand.

mod assets;
mod checkpoint;
mod game;
mod going_back;
mod options;
mod outside;
mod record;
mod rig;
mod saving;
mod trail;

pub use checkpoint::Checkpoint;
pub use game::Run;
pub use options::Options;
pub use rig::{HostSide, Rig};
pub use trail::{Input, Trail};
