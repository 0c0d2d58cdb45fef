//! Gathers a definition from Rust or JSON, and checks it into a graph.

#[cfg(feature = "animation")]
pub(crate) mod animated;
mod builder;
mod clause;
mod compile;
mod json;
mod json_reader;
mod outline;
mod problem;
mod state;
mod word;

pub use builder::Builder;
pub use problem::{DefinitionError, Problem, ProblemKind};
pub use state::State;
