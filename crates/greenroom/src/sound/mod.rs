//! Sounds that last, as state.

mod check;
mod error;
mod id;
mod state;

pub(crate) use check::{check, seconds};
pub use error::SoundError;
pub use greenroom_abstractions::{AudioListener, GroupEffects};
pub use id::SoundId;
pub(crate) use state::Sounds;
