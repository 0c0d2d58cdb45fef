//! Planted faults, and sound games that look like them.

mod failures;
mod growth;
mod hall;
mod promises;
mod shrinking;
