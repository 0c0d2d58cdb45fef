//! The encoding of one value: `length value names`.
//!
//! A value is a tag and what that tag calls for. Lists, maps and structs run until an `END`, so no
//! count is ever trusted. Fields and variants are numbers, from 1, into the names that follow.
//!
//! The small functions are `#[inline]` so that they are compiled with the game's own types, at the
//! game's optimisation level.

mod access;
mod along;
mod column;
mod compound;
mod decoder;
mod deserializer;
mod encoder;
mod names;
mod output;
mod serializer;
mod unfinished;
mod walk;
mod wire;

pub(crate) use column::{Rows, column_of_trees, unpack};
pub(crate) use decoder::Body;
pub(crate) use encoder::Encoder;
pub(crate) use output::Output;
pub use walk::{Field, Leaf, MapKey, Segment, Walker};
pub(crate) use wire::{MAX_NAME, Reader};
