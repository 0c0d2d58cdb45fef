//! The pipeline runner, through its public API.
#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

mod bad_input;
mod changes;
mod files;
mod merging;
mod running;
mod support;
mod threads;
