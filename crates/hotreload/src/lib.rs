//! Replaces a running game's code and keeps its state, whole or not at all.
//!
//! [`load`] opens a build of a game as a dynamic library. [`prepare`] carries the running game's
//! state into it and tries it out, without touching the running game. Only then does the caller swap
//! the two.
//!
//! ```no_run
//! # use greenroom_abstractions::{Playable, View};
//! # fn reload(game: &mut Box<dyn Playable>, view: View) -> miette::Result<()> {
//! let create = greenroom_hotreload::load("target/debug/libgame.so".as_ref())?;
//! let ready = greenroom_hotreload::prepare(game.as_ref(), &create, view, |_, _| Ok(()))?;
//! *game = ready.game;
//! # Ok(()) }
//! ```
//!
//! A stack overflow or an endless loop in the new code cannot be caught.

mod error;
#[cfg(not(target_family = "wasm"))]
mod library;
mod prepare;

pub use error::ReloadError;
#[cfg(not(target_family = "wasm"))]
pub use library::load;
pub use prepare::{Replacement, START_UP_LIMIT, prepare};
