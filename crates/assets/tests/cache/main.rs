//! The cache, driven as a host drives it.

mod bad_input;
mod bundles;
mod folder;
mod model;
mod optional;
mod races;
mod reload;
mod rig;
mod sessions;
mod staging;
