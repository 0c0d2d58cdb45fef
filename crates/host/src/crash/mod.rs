//! Crash reports: [keeping](keeping) what one needs, [replaying](replay) one, and [opening](open) one
//! for a developer. Each platform's `crash.rs` hands it to the player.

mod keeping;
mod message;
#[cfg(all(feature = "devtools", not(target_family = "wasm")))]
mod open;
mod replay;
#[cfg(all(feature = "devtools", not(target_family = "wasm")))]
mod verdict;

#[cfg(target_family = "wasm")]
pub(crate) use keeping::Kept;
pub(crate) use keeping::{CrashOptions, Crashes};
#[cfg(all(feature = "devtools", not(target_family = "wasm")))]
pub(crate) use open::Opening;
