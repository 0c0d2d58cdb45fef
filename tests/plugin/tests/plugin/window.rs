//! The window and typed text, off screen.
#![expect(clippy::unwrap_used, reason = "these are tests and their helpers")]

mod desk;
mod options;
mod state;
mod typing;
mod virtual_device;
