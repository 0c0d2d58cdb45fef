//! Entities with the same set of components share a table, which has a `Vec` for each component.
//!
//! `Column`, `Kind` and `Table` are `pub` only for the hidden methods of public traits. No other
//! crate can name them, which also seals those traits.

mod column;
mod slots;
mod table;
mod tables;

pub(crate) use column::{Column, Kind};
pub(crate) use slots::{Location, Slots};
pub(crate) use table::Table;
pub(crate) use tables::{TableId, Tables};
