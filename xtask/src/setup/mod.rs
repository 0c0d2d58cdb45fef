//! Brings a machine that has only Rust to where a command can run.

mod install;
mod packages;
mod toolchain;

pub(crate) use install::system;
pub(crate) use packages::{Purpose, device_features};
pub(crate) use toolchain::{WASM, WINDOWS, clippy_for, component};
