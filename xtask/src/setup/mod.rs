//! Brings a machine that has only Rust to where a command can run.

mod install;
mod packages;
mod toolchain;

pub(crate) use install::system;
pub(crate) use packages::Purpose;
pub(crate) use toolchain::{component, wasm_clippy};
