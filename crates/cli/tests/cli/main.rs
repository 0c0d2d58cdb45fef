//! Runs the real binary on files that the tests make.

#![expect(clippy::unwrap_used, reason = "a helper that fails is a test that fails")]

mod bad_input;
mod builds;
mod check;
mod dev;
mod effects;
mod explore;
mod features;
mod fixtures;
mod formats;
mod new;
mod order;
mod package;
mod platformer;
mod rig;
mod serve;
#[cfg(unix)]
mod signals;
mod stand_in;
mod test;
mod tutorial;
mod view;
mod view_level;
mod view_model;
mod workshop;
